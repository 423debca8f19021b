"""What each reader gives: a file's text units, what it left unread, and a way to write corrections back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import Skipped
from cotext.api.terminology import Edit
from cotext.files.inputs import InputFile
from cotext_terminology.locale import tr


@dataclass(frozen=True, slots=True)
class TextUnit:
    """German `text` and its Italian `source`."""

    text: str
    source: str | None = None
    label: str = ""

    @property
    def has_text(self) -> bool:
        return bool(self.text.strip() or (self.source or "").strip())

    def place(self, offset: int | None = None) -> str:
        """Where the unit is, or the character at `offset` in a format that tells that."""
        return self.label


class Correction(NamedTuple):
    """One problem, from `start` to `end` in the text of the unit at position `unit`. The range may be empty.

    `edits` are in the same text, in order, and overlap no other correction's. They are made all or none. Without any,
    or where the file's markup does not allow them, the problem becomes a `note`.
    """

    unit: int
    start: int
    end: int
    edits: Sequence[Edit]
    note: str


class CorrectedFile(NamedTuple):
    """Of the corrections, `edited` were made and `noted` became notes. A format with no notes leaves the others out."""

    content: bytes
    media_type: str
    edited: int
    noted: int


class Document:
    """A subclass reads its file when it is made.

    `skipped` is text that was not read, and `faults` are rows or entries that are malformed. A unit may be empty.
    """

    def __init__(self, file: InputFile) -> None:
        self.file = file
        self.units: list[TextUnit] = []
        self.skipped: list[Skipped] = []
        self.faults: list[InvalidInputError] = []

    def corrected(self, corrections: Sequence[Correction]) -> CorrectedFile:
        """The file in its own format, with the corrections, which come in the order of the text. Call it once."""
        raise self.file.error(tr("is in a format that cannot be corrected. Ask for a report instead."), "wrong_format")
