"""A source that speaks of another country's law, whose own term is then the right one."""

import re

from cotext_terminology.termbase import System

_COUNTRIES = {
    System.AT: r"austria|austriac(?:[oai]|he)",
    System.DE: r"germania|germanic(?:[oai]|he)|(?<!lingua )(?<!linguistico )tedesc(?:[oa]|h[ie])",
    System.CH: r"svizzer[oaie]|elvetic(?:[oai]|he)",
}
_NAMES = {system: re.compile(rf"\b(?:{names})\b", re.IGNORECASE) for system, names in _COUNTRIES.items()}


def systems_named(italian: str) -> set[System]:
    return {system for system, names in _NAMES.items() if names.search(italian)}
