"""The body of a Word document as running text."""

from cotext.api.boundary import Heading
from cotext.files.inputs import InputFile
from cotext.files.word.blocks import paragraphs_of
from cotext.files.word.headings import HeadingLevels
from cotext.files.word.package import Package
from cotext.files.word.stories import StoryReader

_SEPARATOR = "\n\n"


def read_body(file: InputFile) -> tuple[str, list[Heading]]:
    package = Package(file)
    levels = HeadingLevels(package)
    texts, headings, start = [], [], 0
    for paragraph in paragraphs_of(StoryReader().read(package.root(package.main)), "text box", "hidden text"):
        if (text := paragraph.text).strip():
            if (level := levels.of(paragraph)) is not None:
                headings.append(Heading(start, start + len(text), level + 1))
            texts.append(text)
            start += len(text) + len(_SEPARATOR)
    return _SEPARATOR.join(texts), headings
