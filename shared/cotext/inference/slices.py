"""Running a large request through a model a slice at a time, so that only one slice's tokens and vectors are held."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import TypeVar

from cotext.runtime.context import this_request
from cotext.runtime.threads import off_loop_unless_short

Item = TypeVar("Item")

# Enough to fill a GPU's batch.
SLICE_TOKENS = 16_384


async def in_slices(
    items: Iterable[Item], tokens_of: Callable[[Item], int], total: int, seconds_per_token: float
) -> AsyncIterator[list[Item]]:
    """Take lazy `items` off the loop. Their `total` of tokens is planned first, so too much work is refused at once."""
    request, steps = this_request(), iter(items)
    ahead = total if total > SLICE_TOKENS else 0
    if ahead:
        request.plan(ahead * seconds_per_token)

    def next_slice() -> Iterator[tuple[Item, int]]:
        held = 0
        for item in steps:
            yield item, (tokens := tokens_of(item))
            if (held := held + tokens) >= SLICE_TOKENS:
                return

    while True:
        taken = await off_loop_unless_short(next_slice())
        if not taken:
            return
        # The batcher plans each slice again.
        if due := min(ahead, sum(tokens for _, tokens in taken)):
            request.plan(-due * seconds_per_token)
            ahead -= due
        yield [item for item, _ in taken]
