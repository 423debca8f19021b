"""Spanish sentences from plain lines, from any of Tatoeba's exports, from a table, or from JSON Lines."""

import bz2
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from cotext.api.errors import InvalidInputError
from cotext.files.tables import Table, column_key, has_header, is_workbook, read_tables
from cotext.files.text import decode
from cotext_corpus.formats.json_lines import read_json_lines
from cotext_corpus.spanish.words import STOP_WORDS, words_of

SENTENCE_COLUMNS = ("sentence", "oración", "oracion", "frase", "text", "texto")
_SAMPLE_ROWS = 200
_TOP = 2**14
_EXPORT_LINE = re.compile(r'^[ "]*\d+[ "]*[\t,;][ "]*[a-z]{3,4}[ "]*[\t,;]', re.M | re.I)
# The export of all languages has over ten million lines, which is more than a table may have.
_OTHER_LANGUAGE = re.compile(r"^\d+\t(?!spa\t)(?:[a-z]{3,4}|\\N)\t.*\n?", re.M)
_LANGUAGE = re.compile(r"[a-z]{3,4}", re.I)
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_LIST_MARK = re.compile(r"(?:\d{1,7}[.)]|[•*])\s")


class _Record(Struct):
    sentence: str


def read_sentences(content: bytes, name: str) -> list[str]:
    """Give each sentence with single spaces, in the file's order."""
    content = _unpacked(content, name)
    if not is_workbook(content):
        text = re.sub(r"\r\n?", "\n", decode(content, name))
        if _JSON.match(text):
            return _tidied([record.sentence for _, record in read_json_lines(content, name, _Record)], name)
        if not _is_table(text):
            return _tidied(_plain_lines(text), name)
        content = _OTHER_LANGUAGE.sub("", text).encode()
        if not content.strip():
            return _tidied([], name)
    tables = read_tables(content, name, _is_header)
    table = next((table for table in tables if table.header), tables[0])
    return _tidied(_spanish_cells(table, name), name)


def _plain_lines(text: str) -> list[str]:
    """Take away a list's numbers, and the header and quotation marks of a spreadsheet's one column."""
    lines = [line for raw in text.split("\n") if (line := raw.strip())]
    if has_title := bool(lines) and _is_header([lines[0].strip('"')]):
        del lines[0]
    quoted = [line for line in lines if '"' in line]
    # A sentence may be a quotation, but a spreadsheet quotes only where a separator or a quotation mark makes it.
    is_needed = has_title or all(re.search('[,;"]', line[1:-1]) for line in quoted)
    if is_needed and all(map(_QUOTED_CELL.fullmatch, quoted)):
        lines = [line[1:-1].replace('""', '"') if '"' in line else line for line in lines]
    return [line.split(maxsplit=1)[-1] for line in lines] if all(map(_LIST_MARK.match, lines)) else lines


def _unpacked(content: bytes, name: str) -> bytes:
    if content.startswith(b"BZh"):
        with suppress(OSError, ValueError):
            content = bz2.decompress(content)
    if content[257:263] in (b"ustar\0", b"ustar ") or content[4:10] == b"1AY&SY":
        raise InvalidInputError(f"{name} is a tar archive or is damaged. Unpack it.", code="unreadable_file")
    return content


def _is_header(cells: Sequence[str]) -> bool:
    return any(column_key(cell) in SENTENCE_COLUMNS for cell in cells)


def _is_table(text: str) -> bool:
    lines = [line.strip() for line in text[:_TOP].split("\n") if line.strip()]
    with_columns = sum("\t" in line or bool(_EXPORT_LINE.match(line)) for line in lines)
    return with_columns > len(lines) / 2 or has_header(text, lambda cells: len(cells) > 1 and _is_header(cells))


def _spanish_cells(table: Table, name: str) -> list[str]:
    rows = list(table.data_rows())
    column = table.column(*SENTENCE_COLUMNS)
    if column is None:
        # An export of pairs has no header, and may have Spanish on either side.
        spanish = Counter(
            position
            for row in rows[:_SAMPLE_ROWS]
            for position, cell in enumerate(row.cells)
            for word in words_of(cell)
            if word in STOP_WORDS
        )
        column = max(spanish, key=spanish.__getitem__, default=None)
    if broken := next((row for row in rows if table.overflows(row)), None):
        raise InvalidInputError(f"{name}, {table.place(broken)}: more cells than columns. Put quotes around the text.")
    languages = [column_key(row.cell(column - 1 if column else None)) for row in rows]
    if "spa" in languages or (not table.header and all(map(_LANGUAGE.fullmatch, languages))):
        rows = [row for row, language in zip(rows, languages, strict=True) if language == "spa"]
    return [row.cell(column) for row in rows]


def _tidied(lines: Sequence[str], name: str) -> list[str]:
    if sentences := [" ".join(words) for line in lines if (words := line.replace("\0", "").split())]:
        return sentences
    raise InvalidInputError(f"{name} has no Spanish sentence. Give one a line, or a Tatoeba export.", code="empty_file")
