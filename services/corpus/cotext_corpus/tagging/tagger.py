"""A logistic regression over each token and its neighbours."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from cotext.api.envelope import ModelInfo
from cotext.api.errors import SetupError
from cotext_corpus.tagging.features import features

WEIGHTS = "tagger.safetensors"
SHIPPED = Path(__file__).parents[1] / "weights"
FORMAT_VERSION = "1"
# A tag is plausible where the best is less than this many times as likely.
_DOUBT = 6


@runtime_checkable
class Tagger(Protocol):
    info: ModelInfo

    def tag(self, tokens: Sequence[str]) -> list[list[str]]:
        """Give each token its plausible universal parts of speech, the likeliest first."""


class FittedTagger:
    def __init__(self, hashes: NDArray[np.uint32], weights: NDArray[np.float16], tags: Sequence[str]) -> None:
        """`hashes` are sorted, and each has a row of `weights`, with a column for each of `tags`."""
        self._hashes, self._weights, self._tags = hashes, weights, list(tags)
        revision = hashlib.sha256(hashes.tobytes() + weights.tobytes()).hexdigest()[:12]
        self.info = ModelInfo(("cotext-spanish-tagger",), (revision,))

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> Self:
        remedy = "Fit it again with `cotext train corpus`."
        try:
            with safe_open(folder / WEIGHTS, "numpy") as file:
                facts = file.metadata() or {}
                if facts.get("format_version") != FORMAT_VERSION:
                    raise SetupError(f"{folder / WEIGHTS} is no tagger of format {FORMAT_VERSION}. {remedy}")
                return cls(file.get_tensor("hashes"), file.get_tensor("weights"), facts["tags"].split())
        except (SafetensorError, KeyError) as error:
            raise SetupError(f"{folder / WEIGHTS} is damaged. {remedy}") from error

    def save(self, folder: Path) -> None:
        facts = {"format_version": FORMAT_VERSION, "tags": " ".join(self._tags)}
        (folder / WEIGHTS).write_bytes(save({"hashes": self._hashes, "weights": self._weights}, facts))

    def tag(self, tokens: Sequence[str]) -> list[list[str]]:
        if not tokens:
            return []
        hashes = np.array(list(features(tokens)), np.uint32)
        rows = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        scores = (self._weights[rows].astype(np.float32) * (self._hashes[rows] == hashes)[..., None]).sum(axis=1)
        counts = (scores > scores.max(axis=1, keepdims=True) - np.log(_DOUBT)).sum(axis=1)
        ranked = zip(np.argsort(-scores).tolist(), counts.tolist(), strict=True)
        return [[self._tags[column] for column in order[:count]] for order, count in ranked]


def load_tagger(name: str | None) -> Tagger:
    """Open the shipped tagger, a folder that `cotext train corpus` wrote, or a spaCy pipeline."""
    if name is None:
        return FittedTagger.load()
    if ((folder := Path(name).expanduser()) / WEIGHTS).is_file():
        return FittedTagger.load(folder)
    from cotext_corpus.tagging.pipeline import PipelineTagger

    return PipelineTagger(name)
