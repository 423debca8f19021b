"""Exports real models, of a size that takes a second or two."""

from collections import Counter

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
import transformers
from onnxruntime.transformers.optimizer import optimize_model

from cotext.inference.building.publish import build
from cotext.inference.building.traced import export_graph
from cotext.inference.rows import TokenRow
from cotext.inference.session import Session, graph_path
from cotext.inference.store import ModelSpec, ModelStore
from cotext.settings import Settings

SIZES = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64, "num_hidden_layers": 3}
MODELS = {
    "bert": (transformers.BertConfig(**SIZES), "vectors", (0, 1, 3)),
    "next sentence": (transformers.BertConfig(**SIZES), "next_sentence", ()),
    "roberta": (transformers.RobertaConfig(**SIZES, type_vocab_size=1, vocab_size=30522), "vectors", ()),
    "distilbert": (transformers.DistilBertConfig(dim=32, n_heads=2, hidden_dim=64, n_layers=3), "vectors", (2, 3)),
    "mpnet": (transformers.MPNetConfig(**SIZES), "vectors", ()),
}
ROWS = [TokenRow(np.array(ids)) for ids in ([101, 2023, 2003, 1037, 3231, 102], [101, 2748, 102])]
DEFAULT_MODELS = [
    (ModelSpec("google-bert/bert-base-uncased", "next_sentence"), 12),
    (ModelSpec("google-bert/bert-base-chinese", "vectors", (10, 11)), 11),
    (ModelSpec("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "vectors", (7, 8, 9)), 9),
]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """For each model, its build's folder, and what transformers gives for each row alone."""
    root, exports = tmp_path_factory.mktemp("exports"), {}
    tokenizer = transformers.AutoTokenizer.from_pretrained("google-bert/bert-base-uncased")
    for name, (config, task, layers) in MODELS.items():
        torch.manual_seed(0)
        kind = transformers.AutoModel if task == "vectors" else transformers.AutoModelForNextSentencePrediction
        model = kind.from_config(config, attn_implementation="eager").eval().requires_grad_(False)
        for weights in model.parameters():
            weights += torch.randn_like(weights) / 10  # Biases start at 0, where a graph could leave them out.
        model.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
        store, spec = ModelStore(root / "models"), ModelSpec(str(root / name), task, layers)
        build(store, spec)
        outputs = [model(torch.tensor(row.ids[None]), output_hidden_states=True) for row in ROWS]
        states = [[output.hidden_states[layer] for layer in layers] or [output[0]] for output in outputs]
        exports[name] = store.path(spec), [np.mean(each, axis=0)[0] for each in states]
    return exports


def operators_in(path):
    return Counter(node.op_type for node in onnx.load(path, load_external_data=False).graph.node)


def assert_fused(folder, precision, layers):
    operators = operators_in(graph_path(folder, precision))
    assert operators["Attention"] == operators["BiasGelu"] == layers
    assert operators["SkipLayerNormalization" if precision == "fp16" else "LayerNormalization"] >= 2 * layers
    assert not operators.keys() & {"Softmax", "Erf", "ReduceMean"}


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("fp16", 2e-2)])
def test_a_row_gets_what_transformers_gives_alone_and_in_a_batch(exported, name, precision, tolerance):
    folder, expected = exported[name]
    session = Session(folder, precision)
    for row, in_batch, wanted in zip(ROWS, session.run(ROWS), expected, strict=True):
        np.testing.assert_allclose([in_batch, *session.run([row])], [wanted, wanted], atol=tolerance)


@pytest.mark.parametrize(("name", "has_int8"), [("bert", True), ("roberta", True), ("distilbert", False)])
def test_only_models_of_berts_shape_get_an_int8_graph(exported, name, has_int8):
    assert graph_path(exported[name][0], "int8").exists() == has_int8


@pytest.mark.parametrize("name", ["bert", "next sentence", "roberta", "distilbert"])
@pytest.mark.parametrize("precision", ["fp32", "fp16"])
def test_attention_layer_norms_and_gelu_are_fused(exported, name, precision):
    assert_fused(exported[name][0], precision, layers=3)


@pytest.mark.parametrize(("spec", "layers"), DEFAULT_MODELS)
def test_the_default_models_are_fused_for_gpus(spec, layers):
    assert_fused(ModelStore(Settings().models_dir).path(spec), "fp16", layers)


def test_the_fp16_graph_loads_as_the_one_that_the_optimiser_makes_by_default(exported, tmp_path):
    def loaded(path):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(tmp_path / "loaded.onnx")
        onnxruntime.InferenceSession(str(path), options)
        return operators_in(tmp_path / "loaded.onnx")

    folder, _ = exported["next sentence"]
    model = transformers.BertForNextSentencePrediction.from_pretrained(folder.parents[1] / "next sentence")
    usual = optimize_model(str(export_graph(model, ModelSpec("", "next_sentence"), tmp_path)), model_type="bert")
    usual.convert_float_to_float16(keep_io_types=True)
    usual.save_model_to_file(str(graph_path(tmp_path, "fp16")))
    assert loaded(graph_path(folder, "fp16")) == loaded(graph_path(tmp_path, "fp16"))
    np.testing.assert_allclose(Session(folder, "fp16").run(ROWS), Session(tmp_path, "fp16").run(ROWS), atol=1e-6)
    assert graph_path(folder, "fp16").stat().st_size < graph_path(tmp_path, "fp16").stat().st_size / 10
