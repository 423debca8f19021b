"""The optional parts of an install."""

from collections.abc import Iterator
from contextlib import contextmanager

from cotext.api.errors import SetupError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turn a missing package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f"In a checkout of cotext, run: pip install '.[{extra}]'"
        raise SetupError(f"The package {error.name} is not installed. {remedy}") from error
