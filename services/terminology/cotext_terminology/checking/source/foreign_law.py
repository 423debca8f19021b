"""A source that speaks of another country's law, whose own term is then the right one."""

import re

from cotext.language.italian import PREPOSITIONS
from cotext_terminology.checking.source.neighbours import words_after
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import System, Term

_COUNTRIES = {
    System.AT: re.compile("austria|austriac(?:[oai]|he)"),
    System.DE: re.compile("germania|germanic(?:[oai]|he)|tedesc(?:[oa]|h[ie])"),
    System.CH: re.compile("svizzer[oaie]|elvetic(?:[oai]|he)"),
}
_ABROAD = re.compile(
    "(?:federal|cantonal|bavares|tiroles|frances|europe|ester|stranier)[aeio]"
    "|baviera|tirolo|francia|europa|unione|ue|canton[ei]?|land"
)
# In South Tyrol, "di lingua tedesca" and "del gruppo tedesco" are no other country.
_LINKS = frozenset({"federale", "in", "dell", "della"})


def names_foreign_body(source: str, italian: Match) -> bool:
    """The Presidente della Repubblica federale has a name of his own in German."""
    qualifier = next((word for word in words_after(source, italian)[:2] if PREPOSITIONS.get(word) != "di"), "")
    is_name = source[italian.start].isupper() and not source[italian.start : italian.end].isupper()
    return is_name and any(places.fullmatch(qualifier) for places in (_ABROAD, *_COUNTRIES.values()))


def is_of_country_of(source: str, italian: Match, german: Term) -> bool:
    """Whether the source places its term where the German one is at home: codice civile tedesco, for BGB."""
    qualifier = next((word for word in words_after(source, italian) if word not in _LINKS), "")
    return any(_COUNTRIES[system].fullmatch(qualifier) for system in german.systems if system in _COUNTRIES)
