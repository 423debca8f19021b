"""One ONNX Runtime session: rows of token ids in, the graph's output for each row out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from cotext.api.errors import SetupError
from cotext.inference.rows import Floats, TokenRow, packed, padded

TOKENIZER = "tokenizer.json"
EMBEDDINGS = "int8.embeddings"
"""The graph of a next-sentence model's embeddings alone, which its student shares."""
PRODUCT = "product"
"""The graph, beside a spaCy pipeline, that multiplies its inputs `rows` and `columns`."""

_CUDA = "CUDAExecutionProvider"
# ONNX Runtime's bits for flash, memory-efficient, TensorRT's and plain attention. cuDNN's is left out: it takes 50 ms
# and 2 MB to plan for each new shape, and nearly every batch has one.
_ATTENTION_KERNELS = 1 | 2 | 4 | 16 | 32
_NO_CUDA = "COTEXT_DEVICE=cuda, but {}. Install the gpu extra on a node with an NVIDIA driver, or set it to cpu."


def graph_path(folder: Path, precision: str) -> Path:
    return folder / f"{precision}.onnx"


class Session:
    def __init__(self, folder: Path, precision: str = "fp32", device: str = "cpu", threads: int = 1) -> None:
        self.precision = precision
        providers = [_cuda()] if device == "cuda" else ["CPUExecutionProvider"]
        self._session = onnxruntime.InferenceSession(
            str(graph_path(folder, precision)), session_options(threads), providers
        )
        self._session.disable_fallback()
        if device == "cuda" and _CUDA not in self._session.get_providers():
            raise SetupError(_NO_CUDA.format("CUDA did not start, and the model would run on the CPU"))
        self._inputs = [node.name for node in self._session.get_inputs()]
        self.is_packed = "input_ids" not in self._inputs

    def run(self, rows: Sequence[TokenRow], **given: Floats) -> list[Floats]:
        """Give for each row a classifier's logits, or else one vector a token."""
        inputs = packed(rows) if self.is_packed else padded(rows)
        feed = {name: inputs[name].astype(np.int64, copy=False) for name in self._inputs if name not in given}
        output: Floats = self._session.run(None, feed | given)[0]
        if output.ndim == 3:
            return [vectors[: len(row)] for vectors, row in zip(output, rows, strict=True)]
        return list(output) if len(output) == len(rows) else np.split(output, inputs["firsts"][1:])


def session_options(threads: int) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Or idle threads would spin on after a run.
    # The graphs are fused as they are written. The runtime's further fusions are slower on a CPU.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    # A plan of memory for each shape would pile up, since nearly every batch has its own.
    options.enable_mem_pattern = False
    options.log_severity_level = 4  # Its errors are raised as well, and may quote token ids.
    return options


def _cuda() -> tuple[str, dict[str, int]]:
    if _CUDA not in onnxruntime.get_available_providers():
        raise SetupError(_NO_CUDA.format("this ONNX Runtime was built without CUDA"))
    onnxruntime.preload_dlls()  # Finds CUDA's libraries where pip put them.
    # TF32 would round fp32 products to 10 bits, and answers would no longer match the CPU's.
    return _CUDA, {"use_tf32": 0, "sdpa_kernel": _ATTENTION_KERNELS}
