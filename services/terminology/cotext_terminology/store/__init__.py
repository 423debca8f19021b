"""Termbases in the database, with every version, and the ones in use in memory."""

from cotext.storage import names
from cotext_terminology.store.store import TermbaseStore

__all__ = ["TermbaseStore", "check_name"]


def check_name(name: str) -> None:
    names.check_name(name, "termbase")
