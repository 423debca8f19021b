"""Rows of tokens, and the two ways to lay a batch of them out for a graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Feed = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class TokenRow:
    """One row of a batch. Its last `second_length` tokens belong to the second sentence of a pair."""

    ids: NDArray[np.integer[Any]]
    second_length: int = 0

    def __len__(self) -> int:
        return len(self.ids)


def padded(rows: Sequence[TokenRow]) -> Feed:
    """Lay the rows out one below the other, as transformers does."""
    ids, mask, sentence = np.zeros((3, len(rows), max(map(len, rows))), np.int64)
    for index, row in enumerate(rows):
        ids[index, : len(row)] = row.ids
        mask[index, : len(row)] = 1
        sentence[index, len(row) - row.second_length : len(row)] = 1
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": sentence}


def packed(rows: Sequence[TokenRow]) -> Feed:
    """Lay the rows out end to end.

    The fp32 graphs in trained folders may be packed too, and then pad for attention by `spread` and unpad by `real`.
    """
    lengths = np.array([len(row) for row in rows])
    firsts = np.cumsum(lengths) - lengths
    columns = np.arange(lengths.max())
    row_numbers, positions = np.nonzero(columns < lengths[:, None])
    second_starts = lengths - [row.second_length for row in rows]
    return {
        "words": np.concatenate([row.ids for row in rows]),
        "positions": positions,
        "sentences": positions >= second_starts[row_numbers],
        "lengths": lengths,
        "firsts": firsts,
        "spread": firsts[:, None] + np.minimum(columns, lengths[:, None] - 1),
        "real": row_numbers * len(columns) + positions,
    }
