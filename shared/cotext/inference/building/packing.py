"""Rewrite a fused BERT classifier so that it does no work for padding, and finishes only its first token.

Between the layers, the real tokens of all rows lie in one matrix. They are spread into padded rows only for attention
itself, which is a fiftieth of the work. The graph's inputs and outputs stay as they were.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from cotext.api.errors import SetupError


def pack_classifier(graph: GraphProto, hidden_size: int) -> None:
    attentions = [node for node in graph.node if node.op_type == "Attention"]
    if not attentions:
        raise SetupError("The model's attention could not be fused. Use a BERT for next-sentence prediction.")
    constants = {"flat": [-1], "rows": [-1, hidden_size], "zeros": [0], "ones": [1], "zero": 0, "one": 1}
    graph.initializer.extend(numpy_helper.from_array(np.array(value), name) for name, value in constants.items())

    embedded, last_input = attentions[0].input[0], attentions[-1].input[0]
    last_output = attentions[-1].output[0]
    nodes = [*_places(), *_packed(embedded, "packed_embeddings")]
    for node in graph.node:
        node.input[:] = ["packed_embeddings" if name == embedded else name for name in node.input]
        if node.op_type == "Attention":
            nodes += _attention(node, is_last=node.output[0] == last_output)
        elif node.op_type == "SkipLayerNormalization":
            nodes += _normalization(node, last_input)
        else:
            nodes.append(node)
    rewritten = [NodeProto.FromString(node.SerializeToString()) for node in nodes]
    del graph.node[:], graph.value_info[:]
    graph.node.extend(rewritten)


def _node(operator: str, inputs: list[str], *outputs: str, **attributes: Any) -> NodeProto:
    return helper.make_node(operator, inputs, outputs, **attributes)


def _places() -> Iterator[NodeProto]:
    """`real` lists the real tokens of the padded rows, and `spread` tells where each row's tokens lie among them."""
    yield _node("Cast", ["attention_mask"], "key_mask", to=TensorProto.INT32)
    yield _node("Reshape", ["key_mask", "flat"], "flat_mask")
    yield _node("NonZero", ["flat_mask"], "real_in_a_row")
    yield _node("Reshape", ["real_in_a_row", "flat"], "real")
    yield _node("Cast", ["flat_mask"], "ticks", to=TensorProto.INT64)
    yield _node("CumSum", ["ticks", "zero"], "counted")
    yield _node("Sub", ["counted", "one"], "flat_spread")
    yield _node("Shape", ["key_mask"], "padded_shape")
    yield _node("Reshape", ["flat_spread", "padded_shape"], "spread")
    yield _node("Slice", ["spread", "zeros", "ones", "ones"], "firsts")


def _packed(padded: str, output: str) -> Iterator[NodeProto]:
    yield _node("Reshape", [padded, "rows"], f"{output}_rows")
    yield _node("Gather", [f"{output}_rows", "real"], output)


def _attention(fused: NodeProto, is_last: bool) -> Iterator[NodeProto]:
    (tokens, weights, bias, *_), output = fused.input, fused.output[0]
    heads = next(attribute.i for attribute in fused.attribute if attribute.name == "num_heads")
    parts = [f"{output}_{part}" for part in ("query", "key", "value")]
    yield _node("MatMul", [tokens, weights], f"{output}_projected")
    yield _node("Gather", [f"{output}_projected", "spread"], f"{output}_spread")
    yield _node("Split", [f"{output}_spread"], *parts, axis=2, num_outputs=3)
    yield _node(
        "MultiHeadAttention", [*parts, bias, "key_mask"], f"{output}_padded", domain="com.microsoft", num_heads=heads
    )
    if is_last:
        yield _node("Slice", [f"{output}_padded", "zeros", "ones", "ones"], output)
        yield _node("Gather", [tokens, "firsts"], "first_tokens")
    else:
        yield from _packed(f"{output}_padded", output)


def _normalization(fused: NodeProto, last_input: str) -> Iterator[NodeProto]:
    """On a CPU, the plain operators are faster than the fused one."""
    one, other, scale, shift, *bias = ("first_tokens" if name == last_input else name for name in fused.input)
    total, output = one, fused.output[0]
    for step, term in enumerate([*bias, other]):
        yield _node("Add", [total, term], total := f"{output}_sum_{step}")
    epsilon = next(attribute.f for attribute in fused.attribute if attribute.name == "epsilon")
    yield _node("LayerNormalization", [total, scale, shift], output, epsilon=epsilon)
