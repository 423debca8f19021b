"""How well the served vectors tell whether two uses have one sense, on pairs in the layout of WiC-ITA."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from scipy.stats import mannwhitneyu

from cotext.api.wsi import Instance
from cotext.evaluation.estimates import Estimate, Indexes, bootstrap
from cotext_wsi.uses.contexts import Context, read_context, vectors_of
from cotext_wsi.uses.encoders import Encoders
from cotext_wsi.uses.targets import Headword


class UsePair(Struct):
    lemma: str
    sentence1: str
    start1: int
    end1: int
    sentence2: str
    start2: int
    end2: int
    label: int
    """1 for the same sense."""


class PairScores(Struct):
    name: str
    pairs: int
    auc: Estimate
    """Of the two vectors' cosine. Chance gives 0.5."""


async def score_pairs(name: str, pairs: Sequence[UsePair], language: str, encoders: Encoders) -> PairScores:
    encoder = await encoders.get(encoders.spec_for(language))

    def contexts() -> Iterator[Context]:
        for pair in pairs:
            for use in ((pair.sentence1, pair.start1, pair.end1), (pair.sentence2, pair.start2, pair.end2)):
                yield read_context(Instance(0, *use), Headword(pair.lemma, language), encoder)

    vectors = await vectors_of(list(contexts()), encoder, language)
    cosines, is_same = (vectors[::2] * vectors[1::2]).sum(axis=1), np.array([pair.label == 1 for pair in pairs])

    def auc(rows: Indexes) -> float:
        same, different = cosines[rows[is_same[rows]]], cosines[rows[~is_same[rows]]]
        return float(mannwhitneyu(same, different).statistic / len(same) / len(different))

    return PairScores(name, len(pairs), bootstrap(auc, [pair.lemma for pair in pairs]))
