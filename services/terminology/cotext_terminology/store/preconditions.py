"""Entity tags, and the conditional requests that keep one editor from overwriting another."""

import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

import msgspec

from cotext.api.errors import NotFoundError, PreconditionFailedError
from cotext_terminology.difference import by_id
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.store.history import History
from cotext_terminology.termbase import Concept, Termbase

_VERSION = re.compile(r"[0-9]{1,10}")
_MOST_VERSIONS = 3


def version_etag(version: int) -> str:
    return f'"{version}"'


def concept_etag(concept: Concept) -> str:
    """By its content, so that changes to other concepts leave it as it is."""
    return f'"c{sha256(msgspec.json.encode(concept)).hexdigest()[:24]}"'


class Preconditions(NamedTuple):
    """The headers of these names. A tag may be weak, as a compressing proxy leaves it, or lack its quotes."""

    if_match: str | None = None
    if_none_match: str | None = None

    def check_termbase(self, history: History) -> None:
        name, current = history.name, history.current
        etag = version_etag(current.version) if current else None
        if current and _names(self.if_none_match, etag):
            detail = tr(
                "The termbase {name} exists already, with {concepts:,} concepts. Choose another name, or merge.",
                name=name,
                concepts=len(current.concepts),
            )
            raise PreconditionFailedError(detail, code="termbase_exists")
        if self.if_match is not None and not _names(self.if_match, etag):
            detail = tr("Someone has changed the termbase {name} since you read it. Nothing was imported.", name=name)
            raise PreconditionFailedError(detail, code="termbase_changed")

    def check_concept(self, history: History, concept_id: str) -> None:
        """The tag of a version of the termbase holds too, if the concept is as it was in that version."""

        def concept_in(termbase: Termbase) -> Concept | None:
            return by_id(termbase.concepts).get(concept_id)

        concept = concept_in(history.in_use())
        etag = concept_etag(concept) if concept else None
        if _names(self.if_none_match, etag):
            raise PreconditionFailedError(concept_exists(concept_id), code="concept_exists")
        if not self._matches(etag, history, concept_in):
            changed = tr(
                "Someone has changed the concept {id} since you read it. Read it again, and repeat your change.",
                id=excerpt(concept_id),
            )
            gone = tr("Someone has deleted the concept {id} since you read it.", id=excerpt(concept_id))
            raise PreconditionFailedError(changed if concept else gone, code="concept_changed")

    def check_ignored(self, history: History) -> None:
        if not self._matches(version_etag(history.in_use().version), history, lambda termbase: termbase.ignored):
            detail = tr(
                "Someone has changed the ignored list since you read it. Read it again, and repeat your change."
            )
            raise PreconditionFailedError(detail, code="ignored_changed")

    def _matches(self, etag: str | None, history: History, part: Callable[[Termbase], object]) -> bool:
        if self.if_match is None or _names(self.if_match, etag):
            return True
        for version in list(filter(_VERSION.fullmatch, _tags(self.if_match)))[:_MOST_VERSIONS]:
            with suppress(NotFoundError):
                if part(history.termbase(int(version))) == part(history.in_use()):
                    return True
        return False


def concept_exists(concept_id: str) -> str:
    return tr("The concept {id} exists already. Change that one, or choose another id.", id=excerpt(concept_id))


def _names(header: str | None, etag: str | None) -> bool:
    """What does not exist has no tag, and no header names it."""
    return header is not None and etag is not None and not {"*", etag.strip('"')}.isdisjoint(_tags(header))


def _tags(header: str) -> list[str]:
    return [tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")]
