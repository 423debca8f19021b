"""An Italian term in brackets after its German one explains it, and is no untranslated term."""

import re

from cotext_terminology.matching.matches import Match

_OPENING = re.compile(r"""\s*+[(\[]\s*+(?:it(?:al)?\.:?|italienisch:?|kurz:?|sog\.)?\s*+["„“«'*_]*""")


def is_gloss(text: str, italian: Match, german_end: int) -> bool:
    """Whether a match stands as in "Zwangsräumung (sfratto)". `german_end` is where the last German term ended."""
    return _OPENING.fullmatch(text, german_end, italian.start) is not None
