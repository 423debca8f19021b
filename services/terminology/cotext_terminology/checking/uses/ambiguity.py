"""Whether a German term can be anything but the term, and how much a sentence speaks for its legal sense."""

import math
from enum import Enum, auto
from functools import lru_cache

from cotext.language.german.compounds import compound_parts, verb_of
from cotext.language.german.forms import noun_forms
from cotext.language.lexicon import zipf
from cotext.language.spelling import letters
from cotext_terminology.checking.examples import Embedded, examples_of
from cotext_terminology.checking.legal_prose import legal_prose_score
from cotext_terminology.checking.segments import Use
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Term
from cotext_terminology.verdicts import valid_terms

LONGEST_SHORT_WORD = 12
COMMON_LONG_WORD = 3.7
"""On the Zipf scale."""

# A concept's terms say less about its subject than its examples do, so the kind of prose must say more.
PROSE_WEIGHT_WITH_EXAMPLES = 0.5
PROSE_WEIGHT_WITHOUT = 0.85
MARGIN_WITHOUT_EXAMPLES = 0.1
"""The evidence is less sure then, so a use must lie this much further from the concept to pass as everyday."""


class Ambiguity(Enum):
    NONE = auto()
    """A compound names one thing: Tarifvertrag."""
    LOW = auto()
    """A rare word, of which the encoder knows little: Nießbrauch, Pensum."""
    MEDIUM = auto()
    """A rare term made of common words, or three capitals: Betreibung, offene Gesellschaft, GAV."""
    HIGH = auto()
    """A word of the general language, or two capitals: Betreuer, OG."""


_BY_CAPITALS = {1: Ambiguity.HIGH, 2: Ambiguity.HIGH, 3: Ambiguity.MEDIUM}
# The evidence below which a use is everyday, and that from which it is legal.
_THRESHOLDS = {Ambiguity.LOW: (-math.inf, 0.05), Ambiguity.MEDIUM: (0.2, 0.45), Ambiguity.HIGH: (0.4, 0.62)}


def ambiguity_of(term: Term) -> Ambiguity:
    if is_abbreviation(term):
        return _BY_CAPITALS.get(len(letters(term.text)), Ambiguity.NONE) if term.text.isupper() else Ambiguity.NONE
    return _ambiguity_of_words(term.text)


@lru_cache(maxsize=2**14)
def _ambiguity_of_words(text: str) -> Ambiguity:
    words = Tokens(text).words
    if any(len(compound_parts(word)) > 1 for word in words):
        return Ambiguity.NONE
    if all(map(_is_common, words)):
        return Ambiguity.HIGH if len(words) == 1 else Ambiguity.MEDIUM
    return Ambiguity.MEDIUM if verb_of(text) else Ambiguity.LOW


def _is_common(word: str) -> bool:
    """The longer a word, the fewer senses it has at the same frequency."""
    least = COMMON_LONG_WORD if len(word) > LONGEST_SHORT_WORD else 0
    return any(zipf(form, GERMAN) > least for form in noun_forms(word))


def description_of(concept: Concept) -> tuple[str, ...]:
    """The texts that say what a concept is about: its examples, or else its terms."""
    return examples_of(concept) or tuple(term.text for term in (*concept.terms_in(ITALIAN), *valid_terms(concept)))


def use_in(sentence: str, concepts: list[Concept], ambiguity: Ambiguity, vectors: Embedded) -> Use:
    evidence = max(_legal_evidence(sentence, concept, vectors) for concept in concepts)
    everyday, legal = _THRESHOLDS[ambiguity]
    if evidence < everyday - (0 if all(map(examples_of, concepts)) else MARGIN_WITHOUT_EXAMPLES):
        return Use.EVERYDAY
    return Use.DOUBTFUL if evidence < legal else Use.LEGAL


def _legal_evidence(sentence: str, concept: Concept, vectors: Embedded) -> float:
    """How near a sentence is to the concept's subject, and to legal prose."""
    description = description_of(concept)
    subject = vectors.likeness(sentence, description) if description else 0
    prose = legal_prose_score(vectors.sentences[sentence], vectors)
    return subject + prose * (PROSE_WEIGHT_WITH_EXAMPLES if examples_of(concept) else PROSE_WEIGHT_WITHOUT)
