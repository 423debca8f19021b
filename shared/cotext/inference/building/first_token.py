"""A classifier reads only its first token, so the last layer need not finish the others."""

import numpy as np
from onnx import GraphProto, helper, numpy_helper

_BOUNDS = {"first_token_start": 0, "first_token_end": 1, "first_token_axis": 1}


def keep_first_token(graph: GraphProto) -> None:
    """Drop the other tokens after the last attention, and from the residual beside it. An unfused graph stays."""
    attentions = [node for node in graph.node if node.op_type == "Attention"]
    if not attentions:
        return
    last = attentions[-1]
    graph.initializer.extend(numpy_helper.from_array(np.array([value]), name) for name, value in _BOUNDS.items())
    wide = [last.input[0], last.output[0]]
    for node in graph.node:
        for position, name in enumerate(node.input):
            if name in wide and node is not last:
                node.input[position] = f"{name}_first"
    graph.node.extend(helper.make_node("Slice", [name, *_BOUNDS], [f"{name}_first"]) for name in wide)
    del graph.value_info[:]  # The shapes noted there no longer hold.
