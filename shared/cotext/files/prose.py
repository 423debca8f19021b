"""Running text, from a text file or a Word document."""

import re
from typing import NamedTuple

from cotext.api.boundary import Heading
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile

# Text may start with a tag, as in `<Speaker> Good evening.`
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)


class Prose(NamedTuple):
    text: str
    headings: list[Heading]
    """Those that a Word document marks as such."""


def read_prose(file: InputFile) -> str:
    """A text file comes back as it is. Of a Word document, the body does, with a blank line between paragraphs."""
    return read_with_headings(file).text


def read_with_headings(file: InputFile) -> Prose:
    match format_of(file):
        case "workbook":
            raise file.error("is not text, but a workbook. Save it as plain text.")
        case "xml" if _MARKUP.match(file.text):
            raise file.error("is HTML or XML. Save its text alone.")
        case "word":
            from cotext.files.word.body import read_body  # A text file does not wait for lxml.

            text, headings = read_body(file)
            prose = Prose(file.within_limit(text), headings)
        case _:
            prose = Prose(file.text, [])
    if not prose.text.strip():
        raise file.error("is empty.", "empty_file")
    return prose
