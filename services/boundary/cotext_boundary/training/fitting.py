"""Fit the regression on pairs, and score it by cross-validation."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold

from cotext.api.errors import InvalidInputError
from cotext.evaluation.estimates import Estimate, proportion
from cotext.training.progress import with_progress
from cotext_boundary.analysis import Analyser
from cotext_boundary.formats.labelled import LabelledPair
from cotext_boundary.pairs import pair_cues
from cotext_boundary.regressions import Cues, Regression
from cotext_boundary.training.splits import FOLDS, chains
from cotext_boundary.transcript import Excerpt

PAIRS_AT_ONCE = 128

_RAREST_CUE = 8
_FEWEST_OF_A_CLASS = 20
_RANDOM_PAIR_SHARE = 0.1


@dataclass(frozen=True)
class ClassifierScore:
    examples: int
    accuracy: Estimate
    majority: float
    auc: float

    @classmethod
    def of(cls, log_odds: ArrayLike, labels: Sequence[bool], groups: Sequence[int]) -> "ClassifierScore":
        is_right, share = (np.array(log_odds) > 0) == labels, float(np.mean(labels))
        auc = float(roc_auc_score(labels, log_odds))
        return cls(len(labels), proportion(is_right, groups), max(share, 1 - share), auc)


@dataclass(frozen=True)
class Fit:
    regression: Regression
    score: ClassifierScore


def check_labels(labels: list[bool], name: str) -> None:
    if min(labels.count(True), labels.count(False)) < _FEWEST_OF_A_CLASS:
        raise InvalidInputError(
            f"Fitting needs at least {_FEWEST_OF_A_CLASS} {name} of each label, and there are "
            f"{labels.count(True)} and {labels.count(False)}."
        )


def with_random_pairs(pairs: Sequence[LabelledPair]) -> list[LabelledPair]:
    """Labelled pairs are all neighbours in a text, so random ones are added to show what unrelated sentences are."""
    draw = random.Random(0)
    random_pairs = [draw.sample(pairs, 2) for _ in range(int(_RANDOM_PAIR_SHARE * len(pairs)))]
    return [*pairs, *(LabelledPair(one.first, other.second, "not_continue") for one, other in random_pairs)]


def speech_of(pair: LabelledPair) -> tuple[str, str]:
    first, second = Excerpt.of_pair(pair.first, pair.second)
    return first.speech, second.speech


async def read_cues(analyser: Analyser, pairs: Sequence[LabelledPair]) -> list[Cues]:
    cues: list[Cues] = []
    for start in with_progress("Applying the rules", range(0, len(pairs), PAIRS_AT_ONCE)):
        cues += map(pair_cues, await analyser.analyse([*map(speech_of, pairs[start : start + PAIRS_AT_ONCE])]))
    return cues


async def fit_pairs(analyser: Analyser, pairs: Sequence[LabelledPair]) -> Fit:
    fitted = with_random_pairs(pairs)
    cues, labels, groups = await read_cues(analyser, fitted), [pair.continues for pair in fitted], chains(pairs)
    log_odds = _cross_validate(cues, labels, groups)
    return Fit(regress(cues, labels), ClassifierScore.of(log_odds, labels[: len(pairs)], groups))


def regress(cues: Sequence[Cues], labels: Sequence[bool]) -> Regression:
    counts = Counter(name for example in cues for name, value in example.items() if value)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform({k: v for k, v in example.items() if counts[k] >= _RAREST_CUE} for example in cues)
    model = LogisticRegression(max_iter=2000, tol=1e-6).fit(table, labels)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].round(4).tolist(), strict=True))
    return Regression(round(float(model.intercept_[0]), 4), weights)


def _cross_validate(cues: list[Cues], labels: list[bool], groups: list[int]) -> NDArray[np.float64]:
    """Score the examples that have a group. Those after them are fitted on in every fold."""
    log_odds = np.empty(len(groups))
    for rest, held_out in StratifiedGroupKFold(FOLDS).split(groups, labels[: len(groups)], groups):
        fitted = list(chain(rest, range(len(groups), len(cues))))
        regression = regress([cues[at] for at in fitted], [labels[at] for at in fitted])
        log_odds[held_out] = [regression.log_odds(cues[at]) for at in held_out]
    return log_odds
