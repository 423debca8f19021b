"""Tables of target words in sentences: CONcreTEXT's TSV, and users' own in its manner."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from cotext.api.concreteness import TargetItem
from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.files.faults import OnFault, refuse
from cotext.files.tables import Row, Table, column_key, has_header, is_workbook, read_tables, whole_number
from cotext.files.text import ZIP, decode
from cotext_concreteness.words.forms import is_form_of
from cotext_concreteness.words.function_words import LANGUAGES
from cotext_concreteness.words.tokens import Token, plain, tokenize

_COLUMNS = {
    "text": ("text", "sentence"),
    "target": ("target", "lemma", "word"),
    "index": ("index",),
    "start": ("start",),
    "end": ("end",),
    "pos": ("pos",),
    "rating": ("mean", "avg", "rating", "concreteness"),
}
_PARTS_OF_SPEECH = {"n": "N", "noun": "N", "v": "V", "verb": "V"}
_DECIMAL = re.compile(r"\+?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")


@dataclass(frozen=True)
class RatedItem:
    place: str
    """The line, or the sheet and row."""
    query: TargetItem
    lemma: str
    pos: str
    rating: float | None
    note: str = ""
    """What was doubtful or put right in the row."""


def is_table(content: bytes, name: str) -> bool:
    """Tell a table from running text: by its kind of file, or by a header among its first lines."""
    if content.startswith(ZIP):
        return is_workbook(content)
    return name.lower().endswith((".tsv", ".csv")) or has_header(decode(content, name), _is_header)


def read_items(content: bytes, name: str, *, rated: bool = False, on_fault: OnFault = refuse) -> list[RatedItem]:
    """Read every row. With `rated`, each must have a rating from 1 to 7."""
    tables = [table for table in read_tables(content, name, _known_columns) if _is_header(table.header)]
    if not tables:
        raise InvalidInputError(
            f"{name} needs a header that names TEXT, and TARGET, INDEX or START and END.", code="missing_column"
        )
    if not any(table.rows for table in tables):
        raise InvalidInputError(f"{name} has no rows below its header.", code="empty_file")
    return [item for table in tables for item in _items(table, name, rated, on_fault)]


def _named(cells: Sequence[str]) -> set[str]:
    keys = set(map(column_key, cells))
    return {field for field, names in _COLUMNS.items() if keys.intersection(names)}


def _known_columns(cells: Sequence[str]) -> int:
    return len(_named(cells))


def _is_header(cells: Sequence[str]) -> bool:
    fields = _named(cells)
    return "text" in fields and bool(fields & {"target", "index", "start"})


def _items(table: Table, name: str, rated: bool, on_fault: OnFault) -> list[RatedItem]:
    columns = {field: table.column(*names) for field, names in _COLUMNS.items()}
    if rated and columns["rating"] is None:
        raise InvalidInputError(f"{name} has no ratings. Name their column MEAN or AVG.", code="missing_column")
    items = []
    for row in map(_unquoted, table.data_rows()):
        place = table.place(row)
        try:
            _check_width(row, table)
            items.append(_item(place, {field: row.cell(column) for field, column in columns.items()}, rated))
        except InvalidInputError as error:
            on_fault(InvalidInputError(f"{name}, {place}: {error.detail}", code="invalid_row"))
    return items


def _unquoted(row: Row) -> Row:
    """Take apart a row that stands in quotation marks as a whole."""
    is_whole = "\t" in row.cells[0] and not any(row.cells[1:])
    return Row(row.number, row.cells[0].split("\t")) if is_whole else row


def _check_width(row: Row, table: Table) -> None:
    if table.overflows(row):
        raise InvalidInputError("the row has more cells than the header. Put quotation marks around the text.")


def _item(place: str, cells: dict[str, str], rated: bool) -> RatedItem:
    text, lemma, note = cells["text"], cells["target"], ""
    if not text:
        raise InvalidInputError("TEXT is empty. Fill it in, or delete the row.")
    if cells["start"] or cells["end"]:
        query = TargetItem(text, whole_number(cells["start"], "START"), whole_number(cells["end"], "END"))
    elif cells["index"]:
        span, note = _indexed(text, whole_number(cells["index"], "INDEX"), plain(lemma))
        query = TargetItem(text, span.start, span.end)
    elif lemma:
        query = TargetItem(text, target=lemma)
    else:
        raise InvalidInputError("the row names no word. Fill in TARGET or INDEX.")
    pos = _PARTS_OF_SPEECH.get(cells["pos"].lower(), cells["pos"])
    rating = _rating(cells["rating"]) if rated else None
    return RatedItem(place, query, plain(lemma or text[query.start : query.end]), pos, rating, note)


def _indexed(text: str, index: int, lemma: str) -> tuple[Span, str]:
    """INDEX counts from 0. Where it misses the target by one, as when it was counted from 1, the target decides."""
    chunks = [[token for token in tokenize(text, Span(*m.span())) if token.is_word] for m in re.finditer(r"\S+", text)]
    stem = lemma[: max(3, len(lemma) - 3)]
    pointed = chunks[index] if index < len(chunks) else []
    if found := _inflected(pointed, lemma) or _starting(pointed, lemma):
        return found, ""

    elsewhere = {at: span for at, words in enumerate(chunks) if (span := _inflected(words, lemma))}
    elsewhere = elsewhere or {at: span for at, words in enumerate(chunks) if lemma and (span := _starting(words, stem))}
    nearest = min(elsewhere, key=lambda at: abs(at - index), default=None)
    doubt = f"INDEX is {index}, but TARGET stands at {nearest}, counting from 0."
    if nearest is not None and (abs(nearest - index) == 1 or not pointed):
        return elsewhere[nearest], f"{doubt} That word is rated."
    if found := _starting(pointed, ""):  # It may be a form that no dictionary has.
        return found, f"{doubt} The word at INDEX is rated." if elsewhere else ""
    raise InvalidInputError(f"INDEX {index} is no word of TEXT, whose {len(chunks)} tokens are counted from 0.")


def _inflected(words: list[Token], lemma: str) -> Span | None:
    found = (word for word in words if lemma and any(is_form_of(word.form, lemma, each) for each in LANGUAGES))
    return next((Span(word.start, word.end) for word in found), None)


def _starting(words: list[Token], prefix: str) -> Span | None:
    found = [word for word in words if word.form.startswith(prefix)]
    return Span(found[0].start, found[-1].end) if found else None


def _rating(cell: str) -> float:
    cell = unicodedata.normalize("NFKC", cell)
    if _DECIMAL.fullmatch(cell) and 1 <= (rating := float(cell.replace(",", "."))) <= 7:
        return rating
    raise InvalidInputError(f"the rating is {cell[:20]!r}, and must be a number from 1 to 7. Convert other scales.")
