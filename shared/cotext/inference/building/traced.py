"""optimum traces a model of any architecture into an ONNX graph."""

import functools
from pathlib import Path
from typing import Any

import torch
import transformers
from optimum.exporters.onnx import onnx_export_from_model

from cotext.inference.building.bert import is_bert
from cotext.inference.store import ModelSpec


def export_graph(model: Any, spec: ModelSpec, folder: Path) -> Path:
    """Give the unfused graph. `model` is changed, so that it computes only what `spec` asks for."""
    if spec.layers:
        _average_layers(model, spec.layers)
    if spec.task == "next_sentence" and is_bert(model):
        # The classifier reads the first token alone, so the last layer need not finish the others.
        model.base_model.encoder.layer[-1].attention.register_forward_hook(lambda _, __, output: (output[0][:, :1],))
    # optimum has no task for next-sentence prediction, whose graph is a classifier's.
    task = "text-classification" if spec.task == "next_sentence" else "feature-extraction"
    onnx_export_from_model(model, folder, task=task, opset=18, do_validation=False)
    return folder / "model.onnx"


def _average_layers(model: Any, layers: tuple[int, ...]) -> None:
    """Make the model answer with the mean of `layers` in the place of its last layer."""
    forward = model.forward

    def averaged(input_ids: Any, attention_mask: Any, token_type_ids: Any = None) -> Any:
        sentences = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        states = forward(input_ids, attention_mask, **sentences, output_hidden_states=True).hidden_states
        mean = functools.reduce(torch.add, (states[layer] for layer in layers)) / len(layers)
        return transformers.modeling_outputs.BaseModelOutput(last_hidden_state=mean)

    model.forward = averaged
