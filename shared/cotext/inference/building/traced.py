"""The export of a model of any other shape than BERT's: optimum traces it. It stays in fp32."""

import functools
from pathlib import Path
from typing import Any

import torch
import transformers
from onnxruntime.transformers.optimizer import optimize_model
from optimum.exporters.onnx import onnx_export_from_model

from cotext.inference.store import ModelSpec


def trace(model: Any, spec: ModelSpec, graph: Path, work: Path) -> None:
    # optimum has no task for next-sentence prediction, whose graph is a classifier's.
    task = "text-classification" if spec.task == "next_sentence" else "feature-extraction"
    traced = _averaging(model, spec.layers) if spec.layers else model
    onnx_export_from_model(traced, work, task=task, opset=18, do_validation=False)
    fused = optimize_model(str(work / "model.onnx"), model_type="bert", opt_level=0)
    fused.save_model_to_file(str(graph), use_external_data_format=True)


def _averaging(model: Any, layers: tuple[int, ...]) -> Any:
    """Make the model answer with the mean of `layers` in the place of its last layer."""
    forward = model.forward

    def averaged(input_ids: Any, attention_mask: Any, token_type_ids: Any = None) -> Any:
        sentences = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        states = forward(input_ids, attention_mask, **sentences, output_hidden_states=True).hidden_states
        mean = functools.reduce(torch.add, (states[layer] for layer in layers)) / len(layers)
        return transformers.modeling_outputs.BaseModelOutput(last_hidden_state=mean)

    model.forward = averaged
    return model
