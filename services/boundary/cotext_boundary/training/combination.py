"""Join the rules and a tuned BERT.

BERT knows the pairs that it was tuned on, and a regression fitted on those would trust it blindly. So the rules are
weighed among themselves on all pairs, and against BERT on the held-out ones alone. That takes three numbers, which a
few pairs can fix, and the result is one regression of the usual form.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.model_selection import GroupKFold

from cotext_boundary.formats.labelled import LabelledPair
from cotext_boundary.regressions import Cues, Regression
from cotext_boundary.training.fitting import ClassifierScore, regress
from cotext_boundary.training.splits import FOLDS, HoldOut, chains

BERT_LOG_ODDS = Regression(0, {"BERT objects": 3, "BERT agrees": 5})
"""Adds two of the cues up to BERT's log-odds again."""

# The bias, and the shares of the rules and of BERT. With few pairs to go by, the two are averaged.
_PRIOR_MEAN = np.array([0, 0.5, 0.5])
_PRIOR_DEVIATION = 0.5

Numbers = NDArray[np.float64]


def combine(
    pairs: Sequence[LabelledPair], cues: Sequence[Cues], split: HoldOut, tuned: Sequence[float]
) -> tuple[Regression, dict[str, ClassifierScore]]:
    """Give the regression, and each system's score on the held-out pairs.

    `cues` are those of the untuned model, and `tuned` holds the tuned one's log-odds for the held-out pairs.
    """
    labels = [pair.continues for pair in pairs]
    rule_cues: list[Cues] = [{k: v for k, v in each.items() if not k.startswith("BERT")} for each in cues]

    def held_out_log_odds(given: Sequence[Cues]) -> list[float]:
        regression = regress([given[at] for at in split.fitted], [labels[at] for at in split.fitted])
        return [regression.log_odds(given[at]) for at in split.held_out]

    truth, groups = np.array(labels)[split.held_out], chains([pairs[at] for at in split.held_out])
    table = np.column_stack([np.ones(len(tuned)), held_out_log_odds(rule_cues), tuned])
    joined = np.empty(len(table))
    for rest, fold in GroupKFold(FOLDS).split(table, groups=groups):
        joined[fold] = table[fold] @ _shares(table[rest], truth[rest])
    systems = {
        "The rules with the tuned BERT": joined,
        "The rules with the untuned BERT": np.array(held_out_log_odds(cues)),
        "The rules without BERT": table[:, 1],
        "The tuned BERT alone": table[:, 2],
        "The untuned BERT alone": np.array([BERT_LOG_ODDS.log_odds(cues[at]) for at in split.held_out]),
    }

    bias, of_rules, of_bert = _shares(table, truth).tolist()
    rules = regress(rule_cues, labels)
    parts = (of_bert, BERT_LOG_ODDS), (of_rules, rules)
    weights = {name: round(share * weight, 4) for share, part in parts for name, weight in part.weights.items()}
    scores = {name: ClassifierScore.of(log_odds, truth.tolist(), groups) for name, log_odds in systems.items()}
    return Regression(round(bias + of_rules * rules.bias, 4), weights), scores


def _shares(table: Numbers, truth: NDArray[np.bool_]) -> Numbers:
    def loss(shares: Numbers) -> float:
        log_loss = np.logaddexp(0, np.where(truth, -1, 1) * (table @ shares)).sum()
        return float(log_loss + (((shares - _PRIOR_MEAN) / _PRIOR_DEVIATION) ** 2).sum() / 2)

    shares: Numbers = minimize(loss, _PRIOR_MEAN, bounds=[(None, None), (0, None), (0, None)]).x
    return shares
