"""What users type, in the form in which it is stored and compared."""

import re
import unicodedata
from hashlib import sha256
from urllib.parse import urlsplit

from cotext.api.errors import InvalidInputError

ID = re.compile(r"[0-9a-f]{16}")

_SPACE = re.compile(r"[\s\0\ufeff]+")
_ENTITY = re.compile(r"(?:(?:https?://)?(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/|wd:)?(Q[1-9][0-9]{0,11})/?", re.I)


def storable(text: str) -> str:
    """PostgreSQL stores no NUL. A space in its place keeps every offset."""
    return text.replace("\0", " ")


def one_line(text: str) -> str:
    return _SPACE.sub(" ", text).strip()


def key_of(name: str) -> str:
    """The same for every way to type one name."""
    return one_line(unicodedata.normalize("NFKC", name)).casefold()


def id_of(text: str) -> str:
    """The same for a text however it is wrapped, and however its accents are encoded."""
    return sha256(key_of(text).encode()).hexdigest()[:16]


def words_of(text: str) -> str:
    """The same for a text whatever its punctuation, too."""
    return " ".join(re.findall(r"\w+", key_of(text)))


def reviewer_name(typed: str) -> str:
    if name := one_line(typed):
        return name
    raise InvalidInputError("reviewer: it is blank. Send your name.")


def source_link(typed: str | None, field: str) -> str | None:
    """Pages make a link of it, so no other scheme gets in."""
    if not (link := (typed or "").strip().replace(" ", "%20")):
        return None
    try:
        is_web_link = re.match(r"https?://", link, re.I | re.A) and link.isprintable() and urlsplit(link).hostname
    except ValueError:
        is_web_link = None
    if not is_web_link:
        raise InvalidInputError(
            f"{field}: {link[:80]!r} is no web link. Write one that starts with https:// or http://, or leave it out.",
            code="invalid_link",
        )
    return link


def is_entity(typed: str) -> bool:
    return bool(_ENTITY.fullmatch(typed.strip()))


def wikidata_link(typed: str | None, field: str) -> str | None:
    if not (typed := (typed or "").strip()):
        return None
    if entity := _ENTITY.fullmatch(typed):
        return f"https://www.wikidata.org/wiki/{entity[1].upper()}"
    raise InvalidInputError(
        f"{field}: {typed[:80]!r} is no Wikidata entity. Write an id such as Q31207 or its link, or leave it out.",
        code="invalid_link",
    )
