"""The termbase endpoints."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec

from cotext.api import termbases as api
from cotext.api.errors import InvalidInputError
from cotext.client.connection import encode
from cotext.client.group import Group, blocking
from cotext.locale import tr

Tag = str | int
"""An ETag, or the number of a version of the termbase."""
NewConcept = api.ConceptEntry | api.ConceptInput | Mapping[str, Any]
Phrases = str | Iterable[str]


class TaggedConcept(NamedTuple):
    concept: api.ConceptEntry
    etag: str


class AsyncTermbaseClient(Group):
    async def upload(
        self,
        name: str,
        file: bytes | str | PathLike[str],
        *,
        format: api.ImportFormat | None = None,  # noqa: A002 (the query's own name)
        default_system: api.System | str | None = None,
        mapping: Mapping[str, str] | None = None,
        encoding: str | None = None,
        description: str | None = None,
        mode: api.ImportMode = "replace",
        dry_run: bool = False,
        if_match: Tag | None = None,
        only_new: bool = False,
    ) -> api.ImportReport:
        """Make a file, given by its path or its content, the termbase `name`, or merge it in. Earlier versions stay.

        `if_match` is the version that must still be in use, and `only_new` refuses a name that is taken.
        """
        report, _ = await self._connection.call_with_headers(
            api.UPLOAD,
            _content(file),
            _conditions(if_match) | {"if-none-match": "*" if only_new else None},
            name=name,
            format=format,
            default_system=default_system,
            mapping=encode(dict(mapping)).decode() if mapping else None,
            encoding=encoding,
            description=description,
            mode=None if mode == "replace" else mode,
            dry_run=dry_run,
        )
        return report

    async def list(self) -> api.TermbaseList:
        """Give the termbases in use, and the names of deleted ones."""
        return await self._connection.call(api.LIST)

    async def get(self, name: str) -> api.TermbaseVersion:
        """Describe the version in use."""
        return await self._connection.call(api.GET, name=name)

    async def concepts(self, name: str, q: str = "", *, offset: int = 0, limit: int | None = None) -> api.ConceptPage:
        """Search by part of a term in any language, or by a concept's id."""
        return await self._connection.call(api.CONCEPTS, name=name, q=q, offset=offset, limit=limit)

    async def export(self, name: str, format: api.ExportFormat = "tbx", *, version: int | None = None) -> bytes:  # noqa: A002
        """Give the termbase as a file's content."""
        return await self._connection.call(api.EXPORT, name=name, format=format, version=version)

    async def versions(self, name: str, *, limit: int | None = None) -> api.VersionList:
        """Give the versions, the newest first."""
        return await self._connection.call(api.VERSIONS, name=name, limit=limit)

    async def restore(self, name: str, version: int) -> api.TermbaseVersion:
        """Put an earlier version back in use, under a new number."""
        return await self._connection.call(api.RESTORE, api.RestoreRequest(version), name=name)

    async def undo(self, name: str, version: int) -> api.TermbaseVersion:
        """Take back what one version changed, as a new version. Later changes stay."""
        return await self._connection.call(api.UNDO, api.UndoRequest(version), name=name)

    async def get_concept(self, name: str, concept_id: str) -> TaggedConcept:
        """Give a concept, and the tag to send when you change it."""
        call = self._connection.call_with_headers
        concept, headers = await call(api.GET_CONCEPT, None, {}, name=name, id=_in_path(concept_id))
        return TaggedConcept(concept, headers["etag"])

    async def add_concept(self, name: str, concept: NewConcept) -> api.ConceptChange:
        """Add a concept. Without an id, it is called after its Italian term."""
        return await self._connection.call(api.ADD_CONCEPT, _input(concept), name=name)

    async def put_concept(self, name: str, concept: NewConcept, *, if_match: Tag | None) -> api.ConceptChange:
        """Replace the concept with this id. `if_match` is its tag or the version that you read; None overwrites."""
        sent = _input(concept)
        if not sent.id:
            raise InvalidInputError(tr("The concept has no id. Give it the id of the one to replace, or add it."))
        call = self._connection.call_with_headers
        return (await call(api.PUT_CONCEPT, sent, _conditions(if_match), name=name, id=_in_path(sent.id)))[0]

    async def delete_concept(self, name: str, concept_id: str, *, if_match: Tag | None = None) -> api.ConceptChange:
        """Delete a concept. With `if_match`, only if it is as you read it."""
        call = self._connection.call_with_headers
        return (await call(api.DELETE_CONCEPT, None, _conditions(if_match), name=name, id=_in_path(concept_id)))[0]

    async def accept(self, name: str, concept_id: str, term: str) -> api.ConceptChange:
        """Make a German term valid for this concept in South Tyrol."""
        return await self._connection.call(api.ACCEPT, api.AcceptRequest(term), name=name, id=_in_path(concept_id))

    async def ignored(self, name: str) -> api.IgnoredList:
        """Give the words and phrases that the termbase never flags."""
        return await self._connection.call(api.GET_IGNORED, name=name)

    async def change_ignored(self, name: str, *, add: Phrases = (), remove: Phrases = ()) -> api.IgnoredList:
        """Add to the ignored list, or remove from it."""
        request = api.IgnoredChangeRequest(_listed(add), _listed(remove))
        return await self._connection.call(api.CHANGE_IGNORED, request, name=name)

    async def put_ignored(self, name: str, ignored: Phrases, *, if_match: Tag | None) -> api.IgnoredList:
        """Replace the ignored list. `if_match` is the version that you read; None overwrites."""
        request = api.IgnoredListRequest(_listed(ignored))
        return (await self._connection.call_with_headers(api.PUT_IGNORED, request, _conditions(if_match), name=name))[0]

    async def delete(self, name: str, *, purge: bool = False) -> None:
        """Take a termbase out of use. Its versions stay, unless `purge` erases them."""
        await self._connection.call(api.DELETE, name=name, purge=purge)


