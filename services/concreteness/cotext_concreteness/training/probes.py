"""The first stage of the head: ridge regressions from vectors to norms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import ArrayLike, NDArray
from safetensors import safe_open
from sklearn.linear_model import Ridge

from cotext.api.errors import SetupError
from cotext.inference.rows import Floats
from cotext.inference.store import ModelSpec
from cotext_concreteness.evaluation.examples import EncodedExample, ratings_of
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import MIDDLE, PIECE_STEP, Probes
from cotext_concreteness.training.norms import WordNorm

_PENALTY = 800


def fit_probes(
    words: Sequence[EncodedExample], senses: Sequence[EncodedExample], piece_ratings: NDArray[np.int8]
) -> Probes:
    """`words` are rated out of context, and `senses` in their sentences."""
    word_vectors, sense_vectors = (np.array([each.vector for each in rows]) for rows in (words, senses))
    fits = [
        _ridge(word_vectors, ratings_of(words) - MIDDLE),
        _ridge(sense_vectors, ratings_of(senses) - MIDDLE),
        _ridge(sense_vectors, [each.example.pos == "V" for each in senses]),
    ]
    directions = np.column_stack([direction for direction, _ in fits])
    return Probes(
        directions, np.array([intercept for _, intercept in fits], "f"), piece_ratings, sense_vectors.std(axis=0)
    )


def rate_pieces(encoder: WordEncoder, spec: ModelSpec, norms: Sequence[WordNorm]) -> NDArray[np.int8]:
    """Regress norms on static word vectors, a word's being the mean of its pieces'.

    The regression is linear, so rating each piece ahead of time spares the service the table of vectors.
    """
    table = _static_vectors(spec, encoder.info.revisions[0])
    vectors = np.array([table[ids].mean(axis=0) for ids in encoder.pieces([norm.word for norm in norms])])
    direction, intercept = _ridge(vectors, [norm.rating - MIDDLE for norm in norms], [norm.weight for norm in norms])
    steps: NDArray[np.int8] = np.round((table @ direction + intercept) / PIECE_STEP).clip(-127, 127).astype(np.int8)
    return steps


def _ridge(vectors: Floats, targets: ArrayLike, weights: ArrayLike | None = None) -> tuple[Floats, float]:
    spread = vectors.std(axis=0, dtype=np.float64)
    model = Ridge(alpha=_PENALTY).fit(vectors / spread, np.array(targets, float), weights)
    return (model.coef_ / spread).astype("f"), model.intercept_


def _static_vectors(spec: ModelSpec, revision: str) -> Floats:
    folder = spec.folder or snapshot_download(spec.source, revision=revision, allow_patterns=["model*.safetensors"])
    for file in sorted(Path(folder).glob("*.safetensors")):
        with safe_open(file, "numpy") as stored:
            if names := [name for name in sorted(stored.keys()) if name.endswith("word_embeddings.weight")]:
                return np.asarray(stored.get_tensor(names[0]), np.float32)
    raise SetupError(f"{spec.source} has no table of word embeddings. Choose an encoder of the BERT family.")
