"""The regression from a word's vectors to its score.

Linear probes, fitted on norms and on WordNet, turn vectors into a few cues. A calibration, fitted on ratings in
context, weighs the cues and the contextual vector itself. A logistic curve then keeps the score within the scale.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from cotext.api.errors import SetupError
from cotext.inference.rows import Floats
from cotext_concreteness.words.contexts import WordContext

FORMAT = 1
LOWEST, HIGHEST = 1, 7
MIDDLE = 4.5
"""Probes give a rating as its distance from here, which is about the mean of the norms."""
PROBES = ("word", "sense", "verb")
CUES = (*PROBES, "neighbours", "prior", "neighbours of a verb", "neighbours of an abstract word")
PIECE_STEP = 1 / 24
"""What one step of a piece's 8-bit rating is worth."""

_RETRAIN = "Fit one with `cotext train concreteness`, and name it in COTEXT_CONCRETENESS_HEAD."

Numbers = NDArray[np.float64]


class _Format(Struct):
    format: int


class Provenance(Struct, frozen=True):
    encoder: str
    fingerprint: str
    layers: tuple[int, ...]
    fitted_items: tuple[int, ...]
    """A checksum of each rated item that the calibration has seen, so that an evaluation on them can say so."""
    format: int = FORMAT


@dataclass(frozen=True)
class Probes:
    directions: Floats
    """One column for each of `PROBES`."""
    intercepts: Floats
    piece_ratings: NDArray[np.int8]
    """The norms' regression on static word vectors, worked out for each piece of the encoder's vocabulary."""
    spread: Floats
    """The standard deviation of each dimension of the contextual vectors."""

    def cues(self, context: WordContext, projected: Floats, pieces: list[list[int]]) -> Numbers:
        """Give a row of `CUES` for each target. `projected` is the vectors of `context.words` times `directions`."""
        probed = (projected + self.intercepts).astype(np.float64)
        word, sense, verb = probed[: len(context.targets)].T
        verb = verb.clip(0, 1)
        neighbours = _nearness(context) @ probed[:, 0]
        prior = np.array([self.piece_ratings[ids].mean() * PIECE_STEP for ids in pieces])
        # A verb takes its concreteness from its arguments. An abstract word seldom has a concrete sense to switch to.
        return np.column_stack(
            [word, sense, verb, neighbours, prior, verb * neighbours, prior.clip(max=0) * neighbours]
        )


@dataclass(frozen=True)
class Head:
    provenance: Provenance
    probes: Probes
    calibrations: dict[str, Floats]
    """For each language that is served: a bias, the weights of `CUES`, and those of the contextual vector."""

    def projection(self) -> Floats:
        """Give all the directions that scoring needs: those of the probes, then one for each language."""
        vector_weights = [weights[1 + len(CUES) :] for weights in self.calibrations.values()]
        return np.column_stack([self.probes.directions, *vector_weights])

    def scores(self, context: WordContext, projected: Floats, pieces: list[list[int]], language: str) -> Numbers:
        """Score the targets. `projected` is the vectors of `context.words` times `projection()`."""
        weights = self.calibrations[language]
        cues = self.probes.cues(context, projected[:, : len(PROBES)], pieces)
        of_vector = projected[: len(cues), len(PROBES) + [*self.calibrations].index(language)]
        return to_scale(weights[0] + cues @ weights[1 : 1 + len(CUES)] + of_vector)

    def check_encoder(self, name: str, fingerprint: str, layers: tuple[int, ...]) -> None:
        own = self.provenance
        if (own.fingerprint, own.layers) != (fingerprint, layers):
            raise SetupError(
                f"The concreteness head was fitted on layers {list(own.layers)} of {own.encoder} "
                f"({own.fingerprint[:12]}), not on layers {list(layers)} of {name} ({fingerprint[:12]}). {_RETRAIN}"
            )

    def save(self, file: Path) -> None:
        tensors = vars(self.probes) | {f"language.{name}": weights for name, weights in self.calibrations.items()}
        contiguous = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
        file.write_bytes(save(contiguous, {"provenance": msgspec.json.encode(self.provenance).decode()}))

    @classmethod
    def load(cls, file: Path) -> Self:
        try:
            with safe_open(file, "numpy") as stored:
                described = (stored.metadata() or {})["provenance"]
                tensors = {name: stored.get_tensor(name) for name in sorted(stored.keys())}
            if (found := msgspec.json.decode(described, type=_Format).format) != FORMAT:
                raise SetupError(f"{file} has format {found}, and this version reads format {FORMAT}. {_RETRAIN}")
            languages = [name for name in tensors if name.startswith("language.")]
            calibrations = {name.removeprefix("language."): tensors.pop(name) for name in languages}
            return cls(msgspec.json.decode(described, type=Provenance), Probes(**tensors), calibrations)
        except (OSError, SafetensorError, KeyError, TypeError, msgspec.DecodeError) as error:
            raise SetupError(f"{file} is not a concreteness head ({error}). {_RETRAIN}") from error


def to_scale(logits: Numbers) -> Numbers:
    scores: Numbers = LOWEST + (HIGHEST - LOWEST) * (1 + np.tanh(logits / 2)) / 2
    return scores


def _nearness(context: WordContext) -> Numbers:
    """Weigh each target's neighbours by the inverse of their distance. A word with none stands in for them."""
    distances = np.abs(np.subtract.outer(context.targets, context.words))
    weights = (distances > 0) / distances.clip(min=1) if len(context.words) > 1 else np.ones((1, 1))
    nearness: Numbers = weights / weights.sum(axis=1, keepdims=True)
    return nearness
