"""The small weights on top of the tuned encoder, and the scores that they give. Training and serving share this."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import msgspec
import numpy as np
from msgspec import Struct
from safetensors import SafetensorError
from safetensors.numpy import load, save

from cotext.api.errors import SetupError
from cotext.inference.rows import Floats
from cotext_terminology.metric.alignment import align

FORMAT = 1
DESCRIPTION = "metric.json"
WEIGHTS = "heads.safetensors"

SHARPNESS = 2.0
"""How much a draft's worst token outweighs the others."""
_WEAKEST = (1, 3, 8)
ALIGNMENT_FEATURES = 2 * (len(_WEAKEST) + 2) + 3

Anchor = Literal["source", "reference"]


class Scale(Struct, frozen=True):
    """The likeness of an off-topic text, which scores 0.05, and of an authentic one, which scores 0.95."""

    low: float
    high: float

    def __call__(self, likeness: float) -> float:
        return _sigmoid(np.log(19) * (2 * (likeness - self.low) / (self.high - self.low) - 1))


class Description(Struct, frozen=True):
    format: int
    fingerprint: str
    """Of the encoder that the heads were fitted on."""
    scales: dict[Anchor, Scale]
    trained_terms: list[str]
    """Digests of the terms that were trained on, so that an evaluation can leave their concepts out."""


@dataclass(frozen=True)
class Heads:
    """Each text comes as one unit vector a token."""

    description: Description
    weights: dict[str, Floats]

    def contrastive(self, text: Floats, source: Floats | None, reference: Floats | None) -> float:
        """The anchor is the reference, or else the source, or else one that was learned."""
        if reference is not None:
            return self.description.scales["reference"](align(text, reference).likeness)
        if source is not None:
            return self.description.scales["source"](align(text, source).likeness)
        logits = text @ self.weights["anchor.weight"][0] + self.weights["anchor.bias"]
        return _sigmoid(-np.logaddexp.reduce(-SHARPNESS * logits) / SHARPNESS)

    def regression(self, text: Floats, source: Floats | None, reference: Floats | None) -> float | None:
        """None without a source, and for a model that was trained on no translation."""
        if source is None or "hidden.weight" not in self.weights:
            return None
        weights = self.weights
        standard = (features(text, source, reference) - weights["centre"]) / weights["spread"]
        hidden = np.tanh(weights["hidden.weight"] @ standard + weights["hidden.bias"])
        return _sigmoid(weights["output.weight"][0] @ hidden + weights["output.bias"][0])

    def write(self, folder: Path) -> None:
        (folder / WEIGHTS).write_bytes(save(self.weights))
        (folder / DESCRIPTION).write_bytes(msgspec.json.encode(self.description))

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            description = msgspec.json.decode((folder / DESCRIPTION).read_bytes(), type=Description)
            if description.format > FORMAT:
                raise SetupError(f"The metric in {folder} has format {description.format}. Upgrade cotext.")
            return cls(description, load((folder / WEIGHTS).read_bytes()))
        except (OSError, msgspec.DecodeError, SafetensorError) as error:
            raise SetupError(
                f"COTEXT_TERMINOLOGY_METRIC: {folder} holds no whole metric ({error}). Name the folder that "
                "`cotext train terminology` wrote."
            ) from error


def features(text: Floats, source: Floats, reference: Floats | None) -> Floats:
    """One row for the source and one for the reference, which is zero where there is none."""
    by_source = _comparison(text, source)
    return np.concatenate([by_source, by_source * 0 if reference is None else _comparison(text, reference)])


def _comparison(text: Floats, anchor: Floats) -> Floats:
    """The alignment's figures, then COMET's own features: the product and the distance of the mean vectors."""
    ratio = np.log(len(text) / len(anchor))
    figures = [1, ratio, abs(ratio)]
    for nearest in map(np.sort, align(text, anchor)):
        figures += [nearest.mean(), nearest.std(), *(nearest[:count].mean() for count in _WEAKEST)]
    ours, theirs = text.mean(axis=0), anchor.mean(axis=0)
    return np.concatenate([figures, ours * theirs, np.abs(ours - theirs)]).astype(np.float32)


def _sigmoid(logit: float) -> float:
    return float(np.exp(-np.logaddexp(0, -logit)))
