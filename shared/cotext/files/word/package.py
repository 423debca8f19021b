"""The zip file of a Word document. A part is parsed when it is asked for, and saved as it was unless it is replaced."""

import posixpath
import zlib
from contextlib import suppress
from io import BytesIO
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from cotext.api.errors import InvalidInputError
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.xml import Element, count_nodes, local_name, read_xml
from cotext.locale import tr
from cotext.runtime.stopping import with_checkpoints

MAX_XML_BYTES = 64 * 2**20
MAX_NODES = 2_000_000
"""Tags and attributes, in all the parts that are read."""
MAX_BLOCKS = 300_000
"""Paragraphs, tables, rows and cells."""

_BYTES_A_CHARACTER = 4
_CONTENT_TYPES = "[content_types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


class Relationship(NamedTuple):
    """`kind` is the last word of its type, which strict documents share with others. `part` is None if missing."""

    kind: str
    part: str | None


class Package:
    """Parts are named by their paths in lower case. `main` is the one with the body."""

    def __init__(self, file: InputFile) -> None:
        self.file = file
        if format_of(file) != "word":
            raise self._damaged()
        self._archive = ZipFile(BytesIO(file.content))
        self._members = {_part_name(member.filename): member for member in self._archive.infolist()}
        self.roots: dict[str, Element] = {}
        self.changed: set[str] = set()
        self._bytes = self._nodes = self._blocks = 0
        self.main = next(iter(self.related("", "officeDocument")), "")
        self.check_root(self.main, "document")
        self.content_type = self._content_type(self.main)

    def root(self, part: str) -> Element:
        if part not in self.roots:
            self.roots[part] = self._parse(part)
        return self.roots[part]

    def check_root(self, part: str, name: str) -> None:
        """A part that is written to must be what its relationship says, and have a namespace for the new tags."""
        root = self.root(part)
        if local_name(root) != name or not etree.QName(root).namespace:
            raise self._damaged()

    def relationships(self, part: str) -> dict[str, Relationship]:
        """By their ids."""
        found = {}
        for each in self.root(name) if (name := _relationships_of(part)) in self._members else ():
            target = _target(each, part)
            is_inside = each.get("TargetMode") != "External" and target in self._members
            kind = each.get("Type", "").rpartition("/")[2]
            found[each.get("Id", "")] = Relationship(kind, target if is_inside else None)
        return found

    def related(self, part: str, kind: str) -> list[str]:
        parts = (each.part for each in self.relationships(part).values() if each.kind == kind)
        return list(dict.fromkeys(filter(None, parts)))

    def add(self, kind: str, content_type: str, root: Element) -> str:
        """Add a part that the main one refers to, and give its name."""
        names = (posixpath.join(posixpath.dirname(self.main), f"{kind}{number or ''}.xml") for number in count())
        part = next(name for name in names if name not in self._members)
        self.roots[part] = root

        types = self.root(_CONTENT_TYPES)
        for stale in [each for each in types if _part_name(each.get("PartName", "")) == part]:
            types.remove(stale)
        override = etree.QName(etree.QName(types).namespace, "Override")
        etree.SubElement(types, override, PartName=f"/{part}", ContentType=content_type)

        if (listing := _relationships_of(self.main)) not in self._members:
            self.roots[listing] = etree.fromstring(f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
        # One whose part was missing would come to mean the new part.
        for stale in [each for each in self.root(listing) if _target(each, self.main) == part]:
            self.root(listing).remove(stale)
        # A strict document names its relationships in a namespace of its own.
        main_type = next(
            name for each in self.root(_relationships_of("")) if (name := each.get("Type", "")).endswith("Document")
        )
        taken = self.relationships(self.main)
        attributes = {
            "Id": next(name for number in count(1) if (name := f"rId{number}") not in taken),
            "Type": f"{main_type.rpartition('/')[0]}/{kind}",
            "Target": posixpath.basename(part),
        }
        etree.SubElement(self.root(listing), f"{{{_RELATIONSHIPS}}}Relationship", attributes)
        self.changed |= {part, _CONTENT_TYPES, listing}
        return part

    def save(self) -> bytes:
        with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for part in with_checkpoints(dict.fromkeys([*self._members, *sorted(self.changed)])):
                member = self._members.get(part)
                if part in self.changed:
                    content = etree.tostring(self.roots[part], encoding="UTF-8", xml_declaration=True, standalone=True)
                else:
                    content = self._unpack(part)
                name, method = (member.filename, member.compress_type) if member else (part, None)
                archive.writestr(name, content, method)
        return saved.getvalue()

    def _content_type(self, part: str) -> str:
        types = (each for each in self.root(_CONTENT_TYPES) if _part_name(each.get("PartName", "")) == part)
        return next((each.get("ContentType", "") for each in types), "")

    def _parse(self, part: str) -> Element:
        self._bytes += self._members[part].file_size if part in self._members else 0
        limit = min(MAX_XML_BYTES, _BYTES_A_CHARACTER * (self.file.max_characters or MAX_XML_BYTES))
        if self._bytes > limit:
            message = tr("has more than {limit:,} bytes of text and formatting. Split it.", limit=limit)
            raise self.file.too_large(message)
        content = self._unpack(part)
        self._nodes = count_nodes(self.file, content, MAX_NODES, before=self._nodes)
        # Word opens no file with entities, and they could stand for any number of tags. A part may be in UTF-16.
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise self._damaged()
        try:
            root = read_xml(InputFile(self.file.name, content))
        except InvalidInputError:
            raise self._damaged() from None
        self._blocks += sum(1 for _ in root.iter("{*}p", "{*}tbl", "{*}tr", "{*}tc"))
        if self._blocks > MAX_BLOCKS:
            raise self.file.too_large(
                tr("has more than {limit:,} paragraphs, rows and cells. Split it.", limit=MAX_BLOCKS)
            )
        return root

    def _unpack(self, part: str) -> bytes:
        with suppress(BadZipFile, KeyError, ValueError, RuntimeError, EOFError, OverflowError, zlib.error):
            member = self._members[part]
            # With another method, or without a size to read, zipfile unpacks more than the member declares.
            if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with self._archive.open(member) as stream:
                    return stream.read(member.file_size)
        raise self._damaged()

    def _damaged(self) -> InvalidInputError:
        return self.file.error(tr("is no Word document, or a damaged one. Save it again as docx."))


def _part_name(path: str) -> str:
    return posixpath.normpath(unquote(path).replace("\\", "/")).lstrip("/").lower()


def _target(relationship: Element, source: str) -> str:
    path = relationship.get("Target", "").replace("\\", "/")
    return _part_name(posixpath.join("/", posixpath.dirname(source), path))


def _relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
