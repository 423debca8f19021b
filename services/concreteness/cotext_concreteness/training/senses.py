"""A rating for every WordNet sense, inferred from the ratings of words.

A word's rating is taken as a weighted mean of its senses' ratings, and a sense's rating as a sum over its ancestors,
its lexicographer file and its gloss. A ridge regression solves for all of them at once.
"""

import re
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from cotext_concreteness.rating.head import MIDDLE
from cotext_concreteness.training.norms import WordNorm
from cotext_concreteness.training.wordnet import Synset, WordNet

_UNSEEN_SENSE_COUNT = 0.5
_ROUNDS = 2


def rate_senses(wordnet: WordNet, norms: Sequence[WordNorm]) -> dict[Synset, float]:
    synsets = list(wordnet.synsets.values())
    words = {norm.word: norm.rating for norm in sorted(norms, key=lambda norm: norm.weight) if not norm.cue}
    features = DictVectorizer().fit_transform(_features(wordnet, synset, words) for synset in synsets)
    rows = [(senses, norm.rating, norm.weight) for norm in norms if (senses := senses_meant(wordnet, norm))]
    meant, targets, weights = zip(*rows, strict=True)
    counts = _count_matrix(meant, synsets)

    ratings = np.zeros(len(synsets))
    for _ in range(_ROUNDS):
        # People who rate a bare word think of its concrete senses sooner than a corpus uses them.
        shares = normalize(counts.multiply(np.exp(ratings)).tocsr(), norm="l1")
        model = Ridge(alpha=1.0, solver="sparse_cg", tol=1e-3).fit(shares @ features, targets, weights)
        ratings = np.clip(model.predict(features), 1, 7)
    return dict(zip(synsets, ratings.tolist(), strict=True))


def senses_meant(wordnet: WordNet, norm: WordNorm) -> dict[Synset, float]:
    """Weigh the senses that a norm may be about: by their use, and where it has a cue, those alone that fit it."""
    senses = wordnet.senses.get(norm.word, {})
    cue = _words(norm.cue)
    return {
        synset: count + _UNSEEN_SENSE_COUNT
        for synset, count in senses.items()
        if not norm.cue or cue & _description(wordnet, synset)
    }


def _description(wordnet: WordNet, synset: Synset) -> set[str]:
    broader = [lemma for key in synset.hypernyms for lemma in wordnet.synsets[key].lemmas]
    return _words(synset.definition, *synset.lemmas, *broader)


def _words(*texts: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", " ".join(texts).lower()))


def _features(wordnet: WordNet, synset: Synset, words: dict[str, float]) -> dict[str, float]:
    relatives = [wordnet.synsets[key] for key in synset.relatives]
    own = {lemma.lower() for lemma in synset.lemmas}
    definition, examples = _words(synset.definition) - own, _words(*synset.examples) - own
    return {
        **dict.fromkeys(wordnet.ancestry(synset), 0.4),
        **{f"file of a relative {relative.lexicographer_file}": 0.3 for relative in relatives},
        **{f"defined with {word}": 0.15 for word in definition},
        f"file {synset.lexicographer_file}": 1.0,
        f"definition of {synset.pos}": _mean_offset(definition, words),
        f"examples of {synset.pos}": _mean_offset(examples, words),
    }


def _mean_offset(forms: Iterable[str], words: dict[str, float]) -> float:
    """How far the known words among `forms` lie towards the concrete end."""
    return fmean([words[form] - MIDDLE for form in sorted(forms) if form in words] or [0])


def _count_matrix(rows: Sequence[dict[Synset, float]], synsets: Sequence[Synset]) -> Any:
    column = {synset: index for index, synset in enumerate(synsets)}
    cells = [(count, row, column[synset]) for row, senses in enumerate(rows) for synset, count in senses.items()]
    counts, *positions = zip(*cells, strict=True)
    return sparse.csr_matrix((counts, positions), shape=(len(rows), len(synsets)))
