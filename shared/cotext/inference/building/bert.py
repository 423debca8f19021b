"""Which models have BERT's shape, and the calibration of their linear layers for int8."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from cotext.inference.rows import Floats, TokenRow, padded


@dataclass(frozen=True)
class Linear:
    weights: Floats
    """One row for each input, and one column for each output."""
    bias: Floats
    inputs: Floats
    """On the samples, one row a token."""


def is_bert(model: Any) -> bool:
    config = model.config
    return (
        config.model_type in {"bert", "roberta", "xlm-roberta", "camembert"}
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not config.is_decoder
    )


class Calibration:
    """What each linear layer of a model is given, when the model runs on the samples."""

    def __init__(self, model: Any, samples: Sequence[TokenRow]) -> None:
        linears = (module for module in model.modules() if isinstance(module, torch.nn.Linear))
        self._inputs: dict[Any, list[Floats]] = {module: [] for module in linears}
        hooks = [module.register_forward_pre_hook(self._record) for module in self._inputs]
        for row in samples:
            model(**{name: torch.from_numpy(array) for name, array in padded([row]).items()})
        for hook in hooks:
            hook.remove()

    def linear(self, *modules: Any) -> Linear:
        """Join linear layers that share their input."""
        weights, bias = (torch.cat([getattr(module, name) for module in modules]) for name in ("weight", "bias"))
        return Linear(weights.numpy().T, bias.numpy(), np.concatenate(self._inputs[modules[0]]))

    def _record(self, module: Any, inputs: Any) -> None:
        self._inputs[module].append(inputs[0].flatten(end_dim=-2).numpy())
