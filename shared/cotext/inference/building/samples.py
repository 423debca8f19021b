"""Sample texts in the services' languages. Most calibrate int8, and the others check it."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from cotext.inference.rows import TokenRow

_HELD_OUT = 4
_MOST_UNKNOWN = 0.05


class Samples(NamedTuple):
    calibration: list[TokenRow]
    held_out: list[TokenRow]


def sample_rows(tokenizer: Any, as_pairs: bool, max_tokens: int) -> Samples:
    def row(*texts: str) -> TokenRow:
        tokens = tokenizer(*texts, truncation=True, max_length=max_tokens)
        return TokenRow(np.array(tokens["input_ids"]), sum(tokens.get("token_type_ids", ())))

    def rows(pairs: list[list[str]]) -> list[TokenRow]:
        if not as_pairs:
            return [row(text) for pair in pairs for text in pair]
        # Every other pair gets the second sentence of another, so that both decisions occur.
        return [row(first, pairs[index - index % 2 * 2][1]) for index, (first, _) in enumerate(pairs)]

    lines = files(__package__).joinpath("samples.txt").read_text(encoding="utf-8").splitlines()
    pairs = [line.split(" | ") for line in lines]
    readable = [pair for pair in pairs if np.mean(row(*pair).ids == tokenizer.unk_token_id) < _MOST_UNKNOWN]
    pairs = readable if len(readable) >= 3 * _HELD_OUT else pairs
    held_out = pairs[::_HELD_OUT]
    return Samples(rows([pair for pair in pairs if pair not in held_out]), rows(held_out))
