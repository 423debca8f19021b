"""CSV that is safe to open in a spreadsheet: text that would be a formula gets an apostrophe."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from io import BytesIO, TextIOWrapper

from cotext.runtime.stopping import with_checkpoints

# A semicolon starts a cell too, where a spreadsheet set to German or Italian opens a comma-separated file.
# One set to Chinese or Japanese also takes the full-width signs.
_FORMULA = re.compile(r"(^|;)(?='*[=+\-@＝＋－＠\t\r])|^(?='*\s+[=+\-@＝＋－＠])")
# Every formula has one, and this is much quicker to look for.
_SIGN = re.compile(r"[=+\-@＝＋－＠\t\r]")
_ESCAPED_FORMULA = re.compile(r"(^|;)'(?='*[=+\-@＝＋－＠\t\r])|^'(?='*\s+[=+\-@＝＋－＠])")


def write_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    """UTF-8 with the BOM that Excel needs. Numbers stay numbers, None is an empty cell, and all else is text."""
    content = BytesIO()
    content.write(BOM_UTF8)
    output = TextIOWrapper(content, "utf-8", "replace", newline="", write_through=True)
    writer = csv.writer(output, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_escaped, row) for row in with_checkpoints(rows))
    return content.getvalue()


def unescaped(cell: str) -> str:
    """Take out the apostrophes that `write_csv` put in."""
    return _ESCAPED_FORMULA.sub(r"\1", cell) if "'" in cell else cell


def _escaped(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    return _FORMULA.sub(r"\1'", text) if _SIGN.search(text := str(cell)) else text
