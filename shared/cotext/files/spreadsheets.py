"""Writing xlsx. Text stays text, whatever it looks like, and numbers suit any locale."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import NamedTuple, Self

from cotext.api.errors import TooLargeError
from cotext.locale import tr
from cotext.runtime.stopping import with_checkpoints

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_CELL_CHARACTERS = 32_767

_NARROWEST, _WIDEST, _MEASURED_ROWS = 10, 60, 100
_AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}


class Sheet(NamedTuple):
    """`columns` are the headings, each with its width in characters. None is an empty cell."""

    name: str
    columns: Sequence[tuple[str, int]]
    rows: Iterable[Sequence[str | float | None]]

    @classmethod
    def fitted(cls, name: str, header: Sequence[str], rows: Sequence[Sequence[str | float | None]]) -> Self:
        """Make each column about as wide as its first cells."""
        top = [header, *rows[:_MEASURED_ROWS]]
        lengths = (max(len(str(row[at] or "")) for row in top if at < len(row)) for at in range(len(header)))
        widths = (min(max(length + 3, _NARROWEST), _WIDEST) for length in lengths)
        return cls(name, list(zip(header, widths, strict=True)), rows)


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    """Each sheet gets a fixed header with filters. A cell that Excel cannot hold is refused, and never cut."""
    from xlsxwriter import Workbook  # Commands that write no workbook do not wait for this import.

    content = BytesIO()
    with Workbook(content, _AS_TEXT) as workbook:
        heading = workbook.add_format({"bold": True, "bottom": 1})
        wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
        for name, columns, rows in sheets:
            sheet, number = workbook.add_worksheet(name), 0
            for column, (title, width) in enumerate(columns):
                sheet.set_column(column, column, width, wrapped)
                sheet.write_string(0, column, title, heading)
            for number, row in enumerate(with_checkpoints(rows), 1):
                for column, cell in enumerate(row):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    if cell not in (None, "") and write(number, column, cell):
                        raise _too_large(name, number + 1)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, number, len(columns) - 1)
    return content.getvalue()


def _too_large(sheet: str, row: int) -> TooLargeError:
    return TooLargeError(
        tr(
            "Row {row:,} of the sheet {sheet} does not fit: xlsx holds {characters:,} characters a cell, and a million "
            "rows. Choose another format.",
            row=row,
            sheet=sheet,
            characters=MAX_CELL_CHARACTERS,
        )
    )
