"""Word documents: the body with its tables and text boxes, then headers, footers and notes."""

from collections.abc import Iterator

from cotext.files.inputs import InputFile
from cotext.files.word import paragraph_text, read_stories
from cotext.files.xml import Element, local_name
from cotext_terminology.formats.documents.document import Document, TextUnit
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.termbase import GERMAN, ITALIAN


class WordDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self.units += read_docx(file)


def read_docx(file: InputFile) -> Iterator[TextUnit]:
    for kind, story in read_stories(file):
        yield from _units(story, "" if kind == "body" else f"{kind}, ")


def _units(story: Element, prefix: str) -> Iterator[TextUnit]:
    paired: set[Element] = set()
    number = 0
    for number_of_table, table in enumerate(story.iter("{*}tbl"), 1):
        for number_of_row, row in enumerate(table.iterchildren("{*}tr"), 1):
            row.set("place", f"{prefix}table {number_of_table}, row {number_of_row}")
    for element in story.iter("{*}tr", "{*}p"):
        if local_name(element) == "tr":
            if pair := _translation(element):
                paired.update(element.iter("{*}p"))
                yield TextUnit(*pair, label=element.get("place", "table"))
        elif element not in paired and (text := paragraph_text(element)).strip():
            place = next((row.get("place") for row in element.iterancestors("{*}tr")), None)
            number += place is None
            yield TextUnit(text, label=place or f"{prefix}paragraph {number}")


def _translation(row: Element) -> tuple[str, str] | None:
    """The German and the Italian of a row that sets them side by side, as South Tyrol's acts do."""
    if row.find(".//{*}tbl") is not None:
        return None
    cells = ("\n\n".join(map(paragraph_text, cell.iter("{*}p"))) for cell in row.iter("{*}tc"))
    filled = list(filter(str.strip, cells))
    sides = {language_of(cell): cell for cell in filled} if len(filled) == 2 else {}
    return (sides[GERMAN], sides[ITALIAN]) if sides.keys() == {GERMAN, ITALIAN} else None
