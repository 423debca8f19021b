"""Which concepts a model was trained on, told without keeping their terms in it."""

import hashlib

from cotext.language.spelling import fold
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept


def term_digests(concept: Concept) -> set[str]:
    names = (f"{term.language}:{fold(term.text)}" for term in concept.terms if term.language in (GERMAN, ITALIAN))
    return {hashlib.sha256(name.encode()).hexdigest()[:12] for name in names}
