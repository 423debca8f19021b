import numpy as np
import pytest

from cotext.api.envelope import Span
from cotext.inference.cache import Cache
from cotext.inference.encoder import Encoder
from cotext.inference.rows import TokenRow
from cotext.inference.store import ModelSpec
from cotext.settings import Settings


class Lengths:
    def __init__(self):
        self.rows_run = 0

    async def __call__(self, rows):
        self.rows_run += len(rows)
        return [float(len(row) + row.second_length) for row in rows]


def rows_of(*lengths):
    return [TokenRow(np.arange(length)) for length in lengths]


async def test_a_row_runs_once_within_a_request_and_across_requests():
    cache = Cache(model := Lengths(), 10_000)
    assert await cache.run(rows_of(2, 3, 2)) == [2, 3, 2]
    assert await cache.run([*rows_of(3, 4), TokenRow(np.arange(3), second_length=1)]) == [3, 4, 4]
    assert model.rows_run == 4


@pytest.mark.parametrize("most_bytes", [1, 1000])
async def test_a_full_cache_forgets_its_oldest_rows(most_bytes):
    cache = Cache(model := Lengths(), most_bytes)
    assert await cache.run(rows_of(*range(1, 11))) == list(range(1, 11))
    assert await cache.run(rows_of(1)) == [1]
    assert model.rows_run == 11


async def test_other_spans_of_the_same_text_get_their_own_vectors():
    spec = ModelSpec("sentence-transformers/all-MiniLM-L6-v2", "vectors")
    async with Encoder(spec, Settings(cache_bytes=100_000)) as encoder:
        river, bank = (encoder.tokenize_spans("river bank", [span]) for span in (Span(0, 5), Span(6, 10)))
        first, other, again = [(await encoder.encode([text]))[0] for text in (river, bank, river)]
    assert np.array_equal(first, again)
    assert not np.allclose(first, other, atol=0.01)
