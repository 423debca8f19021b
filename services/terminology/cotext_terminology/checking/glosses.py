"""An Italian term that stands beside its German one, in brackets or in a bilingual name, is no untranslated term."""

import re
from collections.abc import Iterable, Iterator

from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.termbase import GERMAN

_OPENING = re.compile(r"""\s*+[(\[]\s*+(?:it(?:al)?\.:?|italienisch:?|kurz:?|sog\.)?\s*+["„“«'*_]*""")
# The rest of the first name, and what parts it from the second.
_BETWEEN_NAMES = re.compile(r"[^\r\n.,;:]{0,60}?(?:[ ][-–—][ ]|[/|·•\t])[ \t]*+")
_NEIGHBOURS = 3


def glosses_among(text: str, matches: Iterable[Match]) -> Iterator[Match]:
    """Those that stand as in "Zwangsräumung (sfratto)", or in "Gemeinde Lana – Comune di Lana" in either order."""
    found, german_end = list(longest(matches)), len(text)
    for at, match in enumerate(found):
        if _is_german(match):
            german_end = match.end
        elif _OPENING.fullmatch(text, german_end, match.start) or any(
            _is_bilingual_name(text, match, other) for other in found[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
        ):
            yield match


def _is_german(match: Match) -> bool:
    return match.entries[0].term.language == GERMAN


def _is_bilingual_name(text: str, italian: Match, other: Match) -> bool:
    between = min(italian.end, other.end), max(italian.start, other.start)
    if not _is_german(other) or not _BETWEEN_NAMES.fullmatch(text, *between):
        return False
    return not {entry.concept.id for entry in italian.entries}.isdisjoint(entry.concept.id for entry in other.entries)
