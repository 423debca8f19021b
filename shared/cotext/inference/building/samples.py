"""Sample texts in the services' languages. Most calibrate int8, and the others check it."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from cotext.inference.rows import Tokens

_HELD_OUT = 4
_MOST_UNKNOWN = 0.05


class Samples(NamedTuple):
    calibration: list[Tokens]
    probes: list[Tokens]


def sample_rows(tokenizer: Any, as_pairs: bool, max_tokens: int) -> Samples:
    def row(*texts: str) -> Tokens:
        tokens = tokenizer(*texts, truncation=True, max_length=max_tokens)
        return Tokens(np.array(tokens["input_ids"]), sum(tokens.get("token_type_ids", ())))

    def rows(pairs: list[list[str]]) -> list[Tokens]:
        if not as_pairs:
            return [row(text) for pair in pairs for text in pair]
        # Every other pair gets the second sentence of another, so that both decisions occur.
        return [row(first, pairs[index - index % 2 * 2][1]) for index, (first, _) in enumerate(pairs)]

    lines = files(__package__).joinpath("samples.txt").read_text(encoding="utf-8").splitlines()
    pairs = [line.split(" | ") for line in lines]
    readable = [pair for pair in pairs if np.mean(row(*pair).ids == tokenizer.unk_token_id) < _MOST_UNKNOWN]
    pairs = readable if len(readable) >= 3 * _HELD_OUT else pairs
    probes = pairs[::_HELD_OUT]
    return Samples(rows([pair for pair in pairs if pair not in probes]), rows(probes))
