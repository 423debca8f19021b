"""Files in and out for the console, whichever services are served."""

from dataclasses import dataclass
from typing import Annotated, Any

from litestar import Request, Response, post
from litestar.di import NamedDependency
from litestar.openapi.spec import OpenAPIMediaType, OpenAPIType, Operation, RequestBody, Schema
from litestar.params import QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api import gateway as api
from cotext.api.errors import TooLargeError
from cotext.files.formats import is_archive
from cotext.files.formulas import write_csv
from cotext.files.inputs import InputFile
from cotext.files.prose import read_prose
from cotext.files.spreadsheets import XLSX_MEDIA_TYPE, Sheet, write_xlsx
from cotext.runtime.threads import in_file_thread
from cotext.serving.bodies import decode_json
from cotext.serving.file_reader import Encoding, FileReader, reads_file
from cotext.serving.json_lengths import count_items
from cotext.serving.queries import check_query
from cotext.serving.uploads import read_body

Files = NamedDependency[FileReader]

MAX_TABLE_VALUES = 500_000
_SAMPLE_TABLE = {"columns": ["sentence", "score"], "rows": [["- We sat; -5 degrees.", 4.5]]}


@reads_file(api.TEXT, "Give the text of a text file or a Word document", sample="Die Straße ist gesperrt.")
async def read_text(request: Request[Any, Any, Any], files: Files, encoding: Encoding = None) -> api.TextResponse:
    return await files.read(request, encoding, _text)


def _text(file: InputFile) -> api.TextResponse:
    return api.TextResponse(read_prose(file), None if is_archive(file) else file.guessed_encoding)


@dataclass
class _WithTable(Operation):
    def __post_init__(self) -> None:
        cell = Schema(type=[OpenAPIType.STRING, OpenAPIType.NUMBER, OpenAPIType.NULL])
        fields = {"columns": _list_of(Schema(type=OpenAPIType.STRING)), "rows": _list_of(_list_of(cell))}
        table = Schema(type=OpenAPIType.OBJECT, properties={**fields}, required=[*fields], examples=[_SAMPLE_TABLE])
        self.request_body = RequestBody({"application/json": OpenAPIMediaType(table)}, required=True)


def _list_of(items: Schema) -> Schema:
    return Schema(type=OpenAPIType.ARRAY, items=items)


@post(
    api.TABLE.path,
    status_code=HTTP_200_OK,
    summary="Write a table as CSV or xlsx, in which no text becomes a formula",
    operation_class=_WithTable,
    before_request=check_query,
)
async def write_table(
    request: Request[Any, Any, Any],
    files: Files,
    file_format: Annotated[api.TableFormat, QueryParameter(name="format")] = "csv",
) -> Response[bytes]:
    # Not as `data`: a page's results may be longer than a request's lists, and must not be decoded on the event loop.
    body = await read_body(request)
    async with files.capacity.hold(4 * len(body)):
        content = await in_file_thread(_table, body, file_format)
    media_type = XLSX_MEDIA_TYPE if file_format == "xlsx" else "text/csv; charset=utf-8"
    return Response(content, headers={"content-type": media_type, "x-content-type-options": "nosniff"})


def _table(body: bytes, file_format: api.TableFormat) -> bytes:
    if (count := count_items(body)) > MAX_TABLE_VALUES:
        detail = f"A table may have {MAX_TABLE_VALUES:,} cells and rows, and this one has {count:,}."
        raise TooLargeError(f"{detail} Save less at a time, or use the command line.", code="too_many_items")
    table = decode_json(body, api.Table)
    if file_format == "csv":
        return write_csv([table.columns, *table.rows])
    return write_xlsx([Sheet.fitted("Table", table.columns, table.rows)])
