"""What a Word document holds that is not checked."""

from collections.abc import Iterator

from cotext.api.termbases import Skipped
from cotext.files.word.markup import attribute, child
from cotext.files.word.package import Package
from cotext_terminology.formats.documents.word.revisions import AUTHOR
from cotext_terminology.locale import tr, translatable

EMBEDDED = ("oleObject", "package", "aFChunk", "subDocument")
"""The kinds of relationship that lead to a file within the file."""
EMBEDDED_FILE = translatable("An embedded or linked file was not read. Check it alone, or paste its text in.")
FOREIGN_COLUMN = translatable("A column in a language other than German and Italian was not checked.")


def unread_parts(package: Package) -> Iterator[Skipped]:
    """Text that the file holds, but that is no part of the document when it is printed."""
    comments = (each for part in package.related(package.main, "comments") for each in package.root(part))
    if count := sum(attribute(comment, "author") != AUTHOR for comment in comments):
        yield Skipped(tr("comments"), tr("Comments were not checked (comments: {count:,}).", count=count))
    glossaries = map(package.root, package.related(package.main, "glossaryDocument"))
    blocks = (each for glossary in glossaries for each in glossary.iter("{*}docPartPr"))
    if count := sum(attribute(child(block, "category", "gallery")) != "placeholder" for block in blocks):
        reason = tr("Building blocks and AutoText entries were not checked (entries: {count:,}).", count=count)
        yield Skipped(tr("building blocks"), reason)
