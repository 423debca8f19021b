"""The termbase endpoints."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import msgspec
from litestar import Request, Response, Router, delete, get, post, put
from litestar.openapi.spec import OpenAPIFormat, OpenAPIMediaType, OpenAPIType, Operation, RequestBody, Schema
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api import termbases as api
from cotext.api.errors import InvalidInputError
from cotext.runtime.stopping import in_thread
from cotext.runtime.threads import in_file_thread
from cotext.serving.file_reader import Encoding
from cotext.serving.queries import check_query
from cotext.serving.uploads import read_body
from cotext.storage.names import check_name
from cotext_terminology.formats.termbases import EXPORT_FILES
from cotext_terminology.formats.termbases.entries import parse_mapping
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.formats.termbases.vocabulary import clean
from cotext_terminology.locale import tr
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store import editing_routes
from cotext_terminology.store.editing_routes import Conditions, Store
from cotext_terminology.store.importing import Import
from cotext_terminology.store.preconditions import version_etag
from cotext_terminology.store.search import search
from cotext_terminology.store.snapshot import count


@dataclass
class _FileUpload(Operation):
    """Lets /docs offer a file for a body that the handler reads itself."""

    def __post_init__(self) -> None:
        file = OpenAPIMediaType(Schema(type=OpenAPIType.STRING, format=OpenAPIFormat.BINARY))
        self.request_body = RequestBody({"application/octet-stream": file}, required=True)


async def _upload(request: Request[Any, Any, Any]) -> bytes:
    if request.content_type[0] == "multipart/form-data":
        raise InvalidInputError(
            tr("Send the file itself as the body, not a form: curl -T FILE URL."), code="wrong_format"
        )
    return await read_body(request)


@put(
    "/{name:str}",
    summary="Import a termbase",
    operation_class=_FileUpload,
    opt={"body_limit_setting": "max_termbase_bytes"},
)
async def import_termbase(
    request: Request[Any, Any, Any],
    store: Store,
    preconditions: Conditions,
    name: FromPath[str],
    file_format: Annotated[api.ImportFormat | None, QueryParameter(name="format")] = None,
    default_system: FromQuery[api.System] = api.System.ST,
    mapping: Annotated[str, QueryParameter(description='JSON, from your words to ours: {"Usage": "system"}')] = "{}",
    encoding: Encoding = None,
    description: Annotated[str, QueryParameter(max_length=2000)] = "",
    mode: FromQuery[api.ImportMode] = "replace",
    dry_run: FromQuery[bool] = False,
) -> api.ImportReport:
    """The body is the file: TBX, MultiTerm XML, CSV, TSV or xlsx. It makes a new version; earlier ones stay.

    `merge` adds and updates concepts, by the file's own ids or else by the Italian term. `replace` keeps no others.
    """
    check_name(name)
    read = partial(read_termbase, default_system=default_system, mapping=parse_mapping(mapping), encoding=encoding)
    content = await _upload(request)
    async with store.importing:
        file = await in_file_thread(read, content, file_format)
        del content
        counts = await in_thread(count, file.concepts)
        own_description = clean(description) or (file.description if mode == "replace" else "")
        edit = Import(file.concepts, own_description, mode, file.own_ids, preconditions)
        origin: api.Origin = "merged" if mode == "merge" else "imported"
        saved = None if dry_run else (await store.change(name, edit, origin)).version
        changes = (saved and saved.changes) or await store.preview(name, edit)
    return api.ImportReport(
        name=name,
        version=saved.version if saved else None,
        format=file.format,
        unmapped_fields=file.unmapped_fields,
        skipped=file.skipped + edit.remarks,
        notices=file.notices,
        changes=msgspec.convert(changes, api.Changes, from_attributes=True),
        previous_version=changes.previous_version,
        guessed_encoding=file.guessed_encoding,
        **msgspec.structs.asdict(counts),
    )


@get("/", summary="List the termbases")
async def list_termbases(store: Store) -> api.TermbaseList:
    return await store.termbases()


@get("/{name:str}", summary="Describe the version in use")
async def describe_termbase(store: Store, name: FromPath[str]) -> Response[api.TermbaseVersion]:
    described = await store.describe(name)
    return Response(described, headers={"etag": version_etag(described.version)})


@delete("/{name:str}", summary="Take a termbase out of use")
async def delete_termbase(store: Store, name: FromPath[str], purge: FromQuery[bool] = False) -> None:
    """Its versions stay and can be restored, unless `purge` erases them."""
    await store.delete(name, purge=purge)


@get("/{name:str}/concepts", summary="Search the concepts")
async def search_concepts(
    store: Store,
    name: FromPath[str],
    q: Annotated[str, QueryParameter(description="Part of a term in any language, or a concept's id")] = "",
    offset: Annotated[int, QueryParameter(ge=0)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=1000)] = 100,
) -> api.ConceptPage:
    return await in_thread(search, await store.latest(name), q, offset, limit)


@get("/{name:str}/export", summary="Export a termbase")
async def export_termbase(
    store: Store,
    name: FromPath[str],
    file_format: Annotated[api.ExportFormat, QueryParameter(name="format")] = "tbx",
    version: FromQuery[int | None] = None,
) -> Response[bytes]:
    async with store.exporting(name, version) as termbase:
        content = await in_file_thread(write_termbase, termbase, file_format)
    suffix, media_type = EXPORT_FILES[file_format]
    disposition = f'attachment; filename="{termbase.name}-v{termbase.version}{suffix}"'
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


@get("/{name:str}/versions", summary="List a termbase's versions")
async def list_versions(
    store: Store,
    name: FromPath[str],
    limit: Annotated[int | None, QueryParameter(ge=1, le=2**31, description="Only the newest")] = None,
) -> api.VersionList:
    return api.VersionList(await store.versions(name, limit))


@post("/{name:str}/restore", status_code=HTTP_200_OK, summary="Put an earlier version back in use")
async def restore_version(store: Store, name: FromPath[str], data: api.RestoreRequest) -> api.TermbaseVersion:
    """It is copied to a new version number. This also brings a deleted termbase back."""
    return await store.restore(name, data.version)


@post("/{name:str}/undo", status_code=HTTP_200_OK, summary="Take back one change")
async def undo_version(store: Store, name: FromPath[str], data: api.UndoRequest) -> api.TermbaseVersion:
    """A new version takes back what `version` changed. Later changes stay."""
    return await store.undo(name, data.version)


def router(settings: TerminologySettings) -> Router:
    return Router(
        api.TERMBASES_PATH,
        route_handlers=[
            Router("/", route_handlers=[import_termbase], request_max_body_size=settings.max_termbase_bytes),
            list_termbases,
            describe_termbase,
            delete_termbase,
            search_concepts,
            export_termbase,
            list_versions,
            restore_version,
            undo_version,
            *editing_routes.ROUTES,
        ],
        dependencies=editing_routes.DEPENDENCIES,
        before_request=check_query,
        tags=["termbases"],
    )
