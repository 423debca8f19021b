"""What every system is given: the same items, the same splits and the same norms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LinearRegression

from cotext.evaluation.estimates import Indexes
from cotext_concreteness.evaluation.baselines.lexicon import Lexicon
from cotext_concreteness.evaluation.examples import RatedExample
from cotext_concreteness.rating.head import HIGHEST, LOWEST, Numbers
from cotext_concreteness.service import ConcretenessSettings

UNKNOWN = (LOWEST + HIGHEST) / 2


class Fold(NamedTuple):
    fitted: Indexes
    scored: Indexes


@dataclass(frozen=True)
class Task:
    examples: Sequence[RatedExample]
    splits: Sequence[Fold]
    lexicon: Lexicon
    substitutes: Sequence[Sequence[str]]
    """For each example, the words that BERT would put in the target's place, the likeliest first."""
    settings: ConcretenessSettings

    def fit_line(self, cues: ArrayLike) -> Numbers:
        """Weigh each example's cues by least squares, for each split and language. This also sets their scale."""
        table, ratings = np.array(cues), np.array([example.rating for example in self.examples])
        scores = np.full(len(table), np.nan)
        for fitted, scored in self._splits_by_language():
            scores[scored] = LinearRegression().fit(table[fitted], ratings[fitted]).predict(table[scored])
        return scores

    def _splits_by_language(self) -> Iterator[Fold]:
        languages = np.array([example.language for example in self.examples])
        for split in self.splits:
            for language in set(languages[split.scored]):
                yield Fold(*(side[languages[side] == language] for side in split))


def content_forms(example: RatedExample) -> list[str]:
    return [example.context.tokens[at].form for at in example.context.words]


def mean_rating(ratings: Mapping[str, float], forms: Sequence[str]) -> float:
    """Words without a rating are dropped."""
    return fmean([ratings[form] for form in forms if form in ratings] or [UNKNOWN])
