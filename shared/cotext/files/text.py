"""Bytes to text."""

from charset_normalizer import from_bytes

from cotext.api.errors import InvalidInputError

WESTERN = ("utf_8", "utf_16", "cp1252")
CHINESE = ("utf_8", "utf_16", "gb18030")


def decode(content: bytes, name: str, encodings: tuple[str, ...] = WESTERN) -> str:
    """Read `content` in whichever of `encodings` it was saved in. Line ends stay as they are; a BOM goes."""
    match = from_bytes(content, cp_isolation=list(encodings), threshold=1.0).best()
    if match is None:
        raise InvalidInputError(f"{name} is not text in a known encoding. Save it as UTF-8.", code="unreadable_file")
    return str(match)
