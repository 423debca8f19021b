"""The typed HTTP client."""

from cotext.client.client import DEFAULT_URL, Client

__all__ = ["DEFAULT_URL", "Client"]
