"""The terminology service's messages in German and Italian."""

from pathlib import Path

from cotext.locale import Catalog, translatable

__all__ = ["excerpt", "quoted", "tr", "translatable"]

tr = Catalog(Path(__file__).parent)


def quoted(words: str, longest: int | None = None) -> str:
    """On one line, between the language's own quotation marks."""
    is_cut = longest is not None and len(words) > longest
    return tr('"{words}"', words=" ".join(words[:longest].split()) + "…" * is_cut)


def excerpt(value: str) -> str:
    """A user's value, quoted, and short enough for a message."""
    return quoted(value, longest=60)
