"""Write an ONNX graph node by node, with its weights in a file of their own."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

_OPSETS = {"": 23, "com.microsoft": 1}
_CONTRIBUTED = {"BiasGelu", "MatMulIntegerToFloat"}


class Graph:
    """Values are known by their names. `graph("Add", one, other)` adds a node, and names its output."""

    def __init__(self, numbers: Iterator[int] | None = None) -> None:
        self._numbers = numbers or count()
        self._nodes: list[NodeProto] = []
        self._inputs: dict[str, ValueInfoProto] = {}
        self._tensors: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(self, outputs: int, operator: str, *inputs: str, **attributes: Any) -> list[str]:
        names = [self.name(operator) for _ in range(outputs)]
        domain = "com.microsoft" if operator in _CONTRIBUTED else ""
        self._nodes.append(helper.make_node(operator, inputs, names, domain=domain, **attributes))
        return names

    def name(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}"

    def input(self, name: str, kind: int = TensorProto.INT64, rank: int = 1) -> str:
        self._inputs[name] = helper.make_tensor_value_info(name, kind, [None] * rank)
        return name

    def constant(self, value: Any, kind: type[np.generic] = np.int64) -> str:
        return self.weight(np.array(value, kind))

    def weight(self, array: NDArray[Any]) -> str:
        self._tensors.append(numpy_helper.from_array(array, self.name("weight")))
        return self._tensors[-1].name

    def subgraph(self) -> "Graph":
        """Start the body of a loop."""
        return Graph(self._numbers)

    def finish(self, output: str) -> GraphProto:
        described = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        return helper.make_graph(self._nodes, self.name("graph"), list(self._inputs.values()), described, self._tensors)

    def save(self, output: str, path: Path, *, as_one_file: bool = False) -> None:
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        model = helper.make_model(self.finish(output), opset_imports=opsets, ir_version=11)
        # ONNX Runtime maps a file of weights, so the rows of an embedding table that no text uses cost no memory.
        onnx.save(model, path, save_as_external_data=not as_one_file, location=f"{path.stem}.weights")
