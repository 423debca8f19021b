"""For routes whose request is one file of ordinary size."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from litestar import Request, post
from litestar.enums import RequestEncodingType
from litestar.params import QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api.envelope import Endpoint
from cotext.files.formats import is_archive
from cotext.files.inputs import InputFile
from cotext.runtime.capacity import Capacity
from cotext.runtime.threads import in_file_thread
from cotext.serving.queries import check_query
from cotext.serving.uploads import FileForm, read_body
from cotext.settings import Settings

T = TypeVar("T")
Encoding = Annotated[str | None, QueryParameter(description="Such as windows-1252. Default: detected")]

_FORM = FileForm(required=["file"])


def reads_file(endpoint: Endpoint[bytes, Any], summary: str, sample: str) -> post:
    """Decorate the handler. /docs offers the `sample` as the body."""
    operation = _FORM.operation_class(sample)
    return post(
        endpoint.path, status_code=HTTP_200_OK, summary=summary, operation_class=operation, before_request=check_query
    )


class FileReader:
    """Files take turns, so that those in memory have at most `max_characters` together."""

    def __init__(self, settings: Settings) -> None:
        self._limit = settings.max_characters
        self.capacity = Capacity(self._limit)

    async def read(self, request: Request[Any, Any, Any], encoding: str | None, parse: Callable[[InputFile], T]) -> T:
        """The file is the field `file` of a form, or else the body itself."""
        if request.content_type[0] == RequestEncodingType.MULTI_PART:
            file = (await _FORM.read(request, encoding))["file"]
        else:
            file = InputFile("The body", await read_body(request), encoding)
        # A small workbook or Word file may hold as much as the limit allows.
        async with self.capacity.hold(self._limit if is_archive(file) else len(file.content)):
            return await in_file_thread(lambda: parse(replace(file, max_characters=self._limit)))
