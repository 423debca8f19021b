"""Bytes to text."""

from charset_normalizer import from_bytes

from cotext.api.errors import InvalidInputError

WESTERN = ("utf_8", "utf_16", "cp1252")
CHINESE = ("utf_8", "utf_16", "gb18030")


def decode(content: bytes, name: str, encodings: tuple[str, ...] = WESTERN) -> str:
    """Read `content` in whichever of `encodings` it was saved in. Line ends stay as they are; a BOM goes."""
    matches = from_bytes(content, cp_isolation=list(encodings), threshold=1.0)
    # Valid UTF-8 is UTF-8, even where its bytes look more like words in another encoding.
    match = next((match for match in matches if "utf_8" in match.could_be_from_charset), matches.best())
    # Many NULs mean binary data, or UTF-16 that lacks its BOM.
    if match is None or str(match).count("\0") > len(content) / 10:
        raise InvalidInputError(f"{name} is not text in a known encoding. Save it as UTF-8.", code="unreadable_file")
    return str(match)
