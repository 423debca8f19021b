"""The terminology service's messages in German and Italian."""

from pathlib import Path

from cotext.locale import Catalog, translatable

__all__ = ["quoted", "tr", "translatable"]

tr = Catalog(Path(__file__).parent)


def quoted(words: str) -> str:
    """On one line, between the language's own quotation marks."""
    return tr('"{words}"', words=" ".join(words.split()))
