"""The terminology service's messages in German and Italian."""

from pathlib import Path

from cotext.locale import Catalog, translatable

__all__ = ["tr", "translatable"]

tr = Catalog(Path(__file__).parent)
