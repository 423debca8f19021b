"""Which columns of a stimulus table hold the words, and their sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cotext.files.records import Schema
from cotext.files.rows import decimal_number, is_missing

WORD_COLUMNS = (
    *("target", "lemma", "word", "words", "target word", "target words", "targets", "stimulus", "stimuli"),
    *("word list", "wordlist", "letter string", "parola", "parole", "stimolo", "stimoli", "Wort", "Ita_Word"),
)
"""With the best name first."""
_TEXT_COLUMNS = ("text", "sentence", "frase", "testo", "Satz")
_PLACE_COLUMNS = {name: (name,) for name in ("index", "start", "end")}


@dataclass(frozen=True)
class ColumnChoice:
    """What the user said of a table: the names of its columns, and whether to pass over its sentences."""

    word: str | None = None
    text: str | None = None
    alone: bool = False

    @cached_property
    def schema(self) -> Schema:
        names = {"target": (self.word,) if self.word else WORD_COLUMNS}
        in_context = {"text": (self.text,) if self.text else _TEXT_COLUMNS} | _PLACE_COLUMNS
        return Schema(names if self.alone else names | in_context, required=[], list_name="items")

    def fields(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The positions of the fields, if they are enough to rate by. Without `text`, words are rated alone."""
        found = self.schema.columns(header)
        if "text" in found:
            return found if "target" in found or (not self.word and found.keys() & {"index", "start"}) else {}
        return {"target": found["target"]} if "target" in found and not self.text else {}

    def header_score(self, cells: Sequence[str]) -> int:
        named = self.schema.columns(cells)
        return len(self.fields(cells)) + len(named.keys() & {"target", "text"})

    def is_header(self, cells: Sequence[str]) -> bool:
        return len(cells) > 1 and bool(self.fields(cells))


def only_column_of_words(rows: Sequence[Sequence[str]]) -> int | None:
    """The position of a column of words, if all other columns are numbers."""
    columns = {at for cells in rows for at, cell in enumerate(cells) if not is_missing(cell) and not is_number(cell)}
    has_numbers = sum(any(map(is_number, cells)) for cells in rows) > len(rows) / 2
    return columns.pop() if len(columns) == 1 and has_numbers else None


def is_number(cell: str) -> bool:
    return decimal_number(cell) is not None
