"""The weights of a BERT, or of a model of the same shape, and its linear layers' inputs on sample texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from cotext.inference.rows import Floats, TokenRow, padded


@dataclass(frozen=True)
class Linear:
    name: str
    weights: Floats
    """One row for each input, and one column for each output."""
    bias: Floats
    inputs: Floats
    """Its inputs on the samples, one row a token."""


@dataclass(frozen=True)
class Norm:
    name: str
    scale: Floats
    shift: Floats
    epsilon: float


@dataclass(frozen=True)
class Layer:
    query_key_value: Linear
    attention_output: Linear
    attention_norm: Norm
    intermediate: Linear
    output: Linear
    output_norm: Norm


@dataclass(frozen=True)
class Bert:
    words: Floats
    positions: Floats
    token_types: Floats
    norm: Norm
    heads: int
    layers: list[Layer]
    classifier: tuple[Linear, Linear] | None


def is_bert(model: Any) -> bool:
    config = model.config
    return (
        config.model_type in {"bert", "roberta", "xlm-roberta", "camembert"}
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not config.is_decoder
    )


def read_bert(model: Any, samples: Sequence[TokenRow]) -> Bert:
    names = {module: name for name, module in model.named_modules()}
    recorded = _inputs_of_linear_layers(model, samples)

    def linear(*parts: Any) -> Linear:
        weights, bias = (torch.cat([getattr(part, name) for part in parts]) for name in ("weight", "bias"))
        return Linear(names[parts[0]], weights.numpy().T, bias.numpy(), np.concatenate(recorded[parts[0]]))

    def norm(module: Any) -> Norm:
        return Norm(names[module], module.weight.numpy(), module.bias.numpy(), module.eps)

    def layer(block: Any) -> Layer:
        attention, attended = block.attention.self, block.attention.output
        return Layer(
            linear(attention.query, attention.key, attention.value),
            linear(attended.dense),
            norm(attended.LayerNorm),
            linear(block.intermediate.dense),
            linear(block.output.dense),
            norm(block.output.LayerNorm),
        )

    base = model.base_model
    tables = base.embeddings
    first_position = getattr(tables, "padding_idx", -1) + 1  # RoBERTa counts from its padding token on.
    return Bert(
        words=tables.word_embeddings.weight.numpy(),
        positions=tables.position_embeddings.weight.numpy()[first_position:],
        token_types=tables.token_type_embeddings.weight.numpy(),
        norm=norm(tables.LayerNorm),
        heads=model.config.num_attention_heads,
        layers=[layer(block) for block in base.encoder.layer],
        classifier=None if model is base else (linear(base.pooler.dense), linear(model.cls.seq_relationship)),
    )


def _inputs_of_linear_layers(model: Any, samples: Sequence[TokenRow]) -> dict[Any, list[Floats]]:
    recorded: dict[Any, list[Floats]] = {
        module: [] for module in model.modules() if isinstance(module, torch.nn.Linear)
    }

    def record(module: Any, inputs: Any) -> None:
        recorded[module].append(inputs[0].flatten(end_dim=-2).numpy())

    hooks = [module.register_forward_pre_hook(record) for module in recorded]
    for row in samples:
        model(**{name: torch.from_numpy(array) for name, array in padded([row]).items()})
    for hook in hooks:
        hook.remove()
    return recorded
