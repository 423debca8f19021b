"""A document as one text, for the service to align with its source or its translation."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from cotext.files.faults import OnFault
from cotext.files.inputs import InputFile
from cotext.language.tags import NAMES
from cotext_terminology.formats.documents import TextUnit, read_document
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.termbase import ITALIAN

_BLANK_LINE = "\n\n"


class WholeText:
    """The units' texts as the paragraphs of one `text`."""

    def __init__(self, units: Iterable[TextUnit]) -> None:
        self._units = list(units)
        self._starts = [0, *accumulate(len(unit.text) + len(_BLANK_LINE) for unit in self._units[:-1])]
        self.text = _BLANK_LINE.join(unit.text for unit in self._units)

    def place(self, offset: int) -> str:
        position = bisect_right(self._starts, offset) - 1
        return self._units[position].place(offset - self._starts[position])


def read_source(file: InputFile, on_fault: OnFault) -> WholeText:
    """An Italian document, or the Italian side of a bilingual one."""
    units = read_document(file, on_fault=on_fault)
    if any(unit.source for unit in units):
        units = [replace(unit, text=unit.source) for unit in units if unit.source]
    source = WholeText(units)
    if (language := language_of(source.text)) and language != ITALIAN:
        raise file.error(f"is {NAMES[language]}, and a source must be Italian. Give the original as --source.")
    return source