class TermbaseClient(Group):
    upload = blocking(AsyncTermbaseClient.upload)
    list = blocking(AsyncTermbaseClient.list)
    get = blocking(AsyncTermbaseClient.get)
    concepts = blocking(AsyncTermbaseClient.concepts)
    export = blocking(AsyncTermbaseClient.export)
    versions = blocking(AsyncTermbaseClient.versions)
    restore = blocking(AsyncTermbaseClient.restore)
    undo = blocking(AsyncTermbaseClient.undo)
    get_concept = blocking(AsyncTermbaseClient.get_concept)
    add_concept = blocking(AsyncTermbaseClient.add_concept)
    put_concept = blocking(AsyncTermbaseClient.put_concept)
    delete_concept = blocking(AsyncTermbaseClient.delete_concept)
    accept = blocking(AsyncTermbaseClient.accept)
    ignored = blocking(AsyncTermbaseClient.ignored)
    change_ignored = blocking(AsyncTermbaseClient.change_ignored)
    put_ignored = blocking(AsyncTermbaseClient.put_ignored)
    delete = blocking(AsyncTermbaseClient.delete)


def _content(file: bytes | str | PathLike[str]) -> bytes:
    return file if isinstance(file, bytes) else Path(file).read_bytes()


def _conditions(if_match: Tag | None) -> dict[str, str | None]:
    """A garbled tag must fail to match. The gateway would drop a header that is empty or not ASCII."""
    tag = quote(str(if_match).removeprefix("W/").strip('"'), safe="*", errors="replace")
    return {"if-match": None if if_match is None else tag if tag == "*" else f'"{tag}"'}


def _in_path(concept_id: str) -> str:
    """The first of the two encodings that the server undoes."""
    return quote(concept_id, safe="", errors="replace").replace(".", "%2E")


def _input(concept: NewConcept) -> api.ConceptInput:
    try:
        return msgspec.json.decode(encode(concept), type=api.ConceptInput)
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"concept: {error}.", code="invalid_concept") from None


def _listed(phrases: Phrases) -> list[str]:
    return [phrases] if isinstance(phrases, str) else list(phrases)
