"""cotext judges words and sentences in their context."""

from cotext.client import AsyncClient, Client

__all__ = ["AsyncClient", "Client"]
