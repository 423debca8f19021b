"""A BERT for CPUs: its matrix products run in 8 bits, and the tokens of all rows lie in one matrix with no padding.

Rounding magnifies the last bit of any sum, so every step is one that gives a row the same bits in any batch. Passes
over the tokens take a third of the time, so biases and smoothing are folded into steps that run anyway.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from cotext.inference.building.bert import Calibration
from cotext.inference.building.graphs import Graph
from cotext.inference.building.products import TINY, QuantizedTokens, Smoothing, round_weights
from cotext.inference.rows import Floats, TokenRow

_OUTLIER = 5  # Times the peak of an ordinary token.


@dataclass(frozen=True)
class _States:
    """Hidden states before their layer norm. Each reader gets its own, with the scale and the shift that it needs."""

    graph: Graph
    sums: str
    norm: Any = None

    def read(self, scale: Floats | float = 1, shift: Floats | float = 0) -> str:
        g = self.graph
        if self.norm is None:
            return g("Add", g("Mul", self.sums, g.constant(scale, np.float32)), g.constant(shift, np.float32))
        weight, bias = self.norm.weight.numpy() * scale, self.norm.bias.numpy() * scale + shift
        return g("LayerNormalization", self.sums, g.weight(weight), g.weight(bias), epsilon=self.norm.eps)

    def quantized(self, smoothing: Smoothing) -> QuantizedTokens:
        smooth = self.read(np.reciprocal(smoothing.divisor), -smoothing.centre / smoothing.divisor)
        return QuantizedTokens.of_centred(self.graph, smooth)

    def plus(self, product: str, bias: Floats, norm: Any) -> "_States":
        # On a CPU, the plain operators are faster than SkipLayerNormalization.
        return _States(self.graph, self.graph("Add", product, self.read(shift=bias)), norm)

    def firsts(self) -> "_States":
        return replace(self, sums=self.graph("Gather", self.sums, self.graph.input("firsts")))


class Int8Writer:
    def __init__(self, model: Any, samples: Sequence[TokenRow]) -> None:
        self._model, self._graph = model, Graph()
        self._linear = Calibration(model, samples).linear

    def write(self, path: Path, averaged: tuple[int, ...]) -> None:
        """The graph gives a classifier's logits for each row, or else the mean of the `averaged` layers by token."""
        self._graph.save(self._output(_embeddings(self._graph, self._model), averaged), path)

    def write_without_embeddings(self, path: Path) -> None:
        """One file, whose input `embedded` is the output of the graph that `write_embeddings` writes."""
        embedded = _States(self._graph, self._graph.input("embedded", TensorProto.FLOAT, rank=2))
        self._graph.save(self._output(embedded), path, as_one_file=True)

    def _output(self, embedded: _States, averaged: tuple[int, ...] = ()) -> str:
        g, base = self._graph, self._model.base_model
        is_classifier = self._model is not base
        states = [embedded]
        for layer in base.encoder.layer:
            firsts_only = is_classifier and layer is base.encoder.layer[-1]  # A classifier reads no other token.
            attended = self._attention(layer.attention, states[-1], firsts_only)
            states.append(self._feed_forward(layer, attended, firsts_only))
        if is_classifier:
            pooled = g("Tanh", self._fp32_linear(base.pooler.dense, states[-1].read()))
            return self._fp32_linear(self._model.cls.seq_relationship, pooled)
        chosen = [states[index] for index in averaged or [-1]]
        return g("Sum", *(each.read(1 / len(chosen)) for each in chosen))

    def _attention(self, module: Any, states: _States, firsts_only: bool) -> _States:
        """A token's attention sums to one. So the keys' bias changes nothing, and the values' passes through."""
        heads = module.self.query, module.self.key, module.self.value
        smoothing = Smoothing.fit(self._linear(*heads))
        query, key, value = (smoothing.applied_to(self._linear(each)) for each in heads)
        output_smoothing = Smoothing.fit(self._linear(module.output.dense), centre=value.bias)
        output = output_smoothing.applied_to(self._linear(module.output.dense))

        tokens = asking = states.quantized(smoothing)
        if firsts_only:
            states = states.firsts()
            asking = states.quantized(smoothing)
        queries = self._rows(asking.times(query.weights, may_be_one_token=firsts_only), firsts_only)
        keys, values = (self._rows(tokens.times(w)) for w in (key.weights, value.weights / output_smoothing.divisor))
        attended = self._attend(queries, keys, values, query.bias, module.self.num_attention_heads)
        product = QuantizedTokens.of_centred(self._graph, attended).times(output.weights, may_be_one_token=firsts_only)
        return states.plus(product, output.bias, module.output.LayerNorm)

    def _rows(self, tokens: str, firsts_only: bool = False) -> str:
        g = self._graph
        lengths = [] if firsts_only else [g.input("lengths")]
        return g("SplitToSequence", g("Unsqueeze", tokens, g.constant([0])), *lengths, axis=1)

    def _attend(self, queries: str, keys: str, values: str, query_bias: Floats, heads: int) -> str:
        """Attend within each row alone, since padding could change the order of a sum."""
        g, body = self._graph, self._graph.subgraph()
        query, key, value = (body.input(body.name("row"), TensorProto.FLOAT, rank=3) for _ in range(3))
        query = body("Add", query, g.weight(query_bias))
        attended = body("Attention", query, key, value, q_num_heads=heads, kv_num_heads=heads)
        rows = g("SequenceMap", queries, keys, values, body=body.finish(attended))
        return g("Squeeze", g("ConcatFromSequence", rows, axis=1), g.constant([0]))

    def _feed_forward(self, layer: Any, states: _States, firsts_only: bool) -> _States:
        """Outlier neurons go on in fp32, or they would set a token's scale. Smoothing them measured worse."""
        g, smoothing = self._graph, Smoothing.fit(self._linear(layer.intermediate.dense))
        inner, outer = smoothing.applied_to(self._linear(layer.intermediate.dense)), self._linear(layer.output.dense)
        tokens = states.quantized(smoothing)

        def activated(neurons: NDArray[np.bool_]) -> str:
            product = tokens.times(inner.weights[:, neurons], may_be_one_token=firsts_only)
            return g("BiasGelu", product, g.weight(inner.bias[neurons]))

        is_ordinary = outer.inputs.max(axis=0) <= _OUTLIER * max(1, np.median(outer.inputs.max(axis=1)))
        weights = outer.weights[is_ordinary]
        product = QuantizedTokens.of_gelu(g, activated(is_ordinary)).times(weights, may_be_one_token=firsts_only)
        if not is_ordinary.all():
            product = g("Add", product, g("MatMul", activated(~is_ordinary), g.weight(outer.weights[~is_ordinary])))
        mean_error = outer.inputs.mean(axis=0)[is_ordinary] @ (weights - np.multiply(*round_weights(weights)))
        return states.plus(product, outer.bias + mean_error, layer.output.LayerNorm)

    def _fp32_linear(self, module: Any, tokens: str) -> str:
        g = self._graph
        return g("Add", g("MatMul", tokens, g.weight(module.weight.numpy().T)), g.weight(module.bias.numpy()))


def write_embeddings(model: Any, path: Path) -> None:
    graph = Graph()
    graph.save(_embeddings(graph, model).read(), path)


def _embeddings(g: Graph, model: Any) -> _States:
    tables = model.base_model.embeddings
    word_table = tables.word_embeddings.weight.numpy()

    def look_up(table: NDArray[Any], ids: str) -> str:
        return g("Gather", g.weight(table), g.input(ids))

    first_position = getattr(tables, "padding_idx", -1) + 1  # RoBERTa counts from its padding token on.
    positions = look_up(tables.position_embeddings.weight.numpy()[first_position:], "positions")
    token_types = look_up(tables.token_type_embeddings.weight.numpy(), "sentences")
    steps = np.abs(word_table).max(axis=1, keepdims=True) / 127 + TINY
    rounded = look_up(np.rint(word_table / steps).astype(np.int8), "words")
    words = g("Mul", g("Cast", rounded, to=TensorProto.FLOAT), look_up(steps, "words"))
    return _States(g, g("Add", g("Add", words, token_types), positions), tables.LayerNorm)
