"""Telling a file's format. The content decides, and the name only where the content leaves it open."""

import re
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Literal
from zipfile import BadZipFile, ZipFile

from cotext.files.delimited import has_header
from cotext.files.inputs import InputFile
from cotext.locale import tr, translatable

FileFormat = Literal["workbook", "word", "xml", "json", "table", "text"]

RECORD_FORMATS: tuple[FileFormat, ...] = ("workbook", "json", "table")
MAX_UNPACKED_BYTES = 256 * 2**20

# Some of these would pass for text.
_UNREAD = {
    b"%PDF": translatable("a PDF"),
    b"{\\rtf": translatable("an RTF file"),
    b"\xd0\xcf\x11\xe0": translatable("an old or password-protected Office file"),
}
_ZIP = b"PK\x03\x04"
_SUFFIXES: dict[str, FileFormat] = {".csv": "table", ".tsv": "table", ".tab": "table"}
_SUFFIXES |= {".json": "json", ".jsonl": "json", ".ndjson": "json"}
# Prose may start with `[Applause]` or `{Name: Lee}`. JSON may stand below comments and a Markdown fence.
_JSON = re.compile(
    r"(?:\s*+(?:#|//|```)[^\r\n]*+)*+\s*+"
    r"""(?:(?:\[\s*+)?\{\s*+(?:["']|\w++\s*+:\s*+["'\d\[{])|\[\s*+(?:"[^"\r\n]*+"\s*+,\s*+"|\]\s*+\Z))"""
)


def format_of(file: InputFile, is_header: Callable[[Sequence[str]], bool] | None = None) -> FileFormat:
    """`is_header` tells a table from text whatever the file's name, as for standard input or Excel's `.txt`.

    Any file that starts with a tag is `xml`.
    """
    for signature, kind in _UNREAD.items():
        if file.content.startswith(signature):
            raise file.error(tr("is {kind}. Save it as docx, xlsx, CSV or plain text.", kind=tr(kind)))
    if is_archive(file):
        return _office_format(file)
    # XML names its own encoding, so it is told before any bytes become text.
    if ascii_start(file).startswith(b"<"):
        return "xml"
    if file.text.count("\0") > len(file.text) / 10:
        raise file.error(tr("is not text, but binary data. Save it as docx, xlsx, CSV or plain text."))
    if _JSON.match(file.text):
        return "json"
    return "table" if is_header and has_header(file.text, is_header) else _SUFFIXES.get(file.suffix, "text")


def is_archive(file: InputFile) -> bool:
    return file.content.startswith(_ZIP)


def ascii_start(file: InputFile) -> bytes:
    """The first characters, without a BOM and the zero bytes of UTF-16."""
    return file.content[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _office_format(file: InputFile) -> FileFormat:
    """Refuses a file that unpacks past the limit. `zipfile` reads no more than the sizes that are summed here."""
    try:
        with ZipFile(BytesIO(file.content)) as archive:
            members = archive.infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise file.error(tr("is a damaged Office or zip file. Save it again as docx or xlsx.")) from None
    if (size := sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
        raise file.too_large(
            tr("unpacks to {size:,} bytes; the limit is {limit:,}. Split it.", size=size, limit=MAX_UNPACKED_BYTES)
        )
    folders = {member.filename.lower().lstrip("/").partition("/")[0] for member in members}
    if "word" in folders:
        return "word"
    if "xl" in folders:
        return "workbook"
    raise file.error(tr("is a zip file, but no Word document or workbook. Unpack it, or save it as docx or xlsx."))
