"""Whether a concept is someone who can act. Only the meaning tells who does in "die Kosten trägt die Gemeinde"."""

from cotext.language.german.phrases import phrase
from cotext_terminology.checking.omissions.constituents import names_person
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.termbase import Concept
from cotext_terminology.verdicts import valid_terms

# The nouns that the names of public and private bodies end in.
_BODIES = tuple(
    "amt anstalt agentur ausschuss behörde betrieb direktion gemeinde gemeinschaft genossenschaft gericht gerichtshof "
    "gesellschaft institut kammer kollegium kommission land landtag ministerium partei person provinz rat regierung "
    "region stelle unternehmen verband verein versammlung verwaltung bank gewerkschaft kasse komitee körperschaft "
    "parlament schule senat staat".split()
)
# Persons with no feminine in -in, by which the dictionary tells the others, or with one that it may lack.
_PERSONS = ("eltern", "vater", "mutter", "sohn", "tochter", "kind", "vormund", "geber", "nehmer")


def is_actor(concept: Concept) -> bool:
    phrases = (phrase(term.text, term.gender) for term in valid_terms(concept) if not is_abbreviation(term))
    head = next((each.head.lemma for each in phrases if each), None)
    return head is not None and names_actor(head)


def names_actor(noun: str) -> bool:
    return noun.lower().endswith(_BODIES + _PERSONS) or names_person(noun)
