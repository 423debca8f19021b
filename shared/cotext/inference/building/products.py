"""Matrix products in 8 bits.

Each token gets a scale of its own: a shared one would let a batch's other rows change this answer.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from cotext.inference.building.bert import Linear
from cotext.inference.building.graphs import Graph
from cotext.inference.rows import Floats

TINY = 1e-12
_MIDDLE = 128  # Bytes are unsigned, since ONNX Runtime's kernels for signed ones are ten times slower.
# GELU gives nothing below -0.17, so nearly all of a byte can go to the positive side.
_GELU_LOWEST, _GELU_ZERO = 0.17, 16


class Smoothing(NamedTuple):
    """A few of BERT's channels are outliers. They are centred, and some scale moves into the weights (SmoothQuant)."""

    centre: Floats
    divisor: Floats

    @classmethod
    def fit(cls, linear: Linear, centre: Floats | None = None) -> Self:
        centre = linear.inputs.mean(axis=0) if centre is None else centre
        spread = np.square(np.square(linear.inputs - centre)).mean(axis=0) ** 0.25
        spread = np.maximum(spread, np.median(spread) / 10 + TINY)
        return cls(centre, np.sqrt(spread / (np.abs(linear.weights).max(axis=1) + TINY)))

    def applied_to(self, linear: Linear) -> Linear:
        """Give the layer that makes the same outputs from smoothed inputs."""
        weights, bias = linear.weights * self.divisor[:, None], linear.bias + self.centre @ linear.weights
        return Linear(weights, bias, (linear.inputs - self.centre) / self.divisor)


@dataclass(frozen=True)
class QuantizedTokens:
    graph: Graph
    rounded: str
    steps: str
    zero_point: str

    @classmethod
    def of_centred(cls, g: Graph, tokens: str) -> Self:
        peaks = g("Max", _of_each_token(g, "ReduceMax", tokens), g("Neg", _of_each_token(g, "ReduceMin", tokens)))
        return cls._of(g, tokens, peaks, _MIDDLE, _MIDDLE - 1, TINY)

    @classmethod
    def of_gelu(cls, g: Graph, tokens: str) -> Self:
        peaks = _of_each_token(g, "ReduceMax", tokens)
        return cls._of(g, tokens, peaks, _GELU_ZERO, 255 - _GELU_ZERO, _GELU_LOWEST / _GELU_ZERO)

    @classmethod
    def _of(cls, g: Graph, tokens: str, peaks: str, zero: int, parts: int, least_step: float) -> Self:
        steps = g("Max", g("Div", peaks, g.constant(parts, np.float32)), g.constant(least_step, np.float32))
        zero_point = g.constant(zero, np.uint8)
        rounded = g("QuantizeLinear", tokens, steps, g("Expand", zero_point, g("Shape", steps)), axis=0)
        return cls(g, rounded, g("Unsqueeze", steps, g.constant([1])), zero_point)

    def times(self, weights: Floats, *, may_be_one_token: bool = False) -> str:
        """The operator scales its output in place, which is faster, but it would round a single token differently."""
        g, (rounded, weight_steps) = self.graph, round_weights(weights)
        steps = g.constant(1, np.float32) if may_be_one_token else self.steps
        matrix = g.weight(rounded.astype(np.int8))
        product = g("MatMulIntegerToFloat", self.rounded, matrix, steps, g.weight(weight_steps), self.zero_point)
        return g("Mul", product, self.steps) if may_be_one_token else product


def _of_each_token(g: Graph, reduction: str, tokens: str) -> str:
    return g(reduction, tokens, g.constant([1]), keepdims=0)


def round_weights(weights: Floats) -> tuple[Floats, Floats]:
    """Give whole numbers, and for each column its step: the finest at which no CPU's sums overflow.

    Without VNNI, a CPU adds each two neighbouring products in 16 bits. 255 × 128 fits there, so two neighbours of one
    sign may come to 128, rounding included. That keeps about 7.5 bits where the usual remedy keeps 7.
    """
    pairs = np.pad(weights, [(0, len(weights) % 2), (0, 0)]).reshape(-1, 2, weights.shape[1])
    reach = np.maximum(pairs.clip(min=0).sum(axis=1), -pairs.clip(max=0).sum(axis=1))
    steps = reach.max(axis=0) / 127 + TINY
    return np.rint(weights / steps), steps
