"""An Italian term in brackets after its German one explains it, and is no untranslated term."""

import re

from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN

_OPENING = re.compile(r"""\s*+[(\[]\s*+(?:it(?:al)?\.:?|italienisch:?|kurz:?|sog\.)?\s*+["„“«'*_]*""")


def is_gloss(text: str, italian: Match, previous: Match | None) -> bool:
    """Whether a match stands as in "Zwangsräumung (sfratto)"."""
    if previous is None or previous.entries[0].term.language != GERMAN:
        return False
    return _OPENING.fullmatch(text, previous.end, italian.start) is not None
