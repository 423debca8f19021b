"""A bound on what a server reads of one upload. Each line and each stretch of text takes memory, however short."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from cotext.api.errors import TooLargeError
from cotext.runtime.stopping import checkpoint
from cotext_terminology.locale import tr


@dataclass
class _Budget:
    limit: int
    spent: int = 0


_BUDGET: ContextVar[_Budget | None] = ContextVar("budget", default=None)


@contextmanager
def limited_reading(most_parts: int) -> Iterator[None]:
    token = _BUDGET.set(_Budget(most_parts))
    try:
        yield
    finally:
        _BUDGET.reset(token)


def count_parts(number: int = 1) -> None:
    """Readers call it before they take the memory. It is a checkpoint too."""
    checkpoint()
    if budget := _BUDGET.get():
        budget.spent += number
        if budget.spent > budget.limit:
            detail = tr(
                "The upload has too much text, or too many lines or tags. Split it, or raise COTEXT_MAX_CHARACTERS."
            )
            raise TooLargeError(detail, code="too_many_characters")
