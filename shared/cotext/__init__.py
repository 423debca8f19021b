"""cotext judges words and sentences in their context."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["AsyncClient", "Client"]

if TYPE_CHECKING:
    from cotext.client import AsyncClient, Client
else:
    # Every module of the package runs this file first, and most have no use for httpx.
    def __getattr__(name: str) -> object:
        if name in __all__:
            return getattr(import_module("cotext.client"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
