"""Scores for each word, and their mean."""

from collections.abc import Mapping
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Answer, Scores
from cotext.evaluation.estimates import Estimate, mean
from cotext_wsi.senses.scoring import hard_sense, require_same, score_answers


class WordScores(Struct):
    word: str
    instances: int
    classes: int
    clusters: int
    scores: Scores


class AnswerScores(Struct):
    """Every word counts the same in `mean`, whatever its number of instances."""

    words: list[WordScores]
    mean: Scores
    fscore: Estimate


def report_on_answers(
    gold: Mapping[str, Mapping[str, str]], system: Mapping[str, Mapping[str, Answer]]
) -> AnswerScores:
    require_same(gold, system, "words")
    words = [_word_scores(word, gold[word], system[word]) for word in gold]
    means = Scores(*map(fmean, zip(*(astuple(word.scores) for word in words), strict=True)))
    return AnswerScores(words, means, mean([word.scores.fscore for word in words]))


def _word_scores(word: str, gold: Mapping[str, str], system: Mapping[str, Answer]) -> WordScores:
    try:
        scores = score_answers(gold, system)
    except InvalidInputError as error:
        raise InvalidInputError(f"{word}: {error.detail}", code=error.code) from None
    return WordScores(word, len(gold), len(set(gold.values())), len(set(map(hard_sense, system.values()))), scores)
