"""A next-sentence model as an informed operator would export it. Each export is made once, and kept in the environment.

python exports.py MODEL < PAIRS     The pairs, as JSON, calibrate OpenVINO's int8.
"""

import json
import os
import sys
from pathlib import Path

# These libraries report to their makers by default.
os.environ |= {"OPENVINO_TELEMETRY_OPTOUT": "1", "NNCF_CI": "1", "ORT_DISABLE_TELEMETRY": "1"}


def folder_of(model):
    return Path(sys.prefix, "exports", Path(model).name)


def export(model, folder):
    """optimum has no task for it, but a classifier with two labels has the same layers."""
    import transformers
    from optimum.onnxruntime import ORTModelForSequenceClassification

    classifier = transformers.AutoModelForSequenceClassification.from_pretrained(model, num_labels=2)
    classifier.classifier = transformers.AutoModelForNextSentencePrediction.from_pretrained(model).cls.seq_relationship
    classifier.save_pretrained(folder / "torch")
    ORTModelForSequenceClassification.from_pretrained(folder / "torch", export=True).save_pretrained(folder)


def quantize_for_onnx_runtime(folder):
    """Weights of seven bits are as fast as those of eight, and do not overflow on a CPU without VNNI."""
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic
    from optimum.onnxruntime import AutoOptimizationConfig, ORTOptimizer

    ORTOptimizer.from_pretrained(folder, ["model.onnx"]).optimize(AutoOptimizationConfig.O2(), folder)
    quantize_dynamic(
        folder / "model_optimized.onnx",
        folder / "int8.onnx",
        ["MatMul", "Attention"],
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )


def quantize_for_openvino(folder, samples):
    import nncf
    import openvino

    graph = openvino.convert_model(folder / "model.onnx")
    openvino.save_model(graph, folder / "fp32.xml", compress_to_fp16=False)
    quantized = nncf.quantize(graph, nncf.Dataset(samples), model_type=nncf.ModelType.TRANSFORMER)
    openvino.save_model(quantized, folder / "int8.xml")


def main(model):
    import transformers

    if not ((folder := folder_of(model)) / "int8.xml").exists():
        tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        export(model, folder)
        quantize_for_onnx_runtime(folder)
        quantize_for_openvino(folder, [dict(tokenizer(*pair, return_tensors="np")) for pair in json.load(sys.stdin)])


if __name__ == "__main__":
    main(*sys.argv[1:])
