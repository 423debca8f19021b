"""Whether a term names someone who can act. Only the meaning tells who does in "die Kosten trägt die Gemeinde"."""

from cotext.language.german.phrases import phrase
from cotext_terminology.editing.persons import names_person
from cotext_terminology.termbase import Term

# The nouns that the names of public and private bodies end in.
_BODIES = tuple(
    "amt anstalt agentur ausschuss behörde betrieb direktion gemeinde gemeinschaft genossenschaft gericht gerichtshof "
    "gesellschaft institut kammer kollegium kommission land landtag ministerium partei person provinz rat regierung "
    "region stelle unternehmen verband verein versammlung verwaltung".split()
)


def is_actor(term: Term) -> bool:
    described = phrase(term.text, term.gender)
    return described is not None and (
        described.head.lemma.lower().endswith(_BODIES) or names_person(described.head.lemma)
    )
