"""Telling German from Italian."""

from cotext.language.detection import detect_language
from cotext_terminology.termbase import GERMAN, ITALIAN

ENGLISH = "en"
# Without English as a candidate, an English column would pass for whichever of the two has borrowed more from it.
_CANDIDATES = (GERMAN, ITALIAN, ENGLISH)


def language_of(text: str) -> str | None:
    """None for a text that doesn't tell, such as a name, a number or a rare word alone."""
    return detect_language(text, _CANDIDATES)
