"""A user's file of word norms, whatever its language and scale."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from simplemma import is_known

from cotext.api.errors import InvalidInputError
from cotext.files.tables import Table, column_key, read_tables
from cotext_concreteness.rating.head import HIGHEST, LOWEST
from cotext_concreteness.words.function_words import LANGUAGES
from cotext_concreteness.words.tokens import plain

# The names that the published norms use come first: Brysbaert's, Glasgow's, Della Rosa's and Repetto's.
_WORDS = ("Ita_Word", "ITALIAN", "Word", "words", "lemma", "parola")
_RATINGS = ("Conc.M", "CNC_M", "ITALIAN_CONCRETENESS_MEAN", "M_Con", "concreteness", "rating", "mean")
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?")
_UNRATED = {"", "na", "n/a", "#n/a", "nan", "-"}
_FEWEST_WORDS = 20
_SAMPLE_WORDS = 200
_STRAY_DISTANCE = 5


class Norms(NamedTuple):
    language: str
    ratings: dict[str, float]
    """Stretched to run from 1 to 7."""


def read_norms(content: bytes, name: str) -> Norms:
    tables = [table for table in read_tables(content, name, _known_columns) if _known_columns(table.header) == 2]
    if not tables:
        raise InvalidInputError(
            f"{name} needs a header that names a column WORD and a column CONCRETENESS.", code="missing_column"
        )
    ratings = _ratings(tables[0], name)
    if len(ratings) < _FEWEST_WORDS or (lowest := min(ratings.values())) == (highest := max(ratings.values())):
        raise InvalidInputError(f"{name} must rate at least {_FEWEST_WORDS} words, and not all alike.")
    _check_scale(ratings, name)
    stretch = (HIGHEST - LOWEST) / (highest - lowest)
    stretched = {word: LOWEST + (rating - lowest) * stretch for word, rating in ratings.items()}
    return Norms(_language(sorted(ratings), name), stretched)


def _known_columns(cells: Sequence[str]) -> int:
    keys = set(map(column_key, cells))
    return sum(not keys.isdisjoint(map(column_key, names)) for names in (_WORDS, _RATINGS))


def _ratings(table: Table, name: str) -> dict[str, float]:
    """A word that stands twice, or with several senses as in `bank (river)`, gets the mean."""
    columns = table.column(*_WORDS), table.column(*_RATINGS)
    found = defaultdict(list)
    for row in table.rows:
        entry, rating = map(row.cell, columns)
        word = plain(entry.partition("(")[0].strip())
        if any(map(str.strip, row.cells[len(table.header) :])):
            raise InvalidInputError(f"{name}, {table.place(row)}: the row has more cells than the header.")
        if word and _NUMBER.fullmatch(rating):
            found[word].append(float(rating.replace(",", ".")))
        elif word and rating.lower() not in _UNRATED and _known_columns(row.cells) < 2:
            raise InvalidInputError(f"{name}, {table.place(row)}: the rating is {rating[:20]!r}, and must be a number.")
    return {word: fmean(ratings) for word, ratings in found.items()}


def _check_scale(ratings: dict[str, float], name: str) -> None:
    """A total, or a code such as 999 for a missing rating, would squeeze all others into one end of the scale."""
    values = sorted(set(ratings.values()))
    for stray, others in ((values[-1], values[:-1]), (values[0], values[:0:-1])):
        if len(others) > 1 and abs(stray - others[-1]) > _STRAY_DISTANCE * abs(others[-1] - others[0]):
            word = next(word for word, rating in ratings.items() if rating == stray)
            raise InvalidInputError(f"{name}: {word[:40]!r} has {stray:g}, far off the others' scale. Delete its row.")


def _language(words: list[str], name: str) -> str:
    sample = words[:: max(1, len(words) // _SAMPLE_WORDS)]
    known = {language: sum(is_known(word, language) for word in sample) for language in LANGUAGES}
    language = max(known, key=known.__getitem__)
    if known[language] <= len(sample) / 2:
        raise InvalidInputError(
            f"The words of {name} are in none of {', '.join(LANGUAGES)}. Give each language a file of its own.",
            code="unknown_language",
        )
    return language
