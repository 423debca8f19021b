"""One ONNX Runtime session: rows of token ids in, the graph's output out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from cotext.api.errors import SetupError

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"

Floats = NDArray[np.float32]

_CUDA = "CUDAExecutionProvider"
_NO_CUDA = "COTEXT_DEVICE=cuda, but {}. Install the gpu extra on a node with an NVIDIA driver, or set it to cpu."


@dataclass(frozen=True, slots=True)
class Tokens:
    """One row of a batch. Its last `second_length` tokens belong to the second sentence of a pair."""

    ids: NDArray[np.integer[Any]]
    second_length: int = 0

    def __len__(self) -> int:
        return len(self.ids)


class Session:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        options = onnxruntime.SessionOptions()
        # A batch runs in its caller's thread, and the batcher runs one on each core. That is a fifth faster than
        # splitting a batch over the cores, and leaves no pool of threads that spin while they wait.
        options.intra_op_num_threads = 1
        # A plan of memory for each shape would pile up, since nearly every batch has its own.
        options.enable_mem_pattern = False
        options.log_severity_level = 4  # Its errors are raised as well, and may quote token ids.

        if device == "cuda" and _CUDA not in onnxruntime.get_available_providers():
            raise SetupError(_NO_CUDA.format("this ONNX Runtime was built without CUDA"))
        # TF32 would round fp32 products to 10 bits, and answers would no longer match the CPU's.
        providers = [(_CUDA, {"use_tf32": 0})] if device == "cuda" else ["CPUExecutionProvider"]
        self._session = onnxruntime.InferenceSession(str(folder / GRAPH), options, providers=providers)
        self._session.disable_fallback()
        if device == "cuda" and _CUDA not in self._session.get_providers():
            raise SetupError(_NO_CUDA.format("CUDA did not start, and the model would run on the CPU"))
        self._input_types = {
            node.name: np.int32 if node.type == "tensor(int32)" else np.int64 for node in self._session.get_inputs()
        }

    def run(self, rows: Sequence[Tokens]) -> Floats:
        ids, mask, sentence = np.zeros((3, len(rows), max(map(len, rows))), np.int64)
        for index, row in enumerate(rows):
            ids[index, : len(row)] = row.ids
            mask[index, : len(row)] = 1
            sentence[index, len(row) - row.second_length : len(row)] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": sentence}
        feed = {name: inputs[name].astype(kind, copy=False) for name, kind in self._input_types.items()}
        output: Floats = self._session.run(None, feed)[0]
        return output
