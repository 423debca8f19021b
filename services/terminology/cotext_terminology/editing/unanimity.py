"""An edit is made only if every reading of the sentence asks for the same one."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


class UnsureError(Exception):
    """The grammar of a correction would be a guess."""


def unanimous(outcomes: Iterable[T | None]) -> T:
    """The outcome that all readings share. None stands for a reading that has none."""
    distinct = set(outcomes)
    outcome = distinct.pop() if len(distinct) == 1 else None
    if outcome is None:
        raise UnsureError
    return outcome
