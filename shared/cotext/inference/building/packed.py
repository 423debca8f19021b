"""A BERT as a graph that does no work for padding: the tokens of all rows lie in one matrix."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from cotext.inference.building.bert import Bert, Layer, Linear, Norm
from cotext.inference.building.graphs import Graph, WeightFile


class PackedBert:
    """Writes the fp32 graph. The other precisions override the parts in which they differ."""

    def __init__(self, bert: Bert, weights: WeightFile) -> None:
        self.bert, self.file, self.graph = bert, weights, Graph()

    def write(self, path: Path, averaged: tuple[int, ...]) -> None:
        """The graph gives a classifier's logits for each row, or else the mean of the `averaged` layers by token."""
        bert, g = self.bert, self.graph
        states = [self.embeddings()]
        for layer in bert.layers:
            states.append(self.layer(layer, states[-1], bool(bert.classifier) and layer is bert.layers[-1]))
        if bert.classifier:
            pooler, head = bert.classifier
            pooled = g("Tanh", g("Add", *PackedBert.product(self, pooler, states[-1])))
            output = self.in_fp32(g("Add", *PackedBert.product(self, head, pooled)))
        else:
            chosen = [self.in_fp32(states[index]) for index in averaged or [-1]]
            output = g("Mul", g("Sum", *chosen), g.constant(1 / len(chosen), np.float32))
        g.save(output, path)

    def embeddings(self) -> str:
        bert, g = self.bert, self.graph
        positions = g("Gather", self.weight("position table", bert.positions), g.input("positions"))
        sentences = g("Gather", self.weight("sentence table", bert.sentences), g.input("sentences"))
        return self.normalised(bert.norm, g("Add", g("Add", self.word_vectors(), sentences), positions))

    def word_vectors(self) -> str:
        return self.graph("Gather", self.weight("word table", self.bert.words), self.graph.input("words"))

    def layer(self, layer: Layer, tokens: str, firsts_only: bool) -> str:
        g = self.graph
        attended = self.attention(*self.product(layer.query_key_value, tokens))
        if firsts_only:  # A classifier reads no other token.
            tokens, attended = (g("Gather", each, g.input("firsts")) for each in (tokens, attended))
        tokens = self.residual(layer.attended_norm, tokens, *self.product(layer.attended, attended))
        wide = g("BiasGelu", *self.product(layer.widen, tokens))
        return self.residual(layer.norm, tokens, *self.product_after_gelu(layer.narrow, wide))

    def attention(self, projected: str, bias: str) -> str:
        """Spread the tokens into padded rows for attention alone, which is a fiftieth of the work."""
        g = self.graph
        parts = g.several(3, "Split", g("Gather", projected, g.input("spread", rank=2)), axis=2, num_outputs=3)
        lengths = g("Cast", g.input("lengths"), to=TensorProto.INT32)
        rows = g("MultiHeadAttention", *parts, bias, lengths, num_heads=self.bert.heads)
        return g("Gather", g("Reshape", rows, g.constant([-1, self.bert.words.shape[1]])), g.input("real"))

    def product(self, linear: Linear, tokens: str) -> tuple[str, str]:
        """Give the product and the bias apart, since the next operator adds the bias for less."""
        weights = self.weight(f"{linear.name} weights", linear.weights)
        return self.graph("MatMul", tokens, weights), self.weight(f"{linear.name} bias", linear.bias)

    def product_after_gelu(self, linear: Linear, tokens: str) -> tuple[str, str]:
        return self.product(linear, tokens)

    def residual(self, norm: Norm, tokens: str, product: str, bias: str) -> str:
        # On a CPU, the plain operators are faster than SkipLayerNormalization.
        return self.normalised(norm, self.graph("Add", self.graph("Add", product, bias), tokens))

    def normalised(self, norm: Norm, tokens: str) -> str:
        scale, shift = self.weight(f"{norm.name} scale", norm.scale), self.weight(f"{norm.name} shift", norm.shift)
        return self.graph("LayerNormalization", tokens, scale, shift, epsilon=norm.epsilon)

    def weight(self, name: str, array: NDArray[Any]) -> str:
        return self.graph.tensor(self.file.tensor(name, array))

    def in_fp32(self, value: str) -> str:
        return value


class HalfBert(PackedBert):
    """For GPUs. It has no weights of its own: the runtime rounds the fp32 ones as it loads them."""

    def weight(self, name: str, array: NDArray[Any]) -> str:
        return self.graph("Cast", super().weight(name, array), to=TensorProto.FLOAT16)

    def in_fp32(self, value: str) -> str:
        return self.graph("Cast", value, to=TensorProto.FLOAT)
