"""`cotext concreteness`, `cotext eval concreteness` and `cotext train concreteness`."""

from cotext_concreteness.commands.fitting import evaluate, train
from cotext_concreteness.commands.rating import concreteness

__all__ = ["concreteness", "evaluate", "train"]
