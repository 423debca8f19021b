"""Bytes to text."""

from charset_normalizer import from_bytes

from cotext.api.errors import InvalidInputError

WESTERN = ("utf_8", "utf_16", "cp1252")
CHINESE = ("utf_8", "utf_16", "gb18030")

ZIP = b"PK\x03\x04"

_UNREAD = {b"%PDF": "a PDF", b"{\\rtf": "an RTF file", b"\xd0\xcf\x11\xe0": "an old or password-protected Office file"}


def refuse_unread(content: bytes, name: str, wanted: str) -> None:
    """Name the kinds of file that no reader takes. Some would pass for text."""
    for signature, kind in _UNREAD.items():
        if content.startswith(signature):
            raise InvalidInputError(f"{name} is {kind}. Save it as {wanted}.", code="unreadable_file")


def decode(content: bytes, name: str, encodings: tuple[str, ...] = WESTERN) -> str:
    """Read `content` in whichever of `encodings` it was saved in. Line ends stay as they are; a BOM goes."""
    refuse_unread(content, name, "plain text")
    if content.startswith(ZIP):
        detail = f"{name} is not text, but an Office or zip file. Save it as plain text."
        raise InvalidInputError(detail, code="unreadable_file")
    matches = from_bytes(content, cp_isolation=list(encodings), threshold=1.0)
    # Valid UTF-8 is UTF-8, even where its bytes look more like words in another encoding.
    match = next((match for match in matches if "utf_8" in match.could_be_from_charset), matches.best())
    # Many NULs mean binary data, or UTF-16 that lacks its BOM.
    if match is None or str(match).count("\0") > len(content) / 10:
        raise InvalidInputError(f"{name} is not text in a known encoding. Save it as UTF-8.", code="unreadable_file")
    return str(match)
