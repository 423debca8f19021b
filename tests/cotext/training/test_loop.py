import random
import signal

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError, SetupError
from cotext.settings import Settings
from cotext.training import loop
from cotext.training.batches import batches_by_length
from cotext.training.checkpoint import Checkpoint
from cotext.training.hardware import choose_device
from cotext.training.loop import Schedule, seed_torch, train

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
SCHEDULE = Schedule(epochs=6, learning_rate=0.05)
POINTS = torch.linspace(-1, 1, 40, device=DEVICE)[:, None]


def fit_line(checkpoint, schedule=SCHEDULE, at_step=lambda _: None):
    """Fit y = 3x, and give the weights, the losses and how many steps this call took."""
    seed_torch(0)
    model = torch.nn.Sequential(torch.nn.Linear(1, 16), torch.nn.Dropout(0.1), torch.nn.Linear(16, 1)).to(DEVICE)
    steps = []

    def loss(batch):
        steps.append(batch)
        at_step(len(steps))
        return torch.nn.functional.mse_loss(model(POINTS[batch]), 3 * POINTS[batch])

    losses = train(model, lambda draw: batches_by_length([1] * 40, 8, draw), loss, schedule, checkpoint)
    return torch.nn.utils.parameters_to_vector(model.parameters()).tolist(), losses, len(steps)


@pytest.fixture
def checkpoint(tmp_path):
    return Checkpoint(tmp_path / "out" / "checkpoint.safetensors", {"data": [1, 2]})


def test_training_lowers_the_loss_and_the_seed_decides_the_weights():
    weights, losses, _ = fit_line(None)
    assert losses[-1] < losses[0] / 10
    assert fit_line(None)[0] == weights
    assert fit_line(None, Schedule(epochs=6, learning_rate=0.05, seed=1))[0] != weights


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_resumes_to_the_same_weights(checkpoint, stop):
    handler = signal.getsignal(stop)
    with pytest.raises(KeyboardInterrupt):
        fit_line(checkpoint, at_step=lambda step: step == 7 and signal.raise_signal(stop))
    assert signal.getsignal(stop) == handler
    assert fit_line(checkpoint) == (*fit_line(None)[:2], 30 - 7)


def test_a_crashed_run_resumes_from_its_last_timed_checkpoint(checkpoint, monkeypatch):
    monkeypatch.setattr(loop, "_SECONDS_A_CHECKPOINT", -1)
    with pytest.raises(ZeroDivisionError):
        fit_line(checkpoint, at_step=lambda step: 1 / (step - 4))
    assert fit_line(checkpoint) == (*fit_line(None)[:2], 30 - 3)


def test_a_checkpoint_of_other_data_or_options_is_refused_and_kept(checkpoint):
    fit_line(checkpoint)
    with pytest.raises(InvalidInputError, match=r"differs in: data\. Delete it"):
        fit_line(checkpoint.including(data=[1, 3]))
    with pytest.raises(InvalidInputError, match=r"differs in: learning_rate\."):
        fit_line(checkpoint, Schedule(epochs=6, learning_rate=0.01))
    assert fit_line(checkpoint)[2] == 0


def test_a_damaged_checkpoint_is_named(checkpoint):
    fit_line(checkpoint)
    checkpoint.path.write_bytes(checkpoint.path.read_bytes()[:-9])
    with pytest.raises(InvalidInputError, match=r"checkpoint\.safetensors is damaged"):
        fit_line(checkpoint)


def test_a_run_that_diverges_says_so():
    with pytest.raises(InvalidInputError, match="Lower the learning rate"):
        fit_line(None, Schedule(epochs=6, learning_rate=1e30))


def test_the_rate_rises_and_then_falls():
    rates = [Schedule(1, 1.0, warmup=0.4).rate(step, 5) for step in range(5)]
    assert rates == [0.5, 1, 0.75, 0.5, 0.25]


def test_a_gpu_is_taken_unless_the_setting_says_otherwise(monkeypatch):
    monkeypatch.delenv("COTEXT_DEVICE", raising=False)
    assert choose_device(Settings()) == DEVICE
    assert choose_device(Settings(device="cpu")) == "cpu"
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(SetupError, match="torch finds no GPU"):
        choose_device(Settings(device="cuda"))


@given(st.lists(st.integers(1, 512), max_size=40), st.integers(1, 9), st.integers())
def test_an_epoch_holds_each_item_once(lengths, size, seed):
    batches = batches_by_length(lengths, size, random.Random(seed))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(batch) <= size for batch in batches)
