"""Which paragraphs of a Word document are headings."""

import re

from cotext.files.word.blocks import Paragraph
from cotext.files.word.markup import attribute, child, number
from cotext.files.word.package import Package
from cotext.files.xml import Element

# Word stores its own styles under their English names, in whatever language it shows them.
_BUILT_IN = re.compile(r"title|heading ([1-9])", re.IGNORECASE)
_BODY_TEXT = 9
_LONGEST_CHAIN = 20


class HeadingLevels:
    """The document's title has level 0, and "Heading 1" level 1."""

    def __init__(self, package: Package) -> None:
        parts = package.related(package.main, "styles")
        styles = (style for part in parts for style in package.root(part).iterchildren("{*}style"))
        self._styles = {attribute(style, "styleId"): style for style in styles}

    def of(self, paragraph: Paragraph) -> int | None:
        holder: Element | None = paragraph.element
        parent = child(holder, "pPr", "pStyle")
        for _ in range(_LONGEST_CHAIN):  # Styles may be based on each other in a circle.
            if built_in := _BUILT_IN.fullmatch(attribute(child(holder, "name"))):
                return int(built_in[1] or 0)
            if (outline := child(holder, "pPr", "outlineLvl")) is not None:
                level = number(outline, _BODY_TEXT)
                return level + 1 if level < _BODY_TEXT else None
            if parent is None or (holder := self._styles.get(attribute(parent))) is None:
                break
            parent = child(holder, "basedOn")
        return None
