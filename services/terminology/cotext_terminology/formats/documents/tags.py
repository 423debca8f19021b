"""Markup that is kept as text: HTML's tags and entities, and the codes of OmegaT, Phrase and memoQ."""

import html
import re
from collections.abc import Callable
from typing import Literal

from cotext_terminology.formats.documents.mapped import Gap, Holder, MappedText

Role = Gap | Literal["start", "end", "silent"]
"""What a code does to the text. `start` and `end` are the two halves of a pair, such as formatting."""

_NAME = r"[A-Za-z][\w:.-]{0,60}+"
_ATTRIBUTE = rf"""\s++{_NAME}(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?"""
# A form's <Name des Antragstellers> or <Datum> is text.
TAG = (
    rf"</{_NAME}\s*+>|<{_NAME}\s*+/>|<(?:[a-z][a-z\d]{{0,9}}|[A-Z]{{1,2}}\d?)>"
    rf"|<{_NAME}(?=[^<>=]*+=)(?:{_ATTRIBUTE})++\s*+/?>"
)
_MARKUP = re.compile(
    rf"(?P<tag>{TAG})|(?P<entity>&#?\w{{1,31}};)"
    r"|(?P<start>\{(?:\d{1,4}|[biu^_]{1,4})>|\[\d{1,4}\}|<\d{1,4}>)"
    r"|(?P<end><(?:\d{1,4}|[biu^_]{1,4})\}|\{\d{1,4}\]|</\d{1,4}>)"
    r"|(?P<placeholder>\{(?:\d{1,4}|j)\}|<\d{1,4}/>)"
)
_TAG_NAME = re.compile(r"</?(?:\w{1,20}:)?([A-Za-z]+[1-6]?)")
_NAMES: dict[Role, str] = {
    "line": "br lb cr tab ptab break linebreak softreturn nbsp pb",
    "block": "p div li ul ol dl dt dd table tr td th h1 h2 h3 h4 h5 h6 hr blockquote section title caption option",
    "silent": "wbr shy softhyphen optionalhyphen bookmarkstart bookmarkend prooferr lastrenderedpagebreak",
    "placeholder": "img input",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}

ATTRIBUTE_TEXT = re.compile(r"""\s(?:alt|title)\s*+=\s*+["'][^"'<>]*?[^\W\d_]""")
"""Readers see these attributes, but they are not checked."""


def named_role(code: str) -> Role | None:
    """What the tags in a piece of markup are known to do. OmegaT puts a number after a tag's name."""
    names = (name.lower() for name in _TAG_NAME.findall(code))
    roles = {_ROLES.get(name) or _ROLES.get(name.rstrip("123456")) for name in names}
    return next((role for role in _NAMES if role in roles), None)


def role_of_tag(tag: str) -> Role:
    return named_role(tag) or ("end" if tag.startswith("</") else "placeholder" if tag.endswith("/>") else "start")


def add_code(mapped: MappedText[Holder], role: Role) -> None:
    if role == "start":
        mapped.open_span()
    elif role == "end":
        mapped.close_span()
    elif role != "silent":
        mapped.add_gap(role)


def add_tagged(
    mapped: MappedText[Holder],
    written: str,
    holder: Holder | None,
    origin: int = 0,
    role_of_placeholder: Callable[[str], Role] = lambda _: "placeholder",
) -> None:
    """Add the text of `written`, which stands at `origin` in its holder."""
    position = 0
    for found in _MARKUP.finditer(written):
        if found["entity"] and len(html.unescape(found[0])) != 1:
            continue
        mapped.add(written[position : found.start()], holder, origin + position)
        position = found.end()
        if found["entity"]:
            mapped.add(html.unescape(found[0]), holder, origin + found.start(), origin + position)
        elif found["tag"]:
            add_code(mapped, role_of_tag(found[0]))
        elif found["placeholder"]:
            add_code(mapped, role_of_placeholder(found[0]))
        else:
            add_code(mapped, "start" if found["start"] else "end")
    mapped.add(written[position:], holder, origin + position)


def escaped_like(written: str, text: str) -> str:
    """New text for a string, with entities if that string is HTML."""
    if (escaped := html.escape(text, quote=False)) == text:
        return text
    is_html = any(found["tag"] or found["entity"] for found in _MARKUP.finditer(written))
    return escaped if is_html else text
