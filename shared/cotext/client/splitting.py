"""A long list of independent items, sent in parts and answered as if it had been sent whole."""

import re
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, TypeVar

from msgspec import Struct, structs

from cotext.api.envelope import Endpoint, Failure, ListRequest
from cotext.api.errors import CotextError, InvalidInputError, TooLargeError
from cotext.client.connection import Connection, encode

ListRequestT = TypeVar("ListRequestT", bound=ListRequest)
StructT = TypeVar("StructT", bound=Struct)

# The most that one part holds is far below a server's limits, so that it is answered in seconds.
MOST_ITEMS = 500
_MOST_CHARACTERS = 100_000
_MOST_BYTES = 1_000_000


async def call_in_parts(
    connection: Connection,
    endpoint: Endpoint[ListRequestT, StructT],
    request: ListRequestT,
    most_items: int,
    carried: Sequence[str],
) -> StructT:
    """`carried` names the fields that each response hands on to the next request."""
    name = request.ITEMS
    items = _listed(getattr(request, name), name)
    sizes = [(_characters(item), _body_bytes(item)) for item in items]
    field = "results" if "results" in endpoint.response.__struct_fields__ else name
    response: StructT | None = None
    results: list[Any] = []

    async def send(part: list[Any]) -> StructT:
        fields = {name: part} | {each: getattr(response, each) for each in carried if response}
        return await connection.call(endpoint, structs.replace(request, **fields))

    most = most_items
    while (start := len(results)) < len(items):
        count = _fitting(sizes[start : start + most])
        try:
            response = await send(items[start : start + count])
            results += [_moved(result, name, start) for result in _counted(getattr(response, field), count)]
        except CotextError as error:
            is_oversized = isinstance(error, TooLargeError) and not error.detail.startswith(f"{name}[")
            if is_oversized and count > 1:  # This server's limits are lower, or it is slower, than most.
                most = count // 2
                continue
            is_sole_cause = is_oversized or sizes[start][1] == inf
            detail = f"{name}[{start}]: {error.detail}" if is_sole_cause else _renumbered(error.detail, name, start)
            error.args, error.detail = (detail,), detail
            if not is_sole_cause or request.on_error != "item":
                error.results = results
                raise
            results.append(Failure(error.problem()))
            most = most_items
        connection.on_progress(len(results), len(items))
    # A response may sum up its results as it is made, which `structs.replace` would pass over.
    return endpoint.response(**structs.asdict(response or await send([])) | {field: results})


def _listed(items: Any, name: str) -> list[Any]:
    if isinstance(items, str | bytes | Mapping | Struct):
        raise InvalidInputError(f"{name}: Expected a list, got a {type(items).__name__}. Put it in brackets.")
    return list(items)


def _counted(results: list[Any], count: int) -> list[Any]:
    if len(results) != count:
        raise CotextError(f"The server gave {len(results)} results for {count} items.", code="unexpected_answer")
    return results


def _fitting(sizes: Sequence[tuple[int, float]]) -> int:
    """How many of these items fit in one request. One always does."""
    characters, body_bytes = 0, 0.0
    for count, (more_characters, more_bytes) in enumerate(sizes):
        characters, body_bytes = characters + more_characters, body_bytes + more_bytes
        if count and (characters > _MOST_CHARACTERS or body_bytes > _MOST_BYTES):
            return count
    return len(sizes)


def _characters(value: object) -> int:
    match value:
        case str():
            return len(value)
        case Struct():
            return _characters(structs.astuple(value))
        case Mapping():
            return sum(map(_characters, value.values()))
        case list() | tuple():
            return sum(map(_characters, value))
    return 0


def _body_bytes(item: object) -> float:
    """An item that is not Unicode fits in no part but its own, and so fails alone."""
    try:
        return len(encode(item)) + len(",")
    except InvalidInputError:
        return inf


def _moved(result: object, name: str, start: int) -> object:
    if isinstance(result, Failure):
        result.error.detail = _renumbered(result.error.detail, name, start)
    return result


def _renumbered(detail: str, name: str, start: int) -> str:
    return re.sub(rf"^{name}\[(\d+)\]", lambda index: f"{name}[{start + int(index[1])}]", detail)
