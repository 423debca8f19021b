"""A BERT in two parts. The lower layers stay as they are, so they run once, and only the upper ones each epoch."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence

from cotext.api.errors import SetupError
from cotext.inference.rows import TokenRow
from cotext.inference.store import ModelSpec
from cotext.training.batches import batches_by_length
from cotext.training.progress import with_progress

_BATCH = 16


def load_pretrained(kind: Any, name: str, **options: object) -> Any:
    """Load a hub name or a folder with one of transformers' classes."""
    try:
        return kind.from_pretrained(ModelSpec(name, "vectors").folder or name, **options)
    except (OSError, ValueError) as error:
        raise SetupError(f"Cannot load {name}: {error}") from error


class SplitBert:
    def __init__(self, bert: Any, tuned_layers: int) -> None:
        if bert.config.model_type != "bert":
            raise SetupError(f"Only BERT can be tuned, and {bert.name_or_path} is a {bert.config.model_type} model.")
        self._bert = bert
        self._lower, self.upper = bert.encoder.layer[:-tuned_layers], bert.encoder.layer[-tuned_layers:]
        for frozen in (bert.embeddings, self._lower):
            frozen.requires_grad_(False).eval()

    @contextmanager
    def lower_states(self, rows: Sequence[TokenRow], scratch: Path | None = None) -> Iterator[list[Any]]:
        """Give each row's token vectors below the upper layers. They take kilobytes a token, so they lie on disk."""
        lengths = [len(row) for row in rows]
        with tempfile.TemporaryFile(dir=scratch) as file:
            places = {}
            for batch in with_progress("Running the lower layers", batches_by_length(lengths, _BATCH)):
                for index, states in zip(batch, self._through_lower([rows[index] for index in batch]), strict=True):
                    places[index] = file.tell() // states[0].nbytes
                    file.write(states[: lengths[index]].tobytes())
            file.flush()
            table = torch.from_numpy(np.memmap(file, np.float32, "r+")).view(sum(lengths), -1)
            yield [table[places[index] :][:length] for index, length in enumerate(lengths)]

    def upper_states(self, lower_states: Sequence[Any], *, first_only: bool = False) -> Any:
        """Give the last layer's padded vectors. With `first_only`, that layer is spared all tokens but the first."""
        states, mask = self._padded(lower_states)
        for layer in self.upper[:-1]:
            states = _through(layer, states, states, mask)
        return _through(self.upper[-1], states[:, :1] if first_only else states, states, mask)

    def _through_lower(self, rows: Sequence[TokenRow]) -> Any:
        ids, mask = self._padded([torch.tensor(row.ids, dtype=torch.long) for row in rows])
        sentences, _ = self._padded([torch.arange(len(row)) >= len(row) - row.second_length for row in rows])
        states = self._bert.embeddings(input_ids=ids, token_type_ids=sentences.long())
        for layer in self._lower:
            states = _through(layer, states, states, mask)
        return states.cpu().numpy()

    def _padded(self, rows: Sequence[Any]) -> tuple[Any, Any]:
        mask = pad_sequence([torch.ones(len(row), dtype=torch.bool) for row in rows], batch_first=True)
        return pad_sequence(list(rows), batch_first=True).to(self._bert.device), mask.to(self._bert.device)


def _through(layer: Any, wanted: Any, states: Any, mask: Any) -> Any:
    """Run a layer for the tokens `wanted`, which attend to all `states`."""
    attention = layer.attention.self
    queries, keys, values = (
        part.unflatten(-1, (attention.num_attention_heads, -1)).transpose(1, 2)
        for part in (attention.query(wanted), attention.key(states), attention.value(states))
    )
    dropout = attention.dropout.p if layer.training else 0
    attended = scaled_dot_product_attention(queries, keys, values, mask[:, None, None], dropout)
    return layer.feed_forward_chunk(layer.attention.output(attended.transpose(1, 2).flatten(2), wanted))
