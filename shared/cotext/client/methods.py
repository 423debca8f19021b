"""Methods that are written once, as plans, and are plain on a `Client` and awaited on an `AsyncClient`."""

import inspect
from collections.abc import Callable, Coroutine
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload
from urllib.parse import quote

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.api.errors import InvalidInputError
from cotext.client.connection import Plan
from cotext.client.runners import Awaiting, Blocking
from cotext.client.splitting import ListRequestT, Splitting, call_in_parts

P = ParamSpec("P")
T = TypeVar("T")
Runner = TypeVar("Runner", Blocking, Awaiting)


class Group(Generic[Runner]):
    """The methods of one service."""

    def __init__(self, runner: Runner) -> None:
        self._runner: Runner = runner
        self._connection = runner.connection


class Method(Generic[P, T]):
    def __init__(
        self, plan: Callable[Concatenate[Any, P], Plan[T]], signature: inspect.Signature | None = None
    ) -> None:
        self._plan = plan
        own = inspect.signature(plan)
        self._signature = signature or inspect.Signature(list(own.parameters.values())[1:])
        self.__doc__ = plan.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._plan.__name__, self._plan.__qualname__ = name, f"{owner.__name__}.{name}"

    @overload
    def __get__(self, group: None, owner: type) -> Self: ...
    @overload
    def __get__(self, group: Group[Blocking], owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, group: Group[Awaiting], owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, group: Group[Any] | None, owner: type) -> Any:
        if group is None:
            return self

        def bound(*args: P.args, **kwargs: P.kwargs) -> Any:
            return group._runner.run(self._plan(group, *args, **kwargs))

        vars(update_wrapper(bound, self._plan))["__signature__"] = self._signature
        return bound


def whole(arguments: Callable[P, RequestT], endpoint: Endpoint[RequestT, ResponseT], doc: str) -> Method[P, ResponseT]:
    """A method that takes the fields of a request type as its `arguments`, and sends them as one request."""

    def plan(group: Group[Any], /, *args: P.args, **kwargs: P.kwargs) -> Plan[ResponseT]:
        return group._connection.call(endpoint, arguments(*args, **kwargs), repeatable=True)

    plan.__doc__ = doc
    return Method(plan, inspect.signature(arguments))


def in_parts(
    arguments: Callable[P, ListRequestT],
    endpoint: Endpoint[ListRequestT, ResponseT],
    doc: str,
    splitting: Splitting | None = None,
) -> Method[P, ResponseT]:
    """Like `whole`, for a list whose items do not bear on each other's answers."""

    def plan(group: Group[Any], /, *args: P.args, **kwargs: P.kwargs) -> Plan[ResponseT]:
        return call_in_parts(group._connection, endpoint, arguments(*args, **kwargs), splitting or Splitting())

    plan.__doc__ = f"{doc} The list may have any length."
    return Method(plan, inspect.signature(arguments))


def path_part(name: str) -> str:
    """Refuse a name that would turn a request's path into another endpoint's."""
    if "/" in name or not name.strip(".") or not name.isprintable():
        raise InvalidInputError(f"{name[:60]!r} cannot be a name. Use letters, digits, hyphens and underscores.")
    return quote(name, safe="")
