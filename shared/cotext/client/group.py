"""A group holds one service's methods. Each is written once, as a coroutine, and `blocking` makes its plain twin."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.client.connection import Connection
from cotext.client.splitting import MOST_ITEMS, ListRequestT, StructT, call_in_parts

P = ParamSpec("P")
T = TypeVar("T")
AsyncMethod = Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]


class Group:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection


def blocking(method: AsyncMethod[P, T]) -> Callable[Concatenate[Any, P], T]:
    """On a `BlockingConnection` a coroutine never suspends, so one step runs it to its end, with no event loop."""

    @wraps(method)
    def run(self: Group, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            method(self, *args, **kwargs).send(None)
        except StopIteration as end:
            result: T = end.value
            return result
        raise RuntimeError(f"{method.__qualname__} awaited something other than its connection.")

    return run


def whole(
    fields: Callable[P, RequestT], endpoint: Endpoint[RequestT, ResponseT], doc: str
) -> AsyncMethod[P, ResponseT]:
    """Make a method that takes the `fields` of a request type, and sends them as one request."""

    async def method(self: Group, /, *args: P.args, **kwargs: P.kwargs) -> ResponseT:
        return await self._connection.call(endpoint, fields(*args, **kwargs))

    return _documented(method, endpoint, doc)


def in_parts(
    fields: Callable[P, ListRequestT],
    endpoint: Endpoint[ListRequestT, StructT],
    doc: str,
    *,
    most_items: int = MOST_ITEMS,
    carried: tuple[str, ...] = (),
) -> AsyncMethod[P, StructT]:
    """Like `whole`, for a list whose items do not bear on each other's answers."""

    async def method(self: Group, /, *args: P.args, **kwargs: P.kwargs) -> StructT:
        return await call_in_parts(self._connection, endpoint, fields(*args, **kwargs), most_items, carried)

    return _documented(method, endpoint, f"{doc} The list may have any length.")


def _documented(method: AsyncMethod[P, T], endpoint: Endpoint[Any, Any], doc: str) -> AsyncMethod[P, T]:
    """Have `help()` show the endpoint's name, the request's fields and the response's type."""
    receiver = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    parameters = [receiver, *inspect.signature(endpoint.request).parameters.values()]
    vars(method)["__signature__"] = inspect.Signature(parameters, return_annotation=endpoint.response)
    method.__name__ = method.__qualname__ = endpoint.path.rpartition("/")[2].replace("-", "_")
    method.__doc__ = doc
    return method
