"""The endpoints for one concept, and for the ignored list."""

from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from litestar import Request, Response, delete, get, post, put
from litestar.di import NamedDependency, Provide
from litestar.exceptions import MethodNotAllowedException
from litestar.params import FromPath, HeaderParameter, PathParameter
from litestar.status_codes import HTTP_200_OK
from msgspec.structs import replace

from cotext.api import termbases as api
from cotext.api.errors import InvalidInputError
from cotext.runtime.stopping import in_thread
from cotext_terminology.difference import by_id
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.store import edits
from cotext_terminology.store.concept_input import read_concept, read_german_term
from cotext_terminology.store.database import Saved
from cotext_terminology.store.history import History
from cotext_terminology.store.preconditions import Preconditions, concept_etag, version_etag
from cotext_terminology.store.store import TermbaseStore
from cotext_terminology.termbase import Concept, Termbase

Store = NamedDependency[TermbaseStore]
Conditions = NamedDependency[Preconditions]
ConceptId = NamedDependency[str]

_CONCEPT = "/{name:str}/concepts/{id:str}"
_IGNORED = "/{name:str}/ignored"


async def _preconditions(
    if_match: Annotated[
        str | None, HeaderParameter(name="If-Match", description="The ETag that you read, or the termbase's version")
    ] = None,
    if_none_match: Annotated[
        str | None, HeaderParameter(name="If-None-Match", description="* refuses to replace what exists")
    ] = None,
) -> Preconditions:
    return Preconditions(if_match, if_none_match)


async def _concept_id(request: Request[Any, Any, Any], start: Annotated[str, PathParameter(name="id")]) -> str:
    """A slash that is encoded only once arrives as the start of a further segment."""
    rest = request.path_params.get("rest")
    if rest and request.method == "POST":
        if not rest.endswith("/accept"):
            raise MethodNotAllowedException
        rest = rest.removesuffix("/accept")
    return unquote(start + (rest or ""))


@get(_CONCEPT, summary="Read a concept")
async def get_concept(store: Store, name: FromPath[str], concept_id: ConceptId) -> Response[api.ConceptEntry]:
    """Send its `ETag` as `If-Match` when you change it."""
    concept = edits.find_concept(await store.latest(name), concept_id)
    return Response(_entry(concept), headers={"etag": concept_etag(concept)})


@post("/{name:str}/concepts", summary="Add a concept")
async def add_concept(store: Store, name: FromPath[str], data: api.ConceptInput) -> Response[api.ConceptChange]:
    """Without an `id`, it is called after its Italian term."""
    concept = await in_thread(read_concept, data)
    saved = await store.change(
        name, lambda history: edits.add_concept(history.in_use(), concept, has_own_id=bool(data.id))
    )
    return _change(saved, saved.termbase.concepts[-1].id)


@put(_CONCEPT, summary="Change a concept")
async def put_concept(
    store: Store, preconditions: Conditions, name: FromPath[str], concept_id: ConceptId, data: api.ConceptInput
) -> Response[api.ConceptChange]:
    """The body replaces the whole concept, or adds it. With `If-Match`, it overwrites no one else's change."""
    if data.id not in (None, concept_id):
        detail = tr("id: the path names the concept {id}. Send that id, or none.", id=excerpt(concept_id))
        raise InvalidInputError(detail, code="invalid_concept")
    concept = replace(await in_thread(read_concept, data), id=concept_id)
    return await _edit(store, name, concept_id, preconditions, lambda termbase: edits.put_concept(termbase, concept))


@delete(_CONCEPT, status_code=HTTP_200_OK, summary="Delete a concept")
async def delete_concept(
    store: Store, preconditions: Conditions, name: FromPath[str], concept_id: ConceptId
) -> Response[api.ConceptChange]:
    return await _edit(
        store, name, concept_id, preconditions, lambda termbase: edits.remove_concept(termbase, concept_id)
    )


@post(f"{_CONCEPT}/accept", status_code=HTTP_200_OK, summary="Accept a German term for South Tyrol")
async def accept_term(
    store: Store, preconditions: Conditions, name: FromPath[str], concept_id: ConceptId, data: api.AcceptRequest
) -> Response[api.ConceptChange]:
    """The term is new, or any form of one that the concept has. It gets the status `admitted`."""
    term = read_german_term(data.term)
    return await _edit(
        store, name, concept_id, preconditions, lambda termbase: edits.accept_term(termbase, concept_id, term)
    )


@get(_IGNORED, summary="List the ignored words and phrases")
async def get_ignored(store: Store, name: FromPath[str]) -> Response[api.IgnoredList]:
    return _ignored(await store.latest(name), changed=False)


@post(_IGNORED, status_code=HTTP_200_OK, summary="Add to the ignored list, or remove from it")
async def change_ignored(
    store: Store, name: FromPath[str], data: api.IgnoredChangeRequest
) -> Response[api.IgnoredList]:
    """No check against this termbase flags them, in any case, spacing or inflected form."""
    saved = await store.change_ignored(name, add=data.add, remove=data.remove)
    return _ignored(saved.termbase, changed=saved.changed)


@put(_IGNORED, summary="Replace the ignored list")
async def put_ignored(
    store: Store, preconditions: Conditions, name: FromPath[str], data: api.IgnoredListRequest
) -> Response[api.IgnoredList]:
    def edit(history: History) -> Termbase:
        preconditions.check_ignored(history)
        return edits.put_ignored(history.in_use(), data.ignored)

    saved = await store.change(name, edit)
    return _ignored(saved.termbase, changed=saved.changed)


async def _edit(
    store: TermbaseStore, name: str, concept_id: str, preconditions: Preconditions, edit: Callable[[Termbase], Termbase]
) -> Response[api.ConceptChange]:
    def checked(history: History) -> Termbase:
        preconditions.check_concept(history, concept_id)
        return edit(history.in_use())

    return _change(await store.change(name, checked), concept_id)


def _change(saved: Saved, concept_id: str) -> Response[api.ConceptChange]:
    termbase = saved.termbase
    concept = by_id(termbase.concepts).get(concept_id)
    etag = concept_etag(concept) if concept else None
    entry = _entry(concept) if concept else None
    change = api.ConceptChange(termbase.name, termbase.version, saved.changed, entry, etag)
    return Response(change, headers={"etag": etag} if etag else {})


def _entry(concept: Concept) -> api.ConceptEntry:
    return msgspec.convert(concept, api.ConceptEntry, from_attributes=True)


def _ignored(termbase: Termbase, *, changed: bool) -> Response[api.IgnoredList]:
    listed = api.IgnoredList(termbase.name, termbase.version, list(termbase.ignored), changed)
    return Response(listed, headers={"etag": version_etag(termbase.version)})


_FOR_IDS_WITH_SLASHES = [
    route(f"{_CONCEPT}/{{rest:path}}", status_code=HTTP_200_OK, include_in_schema=False)(handler.fn)
    for route, handler in [(get, get_concept), (put, put_concept), (delete, delete_concept), (post, accept_term)]
]

DEPENDENCIES = {"preconditions": Provide(_preconditions), "concept_id": Provide(_concept_id)}
ROUTES = [
    get_concept,
    add_concept,
    put_concept,
    delete_concept,
    accept_term,
    get_ignored,
    change_ignored,
    put_ignored,
    *_FOR_IDS_WITH_SLASHES,
]
