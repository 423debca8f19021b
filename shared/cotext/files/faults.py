"""What a reader does with one faulty row or entry among good ones."""

from collections.abc import Callable

from cotext.api.errors import InvalidInputError

OnFault = Callable[[InvalidInputError], None]
"""Is given each fault. If it returns, the reader passes over the entry and goes on."""


def refuse(fault: InvalidInputError) -> None:
    """For a file that must be whole, as for training or scoring."""
    raise fault
