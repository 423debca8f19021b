"""The endpoint that takes whole files."""

from pathlib import PurePath
from typing import Annotated, Any
from urllib.parse import quote

from litestar import Request, Response, Router, post
from litestar.params import FromQuery, QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api import terminology as api
from cotext.api.errors import TooLargeError
from cotext.files.inputs import InputFile
from cotext.runtime.context import this_request
from cotext.runtime.threads import in_file_thread
from cotext.serving.queries import check_query
from cotext.serving.uploads import FileForm
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.documents.checked import CheckedDocument
from cotext_terminology.documents.report import REPORTS
from cotext_terminology.documents.submission import Source, Submission
from cotext_terminology.locale import tr
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.store import TermbaseStore

_FORM = FileForm(required=["file"], optional=["source"])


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
    termbase: FromQuery[str] = api.DEFAULT_TERMBASE,
    domain: FromQuery[str | None] = None,
    output: FromQuery[api.DocumentOutput] = "findings",
    file_format: Annotated[api.DocumentFormat | None, QueryParameter(name="format")] = None,
    encoding: Annotated[str | None, QueryParameter(description="Such as windows-1252. Default: detected")] = None,
) -> Response[api.DocumentResponse]:
    """`file` is German or bilingual: docx, XLIFF, TMX, a table, Markdown or text. `source` is its Italian original."""
    index = await checker.index(await store.get(termbase))
    submission = await in_file_thread(_submission, await _FORM.read(request, encoding), file_format)
    checks = [SegmentCheck(segment.text, segment.source) for segment in submission.segments]
    _check_size(submission.file, checks, settings)
    await checker.check(index, checks, domain)
    used = api.TermbaseUsed(index.name, index.version)
    document = await in_file_thread(lambda: CheckedDocument(submission, [each.result() for each in checks], used))
    return await in_file_thread(_response, document, output, checker)


def _submission(files: dict[str, InputFile], file_format: api.DocumentFormat | None) -> Submission:
    return Submission.read(files["file"], Source.read(files["source"]) if "source" in files else None, file_format)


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
    return Router("/", route_handlers=[check_document], before_request=check_query, request_max_body_size=limit)
