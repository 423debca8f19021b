"""ONNX Runtime's optimiser fuses the exported graph's attention, layer norms and GELU, and converts it to fp16."""

from pathlib import Path

import onnx
from onnx.external_data_helper import uses_external_data
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.onnx_model_bert import BertOnnxModel
from onnxruntime.transformers.optimizer import optimize_model

_MATRIX_BYTES = 2**15
"""Smaller tensors stay in the graph, where `write_fp16` reads the biases that it fuses."""


def write_fp32(exported: Path, path: Path) -> None:
    """sdpa attention is recognised after shape inference or after level 1. The first would double the peak memory."""
    options = FusionOptions("bert")
    options.enable_shape_inference = False
    options.enable_skip_layer_norm = False  # On a CPU, Add and LayerNormalization are faster. GPUs get it below.
    fused = optimize_model(str(exported), model_type="bert", optimization_options=options, opt_level=1)
    fused.save_model_to_file(str(path), use_external_data_format=True, size_threshold=_MATRIX_BYTES)


def write_fp16(fp32: Path, path: Path) -> None:
    """The graph reads the fp32 graph's weights, since a copy in fp16 would add a third to every model's size.

    The converter casts a graph's inputs, so it is given the weights as inputs. The runtime folds the casts away.
    """
    model = onnx.load(fp32, load_external_data=False)
    inputs, weights = list(model.graph.input), list(filter(uses_external_data, model.graph.initializer))
    for weight in weights:
        model.graph.initializer.remove(weight)
        model.graph.input.append(onnx.helper.make_tensor_value_info(weight.name, weight.data_type, weight.dims))
    converted = BertOnnxModel(model)
    converted.fuse_skip_layer_norm()
    converted.fuse_add_bias_skip_layer_norm()
    converted.convert_float_to_float16(keep_io_types=True)
    del converted.model.graph.input[len(inputs) :]
    converted.model.graph.initializer.extend(weights)
    converted.save_model_to_file(str(path))
