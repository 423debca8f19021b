"""The fitted weights: a logistic regression over named cues."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from cotext.api.errors import SetupError

WEIGHTS_FILE = "weights.json"

Cues = Mapping[str, float]


class Regression(Struct):
    bias: float
    weights: dict[str, float]

    def log_odds(self, cues: Cues) -> float:
        return self.bias + sum(self.weights.get(name, 0) * value for name, value in cues.items())


class FittedOn(Struct):
    name: str
    fingerprint: str


class Weights(Struct, omit_defaults=True):
    format: Literal[1, 2]
    nsp_model: FittedOn
    encoder: FittedOn
    pairs: Regression
    """Whether a pair continues."""
    gaps: Regression | None = None
    """Whether a paragraph starts, as fitted for format 1. A segmenter beside the weights takes its place."""

    @staticmethod
    def load(folder: Path) -> "Weights":
        try:
            return msgspec.json.decode((folder / WEIGHTS_FILE).read_bytes(), type=Weights)
        except (OSError, ValueError, msgspec.DecodeError) as error:
            remedy = "Set COTEXT_BOUNDARY_WEIGHTS to a folder that `cotext train boundary` wrote."
            raise SetupError(f"Cannot read the weights in {folder}: {error}. {remedy}") from error

    def save(self, folder: Path) -> None:
        draft = folder / f"{WEIGHTS_FILE}.draft"
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n")
        draft.replace(folder / WEIGHTS_FILE)

    def check_models(self, nsp_model: FittedOn, encoder: FittedOn) -> None:
        for fitted, loaded in ((self.nsp_model, nsp_model), (self.encoder, encoder)):
            if fitted.fingerprint != loaded.fingerprint:
                raise SetupError(
                    f"The boundary weights were fitted on {fitted.name}, and {loaded.name} has other weights. "
                    "Fit new ones with `cotext train boundary`, and set COTEXT_BOUNDARY_WEIGHTS to their folder."
                )
