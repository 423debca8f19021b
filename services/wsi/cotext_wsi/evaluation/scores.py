"""Scores for each word, and their mean."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Answer, Scores
from cotext_wsi.senses.scoring import hard_sense, require_same, score_answers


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
    # Imported here: the commands load this module on the base install, which has no numpy.
    import numpy as np

    from cotext.training.intervals import bootstrap_interval

    values = np.concatenate(by_word)
    words = [word for word, each in enumerate(by_word) for _ in each]
    return Estimate(float(values.mean()), *bootstrap_interval(lambda drawn: values[drawn].mean(), words))


def _word_scores(word: str, gold: Mapping[str, str], system: Mapping[str, Answer]) -> WordScores:
    try:
        scores = score_answers(gold, system)
    except InvalidInputError as error:
        raise InvalidInputError(f"{word}: {error.detail}", code=error.code) from None
    return WordScores(word, len(gold), len(set(gold.values())), len(set(map(hard_sense, system.values()))), scores)
