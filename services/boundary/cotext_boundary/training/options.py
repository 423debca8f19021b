"""The options of fine-tuning. Their defaults were chosen on held-out training pairs of Dataset 2."""

from msgspec import Struct


class TuningOptions(Struct, frozen=True):
    layers: int = 6
    epochs: int = 2
    learning_rate: float = 1e-4
    seed: int = 0
