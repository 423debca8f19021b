"""Files that come as a body or in a form. They stay in memory: Litestar's own forms would put a draft on the disk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import PureWindowsPath
from typing import Any

from litestar import Request
from litestar.enums import RequestEncodingType
from litestar.openapi.spec import OpenAPIFormat, OpenAPIMediaType, OpenAPIType, Operation, RequestBody, Schema
from multipart import MultipartError, MultipartParser, MultipartPart, parse_options_header

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.locale import tr
from cotext.runtime.threads import in_file_thread

_LONGEST_NAME = 200
_MOST_PARTS, _MOST_REPEATED_PARTS = 32, 1000


async def read_body(request: Request[Any, Any, Any]) -> bytes:
    """Litestar's `body` needs twice the size to join the chunks, and keeps the result until the request ends."""
    body = BytesIO()
    async for chunk in request.stream():
        body.write(chunk)
    return body.getvalue()


@dataclass(frozen=True)
class FileForm:
    """The names of a form's fields, each of which holds one file unless it is `repeated`."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    repeated: Sequence[str] = ()
    """Optional fields that may come several times. Their files are kept in order, under keys such as `file 0`."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Optional fields that /docs offers for typing, each with its sample."""

    def operation_class(self, sample: str | None = None) -> type[Operation]:
        """For a route, so that /docs offers the files. One that also takes a file as the body can have a `sample`."""
        file = Schema(type=OpenAPIType.STRING, format=OpenAPIFormat.BINARY)
        fields = dict.fromkeys(self._names, file)
        fields |= dict.fromkeys(self.repeated, Schema(type=OpenAPIType.ARRAY, items=file, examples=[[]]))
        fields |= {name: Schema(type=OpenAPIType.STRING, examples=[text]) for name, text in self.texts.items()}
        form = Schema(type=OpenAPIType.OBJECT, properties={**fields}, required=[*self.required])
        bodies = {"multipart/form-data": OpenAPIMediaType(form)}
        if sample:
            bodies = {"text/plain": OpenAPIMediaType(Schema(type=OpenAPIType.STRING, examples=[sample]))} | bodies

        @dataclass
        class Upload(Operation):
            def __post_init__(self) -> None:
                self.request_body = RequestBody(bodies, required=True)

        return Upload

    async def read(self, request: Request[Any, Any, Any], encoding: str | None) -> dict[str, InputFile]:
        media_type, options = parse_options_header(request.headers.get("content-type", ""))
        if media_type != RequestEncodingType.MULTI_PART:
            raise self._misuse(tr("The body is no form."))
        files = await in_file_thread(self._files, await read_body(request), options.get("boundary", ""), encoding)
        for name in self.required:
            if name not in files:
                raise self._misuse(tr("The form lacks the field {name}.", name=name))
        return files

    @property
    def _names(self) -> list[str]:
        return [*self.required, *self.optional, *self.repeated, *self.texts]

    def _files(self, body: bytes, boundary: str, encoding: str | None) -> dict[str, InputFile]:
        files: dict[str, InputFile] = {}
        most_parts = _MOST_REPEATED_PARTS if self.repeated else _MOST_PARTS
        limits = {"spool_limit": len(body), "memory_limit": len(body), "part_limit": most_parts}
        try:
            parts: list[MultipartPart] = MultipartParser(BytesIO(body), boundary, **limits).parts()
        except (MultipartError, UnicodeError):
            raise self._misuse(tr("The form is malformed.")) from None
        # For a file that was not chosen, a browser sends a part with no name and no content.
        for part in (part for part in parts if part.size or part.filename):
            if part.name not in self._names or part.name in files:
                raise self._misuse(tr("The form has a field too many: {name!r}.", name=part.name[:60]))
            name = "".join(filter(str.isprintable, PureWindowsPath(part.filename or "").name))
            key = f"{part.name} {len(files)}" if part.name in self.repeated else part.name
            files[key] = InputFile(name[-_LONGEST_NAME:] or part.name, part.raw, encoding)
        return files

    def _misuse(self, cause: str) -> InvalidInputError:
        remedy = tr(
            "Send multipart/form-data with one file in each field ({names}), and options in the query: {example}",
            names=", ".join(self._names),
            example=f"curl -F {self._names[0]}=@FILE URL",
        )
        return InvalidInputError(f"{cause} {remedy}", code="invalid_form")
