"""What a sentence vector overlooks: a text with nothing but the terms, another number, a negation, no translation."""

import re
from collections.abc import Iterable

from cotext_terminology.grammar.languages import language_of
from cotext_terminology.termbase import ITALIAN

# German and Italian sentences that say the same are rarely further apart in length than this.
_LENGTH_RATIO = 0.6
_SPARE_LETTERS = 6
_OTHER_NUMBER = 0.75
_OTHER_POLARITY = 0.85
_UNTRANSLATED = 0.25

_LETTERS = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d+(?:[.'’ \u00a0\u202f]\d{3}(?!\d))*")
# "Non meno di" and "nicht nur" deny nothing.
_PLAIN_NEGATION = re.compile(
    r"\b(?:nicht|kein(?:e[mnrs]?)?|non|nessun[oa]?)\b"
    r"(?! (?:nur|mehr als|weniger|später|solo|soltanto|appena|meno|oltre|più di|inferior.|superior.)\b)"
)
# Anything that a plain negation may have been translated as, or from.
_ANY_NEGATION = re.compile(
    r"\b(?:nicht|kein|nie(?:mals|mand|\b)|ohne|weder|außer|ausser|un(?!d\b|ter|s\b|ser|[ao]?\b)|erst\b|nur\b|solange|"
    r"untersag|fehl|mangel|ausgeschl|ausgenomm|non\b|nessun|null|né\b|senza|mai\b|priv[aeio]\b|manca|viet|diviet|"
    r"salv[aeio]\b|tranne|esclu|assen|omess|difett|estrane|divers|ill[ei]|irr|in(?:valid|ammiss|effic|capac|idone|"
    r"adem|osserv|suffic|compat|abil|alt|ferior|determ|giust|debit|esist)|imposs)|los(?:e[mnrs]?|igkeit)?\b|widrig|verbot"
)


def fidelity(text: str, terms: Iterable[str], reference: str, reference_terms: Iterable[str]) -> float:
    """A factor from 0 to 1. The terms are those that were found on each side, as written."""
    ours, theirs = _beside_terms(text, terms), _beside_terms(reference, reference_terms)
    factor = min(1, min(ours, theirs) / max(ours, theirs) / _LENGTH_RATIO)
    if _numbers_clash(text, reference):
        factor *= _OTHER_NUMBER
    if _negates(text.lower(), reference.lower()) or _negates(reference.lower(), text.lower()):
        factor *= _OTHER_POLARITY
    return factor * _UNTRANSLATED if language_of(text) == ITALIAN else factor


def _beside_terms(text: str, terms: Iterable[str]) -> int:
    """The length of what a text says besides its terms."""
    return max(_letters(text) - sum(map(_letters, terms)), 0) + _SPARE_LETTERS


def _letters(text: str) -> int:
    return sum(map(len, _LETTERS.findall(text)))


def _numbers_clash(first: str, second: str) -> bool:
    """Each side must have one of its own, since a number on one side alone may be a word on the other."""
    ours, theirs = ({re.sub(r"\D", "", each).lstrip("0") for each in _NUMBER.findall(text)} for text in (first, second))
    return bool(ours - theirs - {""}) and bool(theirs - ours - {""})


def _negates(first: str, second: str) -> bool:
    return _PLAIN_NEGATION.search(first) is not None and _ANY_NEGATION.search(second) is None
