"""cotext judges words and sentences in their context."""

from cotext.client import Client

__all__ = ["Client"]
