"""The last stage of the head: a ridge regression, through a logistic curve, on ratings in context."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from cotext.evaluation.estimates import Indexes
from cotext.inference.rows import Floats
from cotext_concreteness.evaluation.examples import EncodedExample, ratings_of
from cotext_concreteness.rating.head import CUES, HIGHEST, LOWEST, Numbers, Probes, to_scale

FOLDS = 20

# The standard deviation of each kind of weight's prior around its start, in logits.
_BIAS_DEVIATION = 4.0
_CUE_DEVIATION = 0.7
_VECTOR_DEVIATION = 1.1
_ANCHORS_COUNT_AS = 20


def folds_by_lemma(lemmas: Sequence[str], count: int) -> Indexes:
    return np.unique(lemmas, return_inverse=True)[1] % count


class Calibrator:
    """Fits the weights that the examples' languages share, and a bias for each.

    `anchors` are words in unlike sentences, which together count as a few rated items. `start` holds weights for each
    language to stay near.
    """

    def __init__(
        self,
        probes: Probes,
        rated: Sequence[EncodedExample],
        anchors: Sequence[EncodedExample] = (),
        start: Mapping[str, Floats] | None = None,
    ) -> None:
        rows = [*rated, *anchors]
        languages = np.array([each.example.language for each in rows])
        features = np.array([[*each.cues(probes), *each.vector] for each in rows])
        self._languages = sorted(set(languages.tolist()))
        self._start = start or dict.fromkeys(self._languages, np.zeros(1 + features.shape[1], np.float32))
        self._centre = features[: len(rated)].mean(axis=0)
        self._deviations = np.r_[
            [_CUE_DEVIATION] * len(CUES), _VECTOR_DEVIATION / probes.spread / len(probes.spread) ** 0.5
        ]
        self._design = np.column_stack(
            [np.equal.outer(languages, self._languages) * _BIAS_DEVIATION, (features - self._centre) * self._deviations]
        )
        starts = np.array([self._start[language] for language in languages])
        self._offsets = starts[:, 0] + (features * starts[:, 1:]).sum(axis=1)
        self._ratings = ratings_of(rows)
        self._weights = np.r_[np.ones(len(rated)), np.full(len(anchors), _ANCHORS_COUNT_AS / max(1, len(anchors)))]
        self._lemmas = [each.example.lemma for each in rated]

    def fit(self) -> dict[str, Floats]:
        biases, shared = np.split(self._solve(self._weights), [len(self._languages)])
        shared = shared * self._deviations
        return {
            language: (self._start[language] + np.r_[bias * _BIAS_DEVIATION - self._centre @ shared, shared]).astype(
                "f"
            )
            for language, bias in zip(self._languages, biases, strict=True)
        }

    def cross_validate(self, count: int = FOLDS) -> Numbers:
        """Score each rated example with weights that were fitted without its lemma."""
        folds = folds_by_lemma(self._lemmas, count)
        scores = np.empty(len(folds))
        for fold in np.unique(folds):
            held_out = np.flatnonzero(folds == fold)
            weights = self._weights.copy()
            weights[held_out] = 0
            scores[held_out] = self._scores(self._solve(weights))[held_out]
        return scores

    def _scores(self, solution: Numbers) -> Numbers:
        return to_scale(self._offsets + self._design @ solution)

    def _solve(self, weights: Numbers) -> Numbers:
        def loss_and_gradient(solution: Numbers) -> tuple[float, Numbers]:
            scores = self._scores(solution)
            errors, slopes = scores - self._ratings, (scores - LOWEST) * (HIGHEST - scores) / (HIGHEST - LOWEST)
            loss = float(weights @ errors**2 + solution @ solution) / 2
            return loss, self._design.T @ (weights * errors * slopes) + solution

        start = np.zeros(self._design.shape[1])
        # numpy and scipy each bring a pool of spinning threads, which on small products compete for the cores.
        with threadpool_limits(1):
            solution: Numbers = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
        return solution
