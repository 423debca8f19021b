"""Termbases in the database, with every version, and the ones in use in memory."""

from cotext_terminology.store.store import TermbaseStore, check_name

__all__ = ["TermbaseStore", "check_name"]
