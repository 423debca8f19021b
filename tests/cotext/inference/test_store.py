"""Builds a real BERT, of a size that exports in a second."""

import shutil
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
import transformers

from cotext.api.errors import SetupError
from cotext.inference.building.publish import build
from cotext.inference.session import GRAPH, Session, Tokens
from cotext.inference.store import ModelSpec, ModelStore
from tests.servers import wait_for

BUILD = """
import sys, pathlib
from cotext.inference.building.publish import build
from cotext.inference.store import ModelSpec, ModelStore
build(ModelStore(pathlib.Path(sys.argv[1])), ModelSpec(sys.argv[2], "vectors", (1, 2)))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64, "num_hidden_layers": 3}
    transformers.BertModel(transformers.BertConfig(**sizes)).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained("google-bert/bert-base-uncased").save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def spec(source):
    return ModelSpec(str(source), "vectors", (1, 2))


@pytest.fixture(scope="module")
def built(spec, tmp_path_factory):
    store = ModelStore(tmp_path_factory.mktemp("models"))
    build(store, spec)
    return store


@pytest.fixture
def store(built, tmp_path):
    return ModelStore(shutil.copytree(built.root, tmp_path / "models"))


def test_the_export_gives_the_mean_of_the_layers_asked_for(built, spec, source):
    ids = [101, 2023, 2003, 102]
    with torch.no_grad():
        states = transformers.BertModel.from_pretrained(source)(torch.tensor([ids]), output_hidden_states=True)[-1]
    output = Session(built.open(spec).path).run([Tokens(np.array(ids))])
    np.testing.assert_allclose(output, (states[1] + states[2]) / 2, atol=1e-4)


def test_attention_is_fused_and_unused_layers_are_cut(built, spec):
    graph = onnx.load(built.open(spec).path / GRAPH, load_external_data=False).graph
    assert [node.op_type for node in graph.node].count("Attention") == 2


def test_a_missing_model_is_named_with_its_remedy(tmp_path, spec):
    with pytest.raises(SetupError, match=r"small-bert.* is missing\. Run: cotext models build"):
        ModelStore(tmp_path).open(spec)


@pytest.mark.parametrize("name", ["model.onnx.data", "manifest.json"])
def test_a_damaged_model_is_named_and_a_build_mends_it(store, spec, name):
    with (store.path(spec) / name).open("r+b") as file:
        file.write(b"\xff\xff\xff\xff")
    with pytest.raises(SetupError, match=r"is damaged.*Run: cotext models build"):
        store.open(spec)
    build(store, spec)
    assert store.state(spec) == "ready"


def test_a_model_is_outdated_once_its_source_folder_changes(store, spec, source):
    (source / "notes.txt").touch()
    state = store.state(spec)
    (source / "notes.txt").unlink()
    assert (state, store.state(spec)) == ("outdated", "ready")


def test_a_model_with_no_next_sentence_head_is_refused(tmp_path, source):
    store, spec = ModelStore(tmp_path), ModelSpec(str(source), "next_sentence")
    with pytest.raises(SetupError, match="no weights for cls"):
        build(store, spec)
    assert store.state(spec) == "missing"


def test_a_killed_build_publishes_nothing_and_concurrent_builds_then_succeed(tmp_path, spec):
    store, command = ModelStore(tmp_path), [sys.executable, "-c", BUILD, tmp_path, spec.source]
    with subprocess.Popen(command) as killed:
        wait_for(lambda: list(tmp_path.rglob("draft")))
        killed.kill()
    assert store.state(spec) == "missing"
    with subprocess.Popen(command) as one, subprocess.Popen(command) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert store.state(spec) == "ready"
    assert not list(tmp_path.rglob("draft"))


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="this runtime has CUDA")
def test_cuda_is_refused_where_it_would_not_be_used(built, spec):
    with pytest.raises(SetupError, match="COTEXT_DEVICE=cuda"):
        Session(built.open(spec).path, device="cuda")
