"""Headers and footers."""

from collections.abc import Iterator

from cotext.files.word.blocks import Block
from cotext.files.word.markup import attribute, relationship_id
from cotext.files.word.package import Package
from cotext.files.word.stories import StoryReader
from cotext.files.xml import Element, local_name
from cotext_terminology.locale import tr, translatable

_NAMES = {"header": translatable("header"), "footer": translatable("footer")}


def read_margins(package: Package) -> Iterator[tuple[str, str, list[Block]]]:
    """The name, the part and the blocks of each."""
    relationships = package.relationships(package.main)
    # LibreOffice would copy a tracked change into the later section as plain text, with both the old and the new words.
    locked = {relationships[each].part for each in _inherited(package.root(package.main)) & relationships.keys()}
    for kind, name in _NAMES.items():
        for part in package.related(package.main, kind):
            yield (
                tr(name),
                part,
                StoryReader(masks_page_numbers=True).read(package.root(part), is_locked=part in locked),
            )


def _inherited(document: Element) -> set[str]:
    """The relationship ids of those that a later section takes over."""
    inherited: set[str] = set()
    current: dict[tuple[str, str], str] = {}
    for section in document.iter("{*}sectPr"):
        if (parent := section.getparent()) is not None and local_name(parent) != "sectPrChange":
            references = section.iterchildren("{*}headerReference", "{*}footerReference")
            own = {(local_name(each), attribute(each, "type")): relationship_id(each, "id") for each in references}
            inherited |= {reference for kind, reference in current.items() if kind not in own}
            current = own
    return inherited
