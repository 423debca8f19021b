"""Spanish sentences from plain lines, from any of Tatoeba's exports, from a table, or from JSON."""

import re
from collections import Counter
from collections.abc import Sequence

from cotext.files.compressed import unpacked
from cotext.files.delimited import has_header
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.lines import LINE_END
from cotext.files.prose import read_prose
from cotext.files.rows import column_key
from cotext.files.tables import OVERFLOW, Table, read_tables
from cotext_corpus.spanish.words import STOP_WORDS, words_of

SENTENCE_COLUMNS = ("sentence", "oración", "oracion", "frase", "text", "texto")
_SAMPLE_ROWS = 200
_TOP = 2**14
_EXPORT_LINE = re.compile(r'^[ "]*\d+[ "]*[\t,;][ "]*[a-z]{3,4}[ "]*[\t,;]', re.M | re.I)
# The export of all languages has over ten million lines, which is more than a table may have.
_OTHER_LANGUAGE = re.compile(r"^\d+\t(?!spa\t)(?:[a-z]{3,4}|\\N)\t.*\n?", re.M)
_LANGUAGE = re.compile(r"[a-z]{3,4}", re.I)
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_LIST_MARK = re.compile(r"(?:\d{1,7}[.)]|[•*])\s")


def read_sentences(file: InputFile) -> list[str]:
    """Give each sentence with single spaces, in the file's order."""
    file = _unpacked(file)
    if format_of(file) not in ("workbook", "json"):
        text = LINE_END.sub("\n", read_prose(file))
        if not _is_table(text):
            return _tidied(_plain_lines(text), file)
        if not (text := _OTHER_LANGUAGE.sub("", text)).strip():
            return _tidied([], file)
        file = InputFile(file.name, text.encode(), "utf-8")
    tables = read_tables(file, _is_header)
    named = [table for table in tables if table.header]
    return _tidied([cell for table in named or tables[:1] for cell in _spanish_cells(table, file)], file)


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


def _unpacked(file: InputFile) -> InputFile:
    file = unpacked(file)
    if file.content[257:263] in (b"ustar\0", b"ustar "):
        raise file.error("is a tar archive. Unpack it.")
    return file


def _is_header(cells: Sequence[str]) -> bool:
    return any(column_key(cell) in SENTENCE_COLUMNS for cell in cells)


def _is_table(text: str) -> bool:
    lines = [line.strip() for line in text[:_TOP].split("\n") if line.strip()]
    with_columns = sum("\t" in line or bool(_EXPORT_LINE.match(line)) for line in lines)
    return with_columns > len(lines) / 2 or has_header(text, lambda cells: len(cells) > 1 and _is_header(cells))


def _spanish_cells(table: Table, file: InputFile) -> list[str]:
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
        raise file.error_at(table.place(broken), OVERFLOW)
    languages = [column_key(row.cell(column - 1 if column else None)) for row in rows]
    if "spa" in languages or (not table.header and all(map(_LANGUAGE.fullmatch, languages))):
        rows = [row for row, language in zip(rows, languages, strict=True) if language == "spa"]
    return [row.cell(column) for row in rows]


def _tidied(lines: Sequence[str], file: InputFile) -> list[str]:
    if sentences := [" ".join(words) for line in lines if (words := line.replace("\0", "").split())]:
        return sentences
    raise file.error("has no Spanish sentence. Give one a line, or a Tatoeba export.", "empty_file")
