"""Plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.lines import Lines
from cotext.language.paragraphs import split_blocks
from cotext_terminology.formats.documents.budget import count_parts
from cotext_terminology.formats.documents.document import CorrectedFile, Correction, Document, TextUnit
from cotext_terminology.formats.documents.mapped import MappedText, Piece, changed
from cotext_terminology.locale import tr
from cotext_terminology.matching.tokens import pieces

_RETURN = re.compile(r"\r\n?")
# Markup may be most of a file, but scanning one huge line cannot be stopped.
_CHARACTERS_A_PART = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Paragraph(TextUnit):
    """Its places are the lines and columns of the file, markup included."""

    mapped: MappedText[InputFile] = field(repr=False, compare=False)
    lines: Lines = field(repr=False, compare=False)

    def place(self, offset: int | None = None) -> str:
        origin = self.mapped.origin(offset or 0)
        return f"{self.lines.number_at(origin)}:{self.lines.column_at(origin)}"


class TextDocument(Document):
    media_type = "text/plain"

    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        if format_of(file) in ("word", "workbook") or "\0" in file.text:
            raise file.error(tr("is not text. Save it as txt, Markdown, docx, XLIFF, TMX, CSV, TSV or xlsx."))
        count_parts(max(file.text.count("\n"), file.text.count("\r"), len(file.text) // _CHARACTERS_A_PART))
        self._lines = Lines(file.text)
        self._paragraphs = [each for start, text in _blocks(self._prose()) if (each := self._read(text, start)).text]
        self.units += (Paragraph(each.text, mapped=each, lines=self._lines) for each in self._paragraphs)

    def corrected(self, corrections: Sequence[Correction]) -> CorrectedFile:
        planned = (self._paragraphs[correction.unit].changes(correction.edits) for correction in corrections)
        escaped = [[each._replace(text=self._escape(each.text)) for each in plan] for plan in planned if plan]
        return corrected_text(self.file, escaped, self.media_type)

    def _prose(self) -> str:
        """The file's text, with whatever is not checked overwritten."""
        return self.file.text

    def _read(self, written: str, origin: int) -> MappedText[InputFile]:
        mapped, position = MappedText[InputFile](), 0
        for found in _RETURN.finditer(written):
            mapped.add(written[position : found.start()], self.file, origin + position)
            mapped.add("\n", self.file, origin + found.start(), origin + found.end())
            position = found.end()
        mapped.add(written[position:], self.file, origin + position)
        return mapped

    def _escape(self, text: str) -> str:
        return text


def corrected_text(file: InputFile, plans: Sequence[Sequence[Piece[InputFile]]], media_type: str) -> CorrectedFile:
    """`plans` has the changes of each correction. One that the file's encoding cannot hold is left out."""
    made = [plan for plan in plans if _can_hold(file, "".join(change.text for change in plan))]
    changes = sorted((change for plan in made for change in plan), key=lambda change: (change.start, change.end))
    content = file.encode(changed(file.text, changes)) if changes else file.content
    return CorrectedFile(content, media_type, len(made), 0)


def _can_hold(file: InputFile, text: str) -> bool:
    try:
        file.encode(text)
    except UnicodeError:
        return False
    return True


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    for block in split_blocks(text):
        for offset, piece in pieces(text[block.start : block.end]):
            yield block.start + offset, piece
