"""The bilingual files of translation tools."""

from cotext_terminology.formats.documents.bitexts.tmx import TmxDocument
from cotext_terminology.formats.documents.bitexts.xliff import XliffDocument

__all__ = ["TmxDocument", "XliffDocument"]
