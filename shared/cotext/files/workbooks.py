"""The cells of an xlsx workbook, as text. Use it through `cotext.files.tables`."""

import sys
from collections import defaultdict
from io import BytesIO

from msgspec.json import Decoder
from python_calamine import SheetVisibleEnum, load_workbook

from cotext.files import sheet_reader
from cotext.files.inputs import InputFile
from cotext.files.rows import Row
from cotext.files.sheet_reader import MAX_CELLS, MAX_CHARACTERS, TOO_LARGE
from cotext.locale import tr
from cotext.runtime.stopping import run_program, with_checkpoints


def read_workbook(file: InputFile) -> dict[str, list[Row]]:
    """The rows of each visible sheet. A formula gives the value that was saved with it."""
    length = min(MAX_CHARACTERS, file.max_characters or MAX_CHARACTERS)
    most_cells = min(MAX_CELLS, length)
    # -P keeps this folder, which has an xml.py, off the module path.
    reader = run_program([sys.executable, "-P", sheet_reader.__file__, str(most_cells), str(length)], file.content)
    # A signal means that the reader ran out of memory or time.
    if reader.returncode == TOO_LARGE or reader.returncode < 0:
        excess = tr("has more than {cells:,} cells or {length:,} characters.", cells=most_cells, length=length)
        raise file.too_large(f"{excess} {tr('Delete unused rows and columns, or split it.')}")
    if reader.returncode:
        raise file.error(tr("is not a readable xlsx workbook. Save it again as xlsx or CSV."))
    sheets = defaultdict(list)
    for sheet, number, cells in map(
        Decoder(tuple[str, int, list[str]]).decode, with_checkpoints(BytesIO(reader.stdout))
    ):
        sheets[sheet].append(Row(number, cells))
    return sheets


def hidden_sheets(file: InputFile) -> list[str]:
    """The names of the sheets that `read_workbook` leaves out. Call that first: it refuses what is too large."""
    with load_workbook(BytesIO(file.content)) as workbook:
        return [sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
