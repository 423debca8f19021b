"""Termbase files in and out: `reading` takes any format, and `export` writes them."""

from typing import NamedTuple

from cotext.api.termbases import ExportFormat
from cotext.files.spreadsheets import XLSX_MEDIA_TYPE


class ExportFile(NamedTuple):
    """`suffix` has its dot."""

    suffix: str
    media_type: str


EXPORT_FILES: dict[ExportFormat, ExportFile] = {
    "tbx": ExportFile(".tbx", "application/x-tbx+xml"),
    "tbx2": ExportFile(".tbx", "application/x-tbx+xml"),
    "csv": ExportFile(".csv", "text/csv"),
    "tsv": ExportFile(".tsv", "text/tab-separated-values"),
    "xlsx": ExportFile(".xlsx", XLSX_MEDIA_TYPE),
    "glossary": ExportFile(".tsv", "text/tab-separated-values"),
}
