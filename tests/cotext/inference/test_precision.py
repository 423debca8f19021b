import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cotext.api.errors import SetupError
from cotext.inference.agreement import ReferenceOutputs
from cotext.inference.building.products import round_weights
from cotext.inference.precision import fastest_session
from cotext.inference.rows import TokenRow
from cotext.inference.session import Session
from cotext.inference.store import ModelSpec, ModelStore
from cotext.inference.transformer import _policy
from cotext.settings import Settings

rows = st.lists(st.integers(1000, 30_000), max_size=40).map(lambda ids: TokenRow(np.array([101, *ids, 102])))


@pytest.fixture(scope="module")
def model():
    return ModelStore(Settings().models_dir).open(ModelSpec("sentence-transformers/all-MiniLM-L6-v2", "vectors"))


@pytest.fixture(scope="module")
def int8(model):
    return Session(model.path, "int8"), Session(model.path, "int8", threads=2)


@pytest.fixture
def miscomputing(model, tmp_path):
    """The model as hardware would see it whose 8-bit products come out wrong."""
    for file in model.path.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    weights = np.memmap(tmp_path / "int8.weights", np.int8, "r+")
    last_matrix = weights[-400_000:-100_000]
    last_matrix[:] = last_matrix.clip(-8, 8)
    weights.flush()
    return dataclasses.replace(model, path=tmp_path)


@settings(max_examples=20)
@given(st.lists(rows, min_size=2, max_size=6))
def test_a_row_gets_the_same_bits_alone_in_any_batch_and_on_more_threads(int8, batch):
    one_thread, two_threads = int8
    for row, in_batch in zip(batch, one_thread.run(batch), strict=True):
        np.testing.assert_array_equal(two_threads.run([row])[0], in_batch)


@given(arrays(np.float32, st.tuples(st.integers(1, 9), st.integers(1, 3)), elements=st.floats(-99, 99, width=32)))
def test_no_two_neighbouring_products_overflow_16_bits(weights):
    rounded, _ = round_weights(weights)
    assert abs(rounded).max() <= 127
    for first, second in zip(rounded[::2], rounded[1::2], strict=False):
        assert abs(255 * first + 255 * second).max() <= 32_767


@pytest.mark.parametrize(("asked", "given"), [("auto", "int8"), ("int8", "int8"), ("fp32", "fp32")])
def test_the_precision_is_the_fastest_that_the_setting_allows(model, asked, given):
    assert fastest_session(model, Settings(precision=asked)).precision == given


def test_a_start_that_finds_int8_wrong_falls_back_to_fp32(miscomputing):
    assert fastest_session(miscomputing, Settings()).precision == "fp32"


def test_a_start_that_finds_int8_wrong_stops_where_int8_was_demanded(miscomputing):
    with pytest.raises(SetupError, match=r"int8 differs from fp32 by 0\.\d+ on this hardware.*Set auto"):
        fastest_session(miscomputing, Settings(precision="int8"))


def test_a_precision_of_another_device_is_refused(model):
    with pytest.raises(SetupError, match="COTEXT_PRECISION=fp16: on cpu, set auto, int8 or fp32"):
        fastest_session(model, Settings(precision="fp16"))


def test_the_graph_for_gpus_agrees_with_fp32(model):
    assert 0 < ReferenceOutputs.load(model.path).disagreement(Session(model.path, "fp16")) < 0.01


def test_one_clear_decision_that_flips_fails_the_check():
    model = ModelStore(Settings().models_dir).open(ModelSpec("google-bert/bert-base-uncased", "next_sentence"))
    reference, session = ReferenceOutputs.load(model.path), Session(model.path, "int8")
    two_rows = ReferenceOutputs(reference.rows[:2], reference.expected[:2])
    assert two_rows.disagreement(session) < 0.05
    flipped = np.array([two_rows.expected[0][::-1] / 5, two_rows.expected[1] * 1000])
    assert ReferenceOutputs(two_rows.rows, flipped).disagreement(session) == 1


def test_a_gpu_s_queue_holds_many_of_its_batches_unless_its_size_is_set(int8):
    default = _policy(Settings(device="cuda"), int8[0])
    assert default.queue_tokens > 100 * default.batch_tokens
    assert _policy(Settings(device="cuda", queue_tokens=500), int8[0]).queue_tokens == 500
