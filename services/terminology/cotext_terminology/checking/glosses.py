"""An Italian term in brackets after its German one explains it, and is no untranslated term."""

import re
from collections.abc import Iterable, Iterator

from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.termbase import GERMAN

_OPENING = re.compile(r"""\s*+[(\[]\s*+(?:it(?:al)?\.:?|italienisch:?|kurz:?|sog\.)?\s*+["„“«'*_]*""")


def is_gloss(text: str, italian: Match, german_end: int) -> bool:
    """Whether a match stands as in "Zwangsräumung (sfratto)". `german_end` is where the last German term ended."""
    return _OPENING.fullmatch(text, german_end, italian.start) is not None


def glosses_among(text: str, matches: Iterable[Match]) -> Iterator[Match]:
    german_end = len(text)
    for match in longest(matches):
        if match.entries[0].term.language == GERMAN:
            german_end = match.end
        elif is_gloss(text, match, german_end):
            yield match
