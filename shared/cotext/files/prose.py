"""Running text, from a text file or a Word document."""

import re

from cotext.api.errors import InvalidInputError
from cotext.files.tables import is_workbook
from cotext.files.text import ZIP, decode
from cotext.files.word import paragraph_text, read_stories

_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)


def read_prose(content: bytes, name: str) -> str:
    """A text file comes back as it is. Of a Word document, the body does, with a blank line between paragraphs."""
    if content.startswith(ZIP) and not is_workbook(content):
        _, body = next(read_stories(content, name))
        text = "\n\n".join(filter(str.strip, map(paragraph_text, body.iter("{*}p"))))
    else:
        text = decode(content, name)
    if _MARKUP.match(text):
        raise InvalidInputError(f"{name} is HTML or XML. Save its text alone.", code="unreadable_file")
    if not text.strip():
        raise InvalidInputError(f"{name} is empty.", code="empty_file")
    return text
