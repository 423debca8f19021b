"""The fields of a request: in its query, and in a form of whatever content type."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote_to_bytes

from litestar import Request
from litestar.enums import RequestEncodingType

from cotext.api.errors import InvalidInputError
from cotext.runtime.stopping import in_thread, with_checkpoints
from cotext_terminology.locale import tr

_MAX_FIELDS = 1_000
_SLICE = re.compile(rb".{1,65536}[^%]*", re.S)
_COUNT = re.compile("[0-9]{1,18}")
_LIBREOFFICE_FORM = re.compile(r"text=(.*)&language=([\w-]{1,40})(?:&username=[^&]*&apiKey=[^&]*)?", re.S)


async def fields_of(request: Request[Any, Any, Any]) -> dict[str, str]:
    try:
        fields = _decoded(request.scope["query_string"])
        if request.content_type[0] == RequestEncodingType.MULTI_PART:
            return fields | {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
        # Litestar would cache the last thousand URL-encoded drafts, whatever their size, and replace invalid bytes.
        decode = _decoded if "user-agent" in request.headers else _decoded_or_unescaped
        return fields | await in_thread(decode, await request.body())
    except (ValueError, LookupError):
        detail = tr("The form must be in UTF-8, with at most {limit:,} fields.", limit=_MAX_FIELDS)
        raise InvalidInputError(detail, code="invalid_form") from None


def count_in(fields: Mapping[str, str], name: str) -> int | None:
    if name in fields and not _COUNT.fullmatch(fields[name]):
        raise InvalidInputError(tr("{name}: send a whole number of 0 or more.", name=name))
    return int(fields[name]) if name in fields else None


def words_in(fields: Mapping[str, str]) -> list[str]:
    """Those to add to the dictionary, or to delete from it."""
    words = fields.get("words", "").split() if fields.get("mode") == "batch" else [fields.get("word", "")]
    if not "".join(words).strip():
        raise InvalidInputError(tr("word: send a word or a phrase, or else words with mode=batch."))
    return words


def _decoded(form: bytes) -> dict[str, str]:
    if form.count(b"&") >= _MAX_FIELDS:
        raise ValueError
    fields = (field.partition(b"=") for field in form.split(b"&") if field)
    return {_unquoted(name): _unquoted(value) for name, _, value in fields}


def _unquoted(text: bytes) -> str:
    """In slices: taken whole, a text of escapes needs many times its size, and cannot be stopped."""
    slices = with_checkpoints(_SLICE.findall(text.replace(b"+", b" ")))
    return b"".join(map(unquote_to_bytes, slices)).decode()


def _decoded_or_unescaped(form: bytes) -> dict[str, str]:
    """LibreOffice 7.4, which has no User-Agent, escapes nothing. As a form, its paragraph would end at the first &."""
    if (match := _LIBREOFFICE_FORM.fullmatch(form.decode())) and " " in match[1]:
        return {"text": match[1], "language": match[2]}
    return _decoded(form)
