"""Fit both regressions, and score each by cross-validation."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from cotext.api.errors import InvalidInputError
from cotext_boundary.analysis import Analyser
from cotext_boundary.labelled import LabelledDocument, LabelledPair
from cotext_boundary.pairs import pair_cues
from cotext_boundary.segments.cues import gap_cues
from cotext_boundary.transcript import Transcript
from cotext_boundary.weights import Cues, Regression

_FOLDS = 5
_RAREST_CUE = 8
_FEWEST_OF_A_CLASS = 20
_RANDOM_PAIR_SHARE = 0.1
_GAPS_A_GROUP = 50


@dataclass(frozen=True)
class Fit:
    regression: Regression
    examples: int
    accuracy: float
    majority: float
    auc: float


async def fit_pairs(analyser: Analyser, pairs: Sequence[LabelledPair]) -> Fit:
    """Labelled pairs are all neighbours in a text, so random ones are added to show what unrelated sentences are."""
    labels = [pair.continues for pair in pairs]
    _check_classes(labels, "pairs")
    draw = random.Random(0)
    strangers = [draw.sample(pairs, 2) for _ in range(int(_RANDOM_PAIR_SHARE * len(pairs)))]
    texts = [(pair.first, pair.second) for pair in pairs] + [(one.first, other.second) for one, other in strangers]
    analysed = await analyser.analyse(
        [(Transcript(first).speech, Transcript(second).speech) for first, second in texts]
    )
    cues = [pair_cues(pair) for pair in analysed]
    return _fit(cues, labels + [False] * len(strangers), np.arange(len(cues)), strength=1, scored=len(pairs))


async def fit_gaps(analyser: Analyser, documents: Sequence[LabelledDocument]) -> Fit:
    labels = [gap in document.boundaries for document in documents for gap in range(1, len(document.sentences))]
    _check_classes(labels, "gaps between sentences")
    cues: list[Cues] = []
    for document in documents:
        texts = [Transcript(sentence).speech for sentence in document.sentences]
        cues += gap_cues(texts, np.array(await analyser.unit_vectors(texts)))
    # Neighbouring gaps share cues, so they stay in one fold.
    groups = np.arange(len(cues)) // min(_GAPS_A_GROUP, len(cues) // _FOLDS)
    return _fit(cues, labels, groups, strength=0.3, scored=len(cues))


def _check_classes(labels: list[bool], name: str) -> None:
    if min(labels.count(True), labels.count(False)) < _FEWEST_OF_A_CLASS:
        raise InvalidInputError(
            f"Fitting needs at least {_FEWEST_OF_A_CLASS} {name} of each label, and there are "
            f"{labels.count(True)} and {labels.count(False)}."
        )


def _fit(cues: list[Cues], labels: list[bool], groups: np.ndarray, strength: float, scored: int) -> Fit:
    counts = Counter(name for example in cues for name, value in example.items() if value)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform({k: v for k, v in example.items() if counts[k] >= _RAREST_CUE} for example in cues)
    model = LogisticRegression(C=strength, max_iter=2000, tol=1e-6)
    held_out = cross_val_predict(model, table, labels, groups=groups, cv=GroupKFold(_FOLDS), method="decision_function")
    model.fit(table, labels)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].round(4).tolist(), strict=True))
    truth, log_odds = np.array(labels[:scored]), held_out[:scored]
    return Fit(
        Regression(round(float(model.intercept_[0]), 4), weights),
        examples=scored,
        accuracy=float(np.mean((log_odds > 0) == truth)),
        majority=float(max(truth.mean(), 1 - truth.mean())),
        auc=float(roc_auc_score(truth, log_odds)),
    )
