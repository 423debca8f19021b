"""A user's file of word norms, whatever its language and scale."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records
from cotext.files.rows import decimal_number, is_missing
from cotext.language.lexicon import is_known
from cotext_concreteness.rating.head import HIGHEST, LOWEST
from cotext_concreteness.words.tokens import LANGUAGES, plain

# The names that the published norms use come first: Brysbaert's, Glasgow's, Della Rosa's and Repetto's.
_WORDS = ("Ita_Word", "ITALIAN", "Word", "words", "lemma", "parola")
_RATINGS = ("Conc.M", "CNC_M", "ITALIAN_CONCRETENESS_MEAN", "M_Con", "concreteness", "rating", "mean")
# Further sheets may hold the same ratings on another scale.
_SCHEMA = Schema({"word": _WORDS, "concreteness": _RATINGS}, required=[["word"], ["concreteness"]], max_sheets=1)
_FEWEST_WORDS = 20
_SAMPLE_WORDS = 200
_OUTLIER_DISTANCE = 5


class Norms(NamedTuple):
    language: str
    ratings: dict[str, float]
    """Stretched to run from 1 to 7."""


def read_norms(file: InputFile) -> Norms:
    ratings, name = _ratings(file), file.name
    if len(ratings) < _FEWEST_WORDS or (lowest := min(ratings.values())) == (highest := max(ratings.values())):
        raise InvalidInputError(f"{name} must rate at least {_FEWEST_WORDS} words, and not all alike.")
    _check_scale(ratings, name)
    stretch = (HIGHEST - LOWEST) / (highest - lowest)
    stretched = {word: LOWEST + (rating - lowest) * stretch for word, rating in ratings.items()}
    return Norms(_language(sorted(ratings), name), stretched)


def _ratings(file: InputFile) -> dict[str, float]:
    """A word that stands twice, or with several senses as in `bank (river)`, gets the mean."""
    found = defaultdict(list)
    for word, rating in filter(None, read_records(file, _SCHEMA, _rated_word)):
        found[word].append(rating)
    return {word: fmean(ratings) for word, ratings in found.items()}


def _rated_word(record: Record) -> tuple[str, float] | None:
    word, rating = plain(record.text("word").partition("(")[0].strip()), record.text("concreteness")
    if not word or is_missing(rating):
        return None
    if (number := decimal_number(rating)) is None:
        raise InvalidInputError(f"the rating is {rating[:20]!r}, and must be a number.")
    return word, number


def _check_scale(ratings: dict[str, float], name: str) -> None:
    """A total, or a code such as 999 for a missing rating, would squeeze all others into one end of the scale."""
    values = sorted(set(ratings.values()))
    for outlier, others in ((values[-1], values[:-1]), (values[0], values[:0:-1])):
        if len(others) > 1 and abs(outlier - others[-1]) > _OUTLIER_DISTANCE * abs(others[-1] - others[0]):
            word = next(word for word, rating in ratings.items() if rating == outlier)
            raise InvalidInputError(
                f"{name}: {word[:40]!r} has {outlier:g}, far off the others' scale. Delete its row."
            )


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
