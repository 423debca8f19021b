"""Running text, from a text file or a Word document."""

import re

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.word.blocks import paragraphs_of
from cotext.files.word.package import Package
from cotext.files.word.stories import StoryReader

# Text may start with a tag, as in `<Speaker> Good evening.`
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)


def read_prose(file: InputFile) -> str:
    """A text file comes back as it is. Of a Word document, the body does, with a blank line between paragraphs."""
    match format_of(file):
        case "workbook":
            raise file.error("is not text, but a workbook. Save it as plain text.")
        case "xml" if _MARKUP.match(file.text):
            raise file.error("is HTML or XML. Save its text alone.")
        case "word":
            package = Package(file)
            paragraphs = paragraphs_of(StoryReader().read(package.root(package.main)), "text box", "hidden text")
            text = "\n\n".join(filter(str.strip, (paragraph.text for paragraph in paragraphs)))
        case _:
            text = file.text
    if not text.strip():
        raise file.error("is empty.", "empty_file")
    return text
