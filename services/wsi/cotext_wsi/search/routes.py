"""The endpoint that takes whole corpora."""

from collections.abc import Iterator
from typing import Annotated, Any

from litestar import Request, Router, post
from litestar.di import NamedDependency, Provide
from litestar.openapi.spec import Example
from litestar.params import FromQuery, QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api import wsi as api
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.compressed import is_compressed, unpacked
from cotext.files.inputs import InputFile
from cotext.runtime.capacity import Capacity
from cotext.runtime.stopping import checkpoint
from cotext.runtime.threads import in_file_thread
from cotext.serving.file_reader import Encoding
from cotext.serving.queries import check_query
from cotext.serving.uploads import FileForm
from cotext_wsi.formats.corpora import corpus_format, read_corpus
from cotext_wsi.search.search import Search
from cotext_wsi.service import WsiSettings
from cotext_wsi.uses.marks import with_part_of_speech

_SAMPLE_TEXT = "We sat on the bank of the river. You can bank on it. Two banks raised their interest rates."
_FORM = FileForm(required=[], repeated=["file"], texts={"text": _SAMPLE_TEXT})
# Of the largest upload. Larger files are read one at a time: as text, they may take ten times their size.
_OPEN_SHARE = 0.25
# However short, a record takes a kilobyte of memory, and a cell or a value a tenth of that.
_MOST_RECORDS, _MOST_VALUES = 500_000, 2_000_000
_MOST_FAULTS = 20
_REMEDY = "The command cotext wsi --corpus reads larger corpora."


@post(
    api.USES.path,
    status_code=HTTP_200_OK,
    summary="Find a word's uses in files of running text",
    operation_class=_FORM.operation_class(),
    opt={"body_limit_setting": api.USES.body_limit},
)
async def find_uses(
    request: Request[Any, Any, Any],
    settings: WsiSettings,
    open_files: NamedDependency[Capacity],
    word: Annotated[str, QueryParameter(min_length=1, max_length=198, examples=[Example(value="bank.n")])],
    language: Annotated[str | None, QueryParameter(max_length=35, description="Default: detected")] = None,
    pos: FromQuery[api.PartOfSpeech | None] = None,
    compare: Annotated[bool, QueryParameter(description="Makes each file a group, with a sample of its own")] = False,
    sample: Annotated[int, QueryParameter(ge=1, le=api.MAX_SAMPLE)] = api.DEFAULT_SAMPLE,
    seed: Annotated[int, QueryParameter(description="Another one draws another sample")] = 0,
    encoding: Encoding = None,
) -> api.UsesResponse:
    """Each `file` is text, docx, a table or JSON Lines, and may be compressed. `text` is running text itself."""
    files = list((await _FORM.read(request, encoding)).values())
    if not files:
        raise InvalidInputError("The form has no file. Send one or more: curl -F file=@FILE URL", code="invalid_form")
    limit = settings.max_document_bytes
    is_packed = any(is_compressed(file) or file.content.startswith(b"PK") for file in files)

    def searched() -> api.UsesResponse:
        search = Search(with_part_of_speech(word, pos), language, compare=compare, sample=sample, seed=seed)
        return _searched(search, _unpacked(files, limit), limit)

    async with open_files.hold(limit if is_packed else sum(len(file.content) for file in files)):
        return await in_file_thread(searched)


def _unpacked(files: list[InputFile], limit: int) -> Iterator[InputFile]:
    """Empties the list, so that each file's text is freed before the next is read."""
    while files:
        try:
            file = unpacked(files.pop(0), limit)
        except TooLargeError as error:
            raise TooLargeError(f"{error.detail} {_REMEDY}") from None
        limit -= len(file.content)
        yield file


def _searched(search: Search, files: Iterator[InputFile], characters: int) -> api.UsesResponse:
    notes: list[str] = []
    faults: list[str] = []

    def on_fault(fault: InvalidInputError) -> None:
        faults.append(fault.detail)
        if len(faults) > _MOST_FAULTS:
            raise InvalidInputError(f"{faults[0]} Over {_MOST_FAULTS} records are faulty.", code="unreadable_file")

    for file in files:
        checkpoint()
        _check_records(file)
        checkpoint()
        corpus = read_corpus(file, on_fault)
        # A workbook may repeat one long text in all its cells.
        if (characters := characters - len(corpus.text)) < 0:
            raise file.too_large(f"has more text than an upload may have. {_REMEDY}")
        if guess := file.guessed_encoding:
            notes.append(f"{file.name} is read as {guess}. If characters come out wrong, save it as UTF-8.")
        search.add(corpus)
    response = search.result()
    response.warnings += notes + faults
    return response


def _check_records(file: InputFile) -> None:
    if corpus_format(file) in ("table", "json"):
        records, values = (max(map(file.text.count, marks)) for marks in ("{[\r\n", ",;\t"))
        if records > _MOST_RECORDS or values > _MOST_VALUES:
            raise file.too_large(f"has more than {_MOST_RECORDS:,} records or {_MOST_VALUES:,} values. {_REMEDY}")


def router(settings: WsiSettings) -> Router:
    limit = settings.max_document_bytes
    open_files = Capacity(_OPEN_SHARE * limit)
    return Router(
        "/",
        route_handlers=[find_uses],
        dependencies={"open_files": Provide(lambda: open_files, sync_to_thread=False)},
        before_request=check_query,
        request_max_body_size=limit,
    )
