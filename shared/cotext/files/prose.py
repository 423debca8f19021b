"""Running text, from a text file or a Word document."""

import re

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.word import paragraph_text, read_stories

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
            _, body = next(read_stories(file))
            text = "\n\n".join(filter(str.strip, map(paragraph_text, body.iter("{*}p"))))
        case _:
            text = file.text
    if not text.strip():
        raise file.error("is empty.", "empty_file")
    return text
