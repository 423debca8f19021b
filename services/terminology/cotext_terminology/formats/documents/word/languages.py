"""The language of a table's column, whose cells may be single rare words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from cotext.language.lexicon import is_word, zipf
from cotext_terminology.grammar.languages import ENGLISH, language_of
from cotext_terminology.termbase import GERMAN, ITALIAN

_WORD = re.compile(r"[^\W\d_]{3,}")
_WORDS_READ = 20
_LONGEST_ABBREVIATION = 4
# On the Zipf scale: ten times as common.
_MARGIN = 1
_GERMAN_SPELLING = re.compile(r"[äöüßkw]|sch(?![ei])|ungs|tz|pf|[^cg]h|aa|(?:ei|age)\Z|[^aeiouàèéìòù]\Z")
_ITALIAN_SPELLING = re.compile(r"(?:[aioàèéìòù]|ione|[io]re|ale|bile)\Z")


def has_words(text: str) -> bool:
    return _WORD.search(text) is not None


def told_language(cells: Sequence[str]) -> str | None:
    """That which the column's common words leave no doubt of."""
    return language_of("\n".join(cell for cell in cells if not _is_name(cell)))


def guessed_language(cells: Sequence[str]) -> str | None:
    """That of most cells, by their words' frequencies or else their spelling."""
    words = (_WORD.findall(cell.lower())[:_WORDS_READ] if not _is_name(cell) else [""] for cell in cells)
    return majority(majority(filter(None, map(_language_of_word, each))) for each in words if each)


def majority(languages: Iterable[str | None]) -> str | None:
    """That which at least half have, and no other as often."""
    counts = Counter(languages)
    (first, most), (_, next_most), *_ = [*(each for each in counts.most_common() if each[0]), (None, 0), (None, 0)]
    return first if most > next_most and 2 * most >= counts.total() else None


def _language_of_word(word: str) -> str | None:
    *_, (runner_up, _), (best, language) = sorted((zipf(word, each), each) for each in (GERMAN, ITALIAN, ENGLISH))
    if best:
        return language if best - runner_up >= _MARGIN else None
    if len(word) <= _LONGEST_ABBREVIATION:
        return None
    return GERMAN if _GERMAN_SPELLING.search(word) else ITALIAN if _ITALIAN_SPELLING.search(word) else None


def _is_name(cell: str) -> bool:
    """A form may have German labels beside Italian names, which they do not translate."""
    words = cell.split(maxsplit=4)
    if not 2 <= len(words) <= 4 or not all(word.isalpha() and word.istitle() for word in words):
        return False
    return not is_word(words[0].lower(), ITALIAN) and not is_word(words[0].lower(), GERMAN)
