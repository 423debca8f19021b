"""Write an ONNX graph node by node, with its weights in a file of their own."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

_OPSETS = {"": 18, "com.microsoft": 1}
_CONTRIBUTED = {"BiasGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
_ALIGNMENT = 4096


class WeightFile:
    """ONNX Runtime maps such a file, so the rows of an embedding table that no text uses cost no memory."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def append(self, name: str, array: NDArray[Any]) -> TensorProto:
        with self._path.open("ab") as file:
            file.write(bytes(-file.tell() % _ALIGNMENT))
            place = {"location": self._path.name, "offset": file.tell(), "length": array.nbytes}
            file.write(np.ascontiguousarray(array).data)
        return TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in place.items()],
        )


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
        return self.tensor(numpy_helper.from_array(np.array(value, kind), self.name("constant")))

    def tensor(self, tensor: TensorProto) -> str:
        self._tensors.append(tensor)
        return tensor.name

    def subgraph(self) -> "Graph":
        """Start the body of a loop."""
        return Graph(self._numbers)

    def finish(self, output: str) -> GraphProto:
        described = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        return helper.make_graph(self._nodes, self.name("graph"), list(self._inputs.values()), described, self._tensors)

    def save(self, output: str, path: Path) -> None:
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        onnx.save(helper.make_model(self.finish(output), opset_imports=opsets, ir_version=8), path)
