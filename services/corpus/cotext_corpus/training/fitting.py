from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from cotext_corpus.formats.treebank import TaggedSentence
from cotext_corpus.tagging.features import features
from cotext_corpus.tagging.tagger import FittedTagger

_FEWEST_USES = 2
_INVERSE_PENALTY = 1.0


def fit_tagger(sentences: Sequence[TaggedSentence]) -> FittedTagger:
    seen = np.array([row for sentence in sentences for row in features(sentence.tokens)], np.uint32)
    hashes, columns, uses = np.unique(seen.ravel(), return_inverse=True, return_counts=True)
    matrix = csr_matrix((np.ones(seen.size, np.float32), columns, np.arange(0, seen.size + 1, seen.shape[1])))
    kept = uses >= _FEWEST_USES
    model = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, max_iter=300, tol=5e-5)
    model.fit(matrix[:, kept], [tag for sentence in sentences for tag in sentence.tags])
    return FittedTagger(hashes[kept], np.ascontiguousarray(model.coef_.T, np.float16), model.classes_.tolist())
