"""A source that speaks of another country's law, whose own term is then the right one."""

import re

from cotext_terminology.checking.termhood import neighbours
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import System, Term

_COUNTRIES = {
    System.AT: re.compile("austria|austriac(?:[oai]|he)"),
    System.DE: re.compile("germania|germanic(?:[oai]|he)|tedesc(?:[oa]|h[ie])"),
    System.CH: re.compile("svizzer[oaie]|elvetic(?:[oai]|he)"),
}
# In South Tyrol, "di lingua tedesca" and "del gruppo tedesco" are no other country.
_LINKS = frozenset({"federale", "in", "dell", "della"})


def is_of_country_of(source: str, italian: Match, german: Term) -> bool:
    """Whether the source places its term where the German one is at home: codice civile tedesco, for BGB."""
    qualifier = next((word for word in neighbours(source, italian)[1] if word not in _LINKS), "")
    return any(_COUNTRIES[system].fullmatch(qualifier) for system in german.systems if system in _COUNTRIES)
