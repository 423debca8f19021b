"""The endpoint that takes whole files."""

from io import BytesIO
from pathlib import PurePath
from typing import Annotated, Any
from urllib.parse import quote
from zipfile import ZipFile

from litestar import Request, Response, Router, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api import terminology as api
from cotext.api.errors import TooLargeError
from cotext.files.inputs import InputFile
from cotext.runtime.capacity import Capacity
from cotext.runtime.context import this_request
from cotext.runtime.stopping import in_thread, with_checkpoints
from cotext.runtime.threads import in_file_thread
from cotext.serving.file_reader import Encoding
from cotext.serving.queries import check_query
from cotext.serving.uploads import FileForm
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.documents.checked import CheckedDocument
from cotext_terminology.documents.report import REPORTS
from cotext_terminology.documents.submission import Source, Submission
from cotext_terminology.formats.documents.budget import limited_reading
from cotext_terminology.locale import tr
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.store import TermbaseStore

_FORM = FileForm(required=["file"], optional=["source"])
# Of the largest upload. Larger files are read one at a time: a tag may take fifty times its size.
_OPEN_SHARE = 0.25
# Smaller files do not wait for the threads that imports and exports use.
_SMALL_BYTES = 2**20


@post(
    api.DOCUMENTS.path,
    status_code=HTTP_200_OK,
    summary="Check a file, and get its findings, a corrected copy or a report",
    operation_class=_FORM.operation_class(),
    opt={"body_limit_setting": api.DOCUMENTS.body_limit},
)
async def check_document(
    request: Request[Any, Any, Any],
    settings: TerminologySettings,
    store: TermbaseStore,
    checker: Checker,
    open_files: NamedDependency[Capacity],
    termbase: FromQuery[str] = api.DEFAULT_TERMBASE,
    domain: FromQuery[str | None] = None,
    output: FromQuery[api.DocumentOutput] = "findings",
    file_format: Annotated[api.DocumentFormat | None, QueryParameter(name="format")] = None,
    encoding: Encoding = None,
) -> Response[api.DocumentResponse]:
    """`file` is German or bilingual: docx, XLIFF, TMX, a table, Markdown or text. `source` is its Italian original."""
    await store.require(termbase)
    files = await _FORM.read(request, encoding)
    size = await in_thread(lambda: sum(map(_unpacked_size, files.values())))
    in_its_thread = in_file_thread if size > _SMALL_BYTES else in_thread
    async with open_files.hold(size):
        submission, checks = await in_its_thread(_read, files, file_format, settings)
    async with checker.admit(store.using(termbase)) as index:
        await checker.check(index, checks, domain)
        used = api.TermbaseUsed(index.name, index.version)
        document = await in_its_thread(lambda: CheckedDocument(submission, [each.result() for each in checks], used))
        async with open_files.hold(size if output == "corrected" else 0):
            return await in_its_thread(_response, document, output, checker)


def _unpacked_size(file: InputFile) -> int:
    try:
        return sum(member.file_size for member in ZipFile(BytesIO(file.content)).infolist())
    except Exception:  # It is no archive, or its reader will say what is wrong with it.
        return len(file.content)


def _read(
    files: dict[str, InputFile], file_format: api.DocumentFormat | None, settings: TerminologySettings
) -> tuple[Submission, list[SegmentCheck]]:
    with limited_reading(settings.max_characters):
        source = Source.read(files["source"]) if "source" in files else None
        submission = Submission.read(files["file"], source, file_format)
    checks = [SegmentCheck(german.text, italian) for german, italian in with_checkpoints(submission.comparisons)]
    _check_size(submission.file, checks, settings)
    return submission, checks


def _check_size(file: InputFile, checks: list[SegmentCheck], settings: TerminologySettings) -> None:
    characters = this_request().characters = sum(len(check.text) + len(check.source or "") for check in checks)
    if characters > settings.max_characters or len(checks) > settings.max_items:
        detail = tr(
            "{name} has {characters:,} characters in {count:,} segments, counting its source. The limits are "
            "{most_characters:,} (COTEXT_MAX_CHARACTERS) and {most:,} (COTEXT_MAX_ITEMS). Split it.",
            name=file.name,
            characters=characters,
            count=len(checks),
            most_characters=settings.max_characters,
            most=settings.max_items,
        )
        raise TooLargeError(
            detail, code="too_many_items" if len(checks) > settings.max_items else "too_many_characters"
        )


def _response(document: CheckedDocument, output: api.DocumentOutput, checker: Checker) -> Response[Any]:
    name = PurePath(document.name)
    if output == "findings":
        findings, segments = list(document.findings), [each.segment for each in document.segments]
        summary, termbase = document.summary, document.termbase
        return Response(
            api.DocumentResponse(document.name, findings, segments, document.skipped, summary, termbase, checker.model)
        )
    counts = {"x-skipped": len(document.skipped)}
    if output == "corrected":
        content, media_type, edited, noted = document.corrected()
        counts |= {"x-edited": edited, "x-noted": noted, "x-unmarked": len(document.corrections) - edited - noted}
        saved_as = tr("{name}-corrected", name=name.stem) + name.suffix
    else:
        write, media_type = REPORTS[output]
        content, saved_as = write(document), tr("{name}-report", name=name.stem) + f".{output}"
    disposition = {"content-disposition": f"attachment; filename*=UTF-8''{quote(saved_as, safe='')}"}
    headers = {header: str(count) for header, count in counts.items()} | disposition
    return Response(content, headers=headers | {"content-type": media_type})


def router(settings: TerminologySettings) -> Router:
    limit = settings.max_document_bytes
    open_files = Capacity(_OPEN_SHARE * limit)
    return Router(
        "/",
        route_handlers=[check_document],
        dependencies={"open_files": Provide(lambda: open_files, sync_to_thread=False)},
        before_request=check_query,
        request_max_body_size=limit,
    )
