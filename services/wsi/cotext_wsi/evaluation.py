"""Scores for each word, and their mean."""

import random
from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Answer, Scores
from cotext_wsi.scoring import hard_sense, require_same, score_answers

_RESAMPLES = 2000


class Estimate(Struct):
    """A mean, with its 95% interval."""

    value: float
    low: float
    high: float


class WordScores(Struct):
    word: str
    instances: int
    classes: int
    clusters: int
    scores: Scores


class Report(Struct):
    """Every word counts the same in `mean`, whatever its number of instances."""

    words: list[WordScores]
    mean: Scores
    fscore: Estimate


def report_on_answers(gold: Mapping[str, Mapping[str, str]], system: Mapping[str, Mapping[str, Answer]]) -> Report:
    require_same(gold, system, "words")
    words = [_word_scores(word, gold[word], system[word]) for word in gold]
    mean = Scores(*map(fmean, zip(*(astuple(word.scores) for word in words), strict=True)))
    return Report(words, mean, bootstrap([[word.scores.fscore] for word in words]))


def bootstrap(by_word: Sequence[Sequence[float]]) -> Estimate:
    """Resample whole words, since the values of one word are not independent."""
    words = [(sum(values), len(values)) for values in by_word]

    def mean(sample: list[tuple[float, int]]) -> float:
        return sum(total for total, _ in sample) / sum(count for _, count in sample)

    draws = random.Random(0)
    means = sorted(mean(draws.choices(words, k=len(words))) for _ in range(_RESAMPLES))
    return Estimate(mean(words), means[_RESAMPLES // 40], means[-1 - _RESAMPLES // 40])


def _word_scores(word: str, gold: Mapping[str, str], system: Mapping[str, Answer]) -> WordScores:
    try:
        scores = score_answers(gold, system)
    except InvalidInputError as error:
        raise InvalidInputError(f"{word}: {error.detail}", code=error.code) from None
    return WordScores(word, len(gold), len(set(gold.values())), len(set(map(hard_sense, system.values()))), scores)
