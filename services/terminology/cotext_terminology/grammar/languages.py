"""Telling German from Italian."""

from cotext.language.detection import detect_language
from cotext_terminology.termbase import GERMAN, ITALIAN

# Without English as a candidate, an English column would pass for whichever of the two has borrowed more from it.
_CANDIDATES = (GERMAN, ITALIAN, "en")


def language_of(text: str) -> str | None:
    """None for a text that doesn't tell, such as a name, a number or a rare word alone."""
    return detect_language(text, _CANDIDATES)


def italian_lead(text: str) -> int:
    return {ITALIAN: 1, GERMAN: -1}.get(language_of(text) or "", 0)
