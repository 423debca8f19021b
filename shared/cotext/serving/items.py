"""Answering the items of a list request."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import islice
from typing import TypeVar

from cotext.api.envelope import Failure, ListRequest
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.runtime.stopping import in_thread, is_large_request, with_checkpoints
from cotext.runtime.threads import off_loop

Item = TypeVar("Item")
Prepared = TypeVar("Prepared")
Answer = TypeVar("Answer")

_ITEMS_A_TURN = 64


async def prepare_each(request: ListRequest, prepare: Callable[[Item], Prepared]) -> list[Prepared | Failure]:
    """`prepare` runs off the loop, and refuses an item by raising."""

    def prepare_or_fail(index: int, item: Item | Failure) -> Prepared | Failure:
        try:
            return item if isinstance(item, Failure) else prepare(item)
        except (InvalidInputError, TooLargeError) as error:
            located = type(error)(f"{request.ITEMS}[{index}]: {error.detail}", code=error.code)
            if request.on_error == "item":
                return Failure(located.problem())
            raise located from None

    items = getattr(request, request.ITEMS)
    steps = (prepare_or_fail(index, item) for index, item in with_checkpoints(enumerate(items)))
    if not is_large_request():
        return await off_loop(steps)
    prepared: list[Prepared | Failure] = []
    while len(prepared) < len(items):
        prepared += await in_thread(lambda: list(islice(steps, _ITEMS_A_TURN)))
    return prepared


async def answer_each(
    request: ListRequest,
    prepare: Callable[[Item], Prepared],
    answer: Callable[[list[Prepared]], Awaitable[Sequence[Answer]]],
) -> list[Answer | Failure]:
    """Answer a list request in order."""
    items = await prepare_each(request, prepare)
    answers = iter(await answer([item for item in items if not isinstance(item, Failure)]))
    return [item if isinstance(item, Failure) else next(answers) for item in items]
