"""Termbases in the database, with every version, and the ones in use in memory."""

from cotext_terminology.store.store import TermbaseStore

__all__ = ["TermbaseStore"]
