"""Whether a column of terms is German or Italian. Terms are too rare for the frequency lists that tell a text's."""

import re
from collections.abc import Sequence

from cotext.files.rows import Row
from cotext.language.lexicon import is_known, is_word
from cotext_terminology.formats.termbases.alternatives import looks_abbreviated
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.termbase import GERMAN, ITALIAN

SAMPLE_ROWS = 200

_LEAST_SHARE = 0.6
_ITALIAN_SPELLING = re.compile("[a-il-vz]+[aeioàèéìòù]")
_NEIGHBOURS = ("en", "fr", "es")


def language_of_terms(rows: Sequence[Row], position: int) -> str | None:
    text = " ".join(row.cell(position)[:200] for row in rows[:SAMPLE_ROWS])
    words = {word for word in re.findall(r"[^\W\d_]{3,}", text) if text.isupper() or not looks_abbreviated(word)}
    counts = {ITALIAN: sum(map(_is_italian, words)), GERMAN: sum(map(_is_german, words))}
    # Of words that both languages have, such as Patente, the German is a noun with a capital.
    best = max(counts, key=lambda code: (counts[code], text.islower() == (code == ITALIAN)))
    is_clear = words and counts[best] >= _LEAST_SHARE * len(words)
    return best if is_clear and language_of(text) in (best, None) else None


def _is_italian(word: str) -> bool:
    lower = word.lower()
    return is_known(lower, ITALIAN) or (bool(_ITALIAN_SPELLING.fullmatch(lower)) and _is_unlisted(lower))


def _is_german(word: str) -> bool:
    lower = word.lower()
    if word.islower():
        return is_word(word, GERMAN)
    return is_known(lower, GERMAN) or (not _is_italian(word) and _is_unlisted(lower))


def _is_unlisted(word: str) -> bool:
    """Dictionaries lack many legal words, and then spelling decides."""
    return not is_known(word, GERMAN) and not any(is_word(word, language) for language in _NEIGHBOURS)
