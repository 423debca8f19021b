"""The training loop. A run that was stopped and resumed ends with the same weights as one that was not."""

import math
import random
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import click
import torch
from msgspec import Struct
from msgspec.structs import asdict

from cotext.api.errors import InvalidInputError
from cotext.training.checkpoint import Checkpoint
from cotext.training.progress import with_progress

_SECONDS_A_CHECKPOINT = 120
_LONGEST_GRADIENT = 1.0

Batch = TypeVar("Batch")


class Schedule(Struct, frozen=True):
    """AdamW, with a rate that rises for the share `warmup` of the steps and then falls to nothing."""

    epochs: int
    learning_rate: float
    seed: int = 0
    warmup: float = 0.1
    weight_decay: float = 0.01

    def rate(self, step: int, steps: int) -> float:
        rising = max(1, round(self.warmup * steps))
        return self.learning_rate * min((step + 1) / rising, (steps - step) / (steps - rising + 1))


def seed_torch(*keys: object) -> None:
    """Call this before making a layer with random weights."""
    torch.manual_seed(random.Random(repr(keys)).getrandbits(63))


def train(
    model: Any,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss: Callable[[Batch], Any],
    schedule: Schedule,
    checkpoint: Checkpoint | None = None,
    title: str = "Training",
) -> list[float]:
    """Train the parameters of `model` that require a gradient, and give each step's loss.

    `batches` plans one epoch with the generator that it is given. All epochs are planned at the start, so a batch
    should be small, such as a list of indexes. The checkpoint stays when the run ends: the job deletes it once its
    results are written.
    """
    draw = random.Random(schedule.seed)
    plan = [batch for _ in range(schedule.epochs) for batch in batches(draw)]
    state = _State(model, schedule)
    if checkpoint:
        checkpoint = checkpoint.including(**asdict(schedule), steps=len(plan), parameters=list(state.parameters))
        if saved := checkpoint.load():
            state.restore(saved)
            click.echo(f"{title}: resuming after step {len(state.losses):,} of {len(plan):,}", err=True)
    model.train()
    saved_at = time.monotonic()
    with _deferred_stop() as stop:
        for batch in with_progress(title, plan, done=len(state.losses)):
            step = len(state.losses)
            seed_torch(schedule.seed, step)  # Dropout then depends on the step alone, with no generator to save.
            state.step(loss(batch), schedule.rate(step, len(plan)))
            is_due = stop.is_set() or step + 1 == len(plan) or time.monotonic() - saved_at > _SECONDS_A_CHECKPOINT
            if checkpoint and is_due:
                checkpoint.save(state.tensors())
                saved_at = time.monotonic()
            if stop.is_set():
                if checkpoint:
                    click.echo(f"Stopped after step {step + 1:,}. The same command resumes.", err=True)
                raise KeyboardInterrupt
    model.eval()
    return state.losses


class _State:
    def __init__(self, model: Any, schedule: Schedule) -> None:
        self.parameters = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
        self.losses: list[float] = []
        matrices = [weights for weights in self.parameters.values() if weights.ndim > 1]
        biases_and_norms = [weights for weights in self.parameters.values() if weights.ndim <= 1]
        groups = [{"params": matrices, "weight_decay": schedule.weight_decay}, {"params": biases_and_norms}]
        self._optimizer = torch.optim.AdamW(groups, weight_decay=0, fused=True)

    def step(self, loss: Any, rate: float) -> None:
        loss.backward()
        length = torch.nn.utils.clip_grad_norm_(self.parameters.values(), _LONGEST_GRADIENT)
        if not math.isfinite(loss.item() + length.item()):
            raise InvalidInputError(f"Training diverged at step {len(self.losses) + 1:,}. Lower the learning rate.")
        for group in self._optimizer.param_groups:
            group["lr"] = rate
        self._optimizer.step()
        self._optimizer.zero_grad()
        self.losses.append(loss.item())

    def tensors(self) -> dict[str, Any]:
        moments = self._optimizer.state_dict()["state"]
        return {
            "losses": torch.tensor(self.losses),
            **{f"model/{name}": weights for name, weights in self.parameters.items()},
            **{f"optimizer/{index}/{name}": value for index in moments for name, value in moments[index].items()},
        }

    def restore(self, tensors: dict[str, Any]) -> None:
        self.losses = tensors["losses"].tolist()
        for name, weights in self.parameters.items():
            weights.data.copy_(tensors[f"model/{name}"])
        state = self._optimizer.state_dict()
        for key, value in tensors.items():
            if key.startswith("optimizer/"):
                _, index, name = key.split("/")
                state["state"].setdefault(int(index), {})[name] = value
        self._optimizer.load_state_dict(state)


@contextmanager
def _deferred_stop() -> Iterator[threading.Event]:
    """Let Ctrl-C or a pod's SIGTERM wait for the end of the step, where weights and optimizer agree."""
    stop = threading.Event()
    signals = [signal.SIGINT, signal.SIGTERM] if threading.current_thread() is threading.main_thread() else []
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in signals}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
