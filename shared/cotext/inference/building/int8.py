"""A BERT whose matrix products run in 8 bits.

Each token gets a scale of its own: a shared one would let a batch's other rows change this answer. Rounding also
magnifies the last bit of any sum, so every step is one that gives a row the same bits in any batch.
"""

import numpy as np
from onnx import TensorProto

from cotext.inference.building.bert import Linear
from cotext.inference.building.packed import PackedBert
from cotext.inference.rows import Floats

_TINY = 1e-12
_MIDDLE = 128  # Bytes are unsigned, since ONNX Runtime's kernels for signed ones are ten times slower.
# GELU gives nothing below -0.17, so nearly all of a byte can go to the positive side.
_GELU_LOWEST, _GELU_ZERO = 0.17, 16
_LOUD = 5  # Times the peak of an ordinary token.


class Int8Bert(PackedBert):
    def word_vectors(self) -> str:
        g, words = self.graph, self.graph.input("words")
        steps = np.abs(self.bert.words).max(axis=1, keepdims=True) / 127 + _TINY
        table = self.weight("word table", np.rint(self.bert.words / steps).astype(np.int8))
        rounded = g("Cast", g("Gather", table, words), to=TensorProto.FLOAT)
        return g("Mul", rounded, g("Gather", self.weight("word steps", steps), words))

    def attention(self, projected: str, bias: str) -> str:
        """Attend within each row alone, since padding could change the order of a sum."""
        g, body = self.graph, self.graph.inner()
        row = body.input(body.name("row"), TensorProto.FLOAT, rank=3)
        parts = body.several(3, "Split", row, axis=2, num_outputs=3)
        attended = body("MultiHeadAttention", *parts, bias, num_heads=self.bert.heads)
        rows = g("SplitToSequence", g("Unsqueeze", projected, g.constant([0])), g.input("lengths"), axis=1)
        joined = g("ConcatFromSequence", g("SequenceMap", rows, body=body.finish(attended)), axis=1)
        return g("Squeeze", joined, g.constant([0]))

    def product(self, linear: Linear, tokens: str) -> tuple[str, str]:
        """A few of BERT's channels dwarf the rest. Centre them, and share their size with the weights (SmoothQuant)."""
        g, centre = self.graph, linear.seen.mean(axis=0)
        spread = np.square(np.square(linear.seen - centre)).mean(axis=0) ** 0.25
        spread = np.maximum(spread, np.median(spread) / 10 + _TINY)
        smoothing = np.sqrt(spread / (np.abs(linear.weights).max(axis=1) + _TINY))
        centred = g("Sub", tokens, self.weight(f"{linear.name} centre", centre))
        smooth = g("Mul", centred, self.weight(f"{linear.name} smoothing", 1 / smoothing))
        steps = g("Max", self._share_of_peak(g("Abs", smooth), _MIDDLE - 1), g.constant(_TINY, np.float32))
        product, _ = self._rounded_product(linear.name, smooth, steps, _MIDDLE, linear.weights * smoothing[:, None])
        return product, self.weight(f"{linear.name} bias", linear.bias + centre @ linear.weights)

    def product_after_gelu(self, linear: Linear, tokens: str) -> tuple[str, str]:
        """In some layers a few neurons would drown a token's others, and stay in fp32. Smoothing measured worse."""
        g, name = self.graph, linear.name
        is_loud = linear.seen.max(axis=0) > _LOUD * max(1, np.median(linear.seen.max(axis=1)))
        mask = (~is_loud).astype(np.float32)
        quiet = g("Mul", tokens, self.weight(f"{name} mask", mask)) if is_loud.any() else tokens
        least = g.constant(_GELU_LOWEST / _GELU_ZERO, np.float32)
        steps = g("Max", self._share_of_peak(quiet, 255 - _GELU_ZERO), least)
        product, lost = self._rounded_product(name, quiet, steps, _GELU_ZERO, linear.weights * mask[:, None])
        if is_loud.any():
            loud = g("Gather", tokens, g.constant(np.flatnonzero(is_loud)), axis=1)
            product = g("Add", product, g("MatMul", loud, self.weight(f"{name} loud", linear.weights[is_loud])))
        return product, self.weight(f"{name} bias", linear.bias + linear.seen.mean(axis=0) @ lost)

    def _share_of_peak(self, tokens: str, parts: int) -> str:
        g = self.graph
        return g("Div", g("ReduceMax", tokens, g.constant([1]), keepdims=0), g.constant(parts, np.float32))

    def _rounded_product(self, name: str, tokens: str, steps: str, zero: int, weights: Floats) -> tuple[str, Floats]:
        """Give the product, and what rounding took from the weights."""
        g, weight_steps = self.graph, column_steps(weights)
        rounded = np.rint(weights / weight_steps)
        zero_point = g.constant(zero, np.uint8)
        product = g(
            "MatMulIntegerToFloat",
            g("QuantizeLinear", tokens, steps, g("Expand", zero_point, g("Shape", steps)), axis=0),
            self.weight(f"{name} weights", rounded.astype(np.int8)),
            g.constant(1, np.float32),  # Given the steps here, the operator would round a lone token differently.
            self.weight(f"{name} steps", weight_steps),
            zero_point,
        )
        return g("Mul", product, g("Unsqueeze", steps, g.constant([1]))), weights - rounded * weight_steps


def column_steps(weights: Floats) -> Floats:
    """Give each column the finest step at which no CPU's sums overflow.

    Without VNNI, a CPU adds each two neighbouring products in 16 bits. 255 × 128 fits there, so two neighbours of one
    sign may come to 128, rounding included. That keeps about 7.5 bits where the usual remedy keeps 7.
    """
    pairs = np.pad(weights, [(0, len(weights) % 2), (0, 0)]).reshape(-1, 2, weights.shape[1])
    reach = np.maximum(pairs.clip(min=0).sum(axis=1), -pairs.clip(max=0).sum(axis=1))
    steps: Floats = reach.max(axis=0) / 127 + _TINY
    return steps
