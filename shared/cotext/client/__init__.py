"""The typed HTTP client."""

from cotext.client.client import AsyncClient, Client
from cotext.client.connection import DEFAULT_URL

__all__ = ["DEFAULT_URL", "AsyncClient", "Client"]
