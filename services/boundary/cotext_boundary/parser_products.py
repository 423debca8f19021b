"""spaCy's matrix products on ONNX Runtime, which is several times as fast as its own BLIS.

NumPy's BLAS is as fast, but its last bits depend on the number of rows, and so a parse would on its batch.
"""

from pathlib import Path

import numpy as np
import onnxruntime
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import NumpyOps

from cotext.inference.rows import Floats
from cotext.inference.session import PRODUCT, graph_path, session_options


class _MaxoutOps(NumpyOps):  # type: ignore[misc]
    def __init__(self, folder: Path) -> None:
        super().__init__()
        graph = str(graph_path(folder, PRODUCT))
        self._session = onnxruntime.InferenceSession(graph, session_options(1), ["CPUExecutionProvider"])

    def gemm(self, x: Floats, y: Floats, out: None = None, trans1: bool = False, trans2: bool = False) -> Floats:
        assert (out, trans1, trans2) == (None, False, True)
        rows = np.repeat(x, 2, axis=0) if len(x) == 1 else x  # A single row would be summed in another order.
        product: Floats = self._session.run(None, {"rows": rows, "columns": y})[0][: len(x)]
        return product


def use_onnx_runtime(nlp: Language, folder: Path) -> None:
    """Maxout layers do nine tenths of a pipeline's arithmetic."""
    ops = _MaxoutOps(folder)
    for _, pipe in nlp.pipeline:
        for layer in pipe.model.walk() if isinstance(pipe, TrainablePipe) else ():
            if layer.name == "maxout":
                layer.ops = ops
