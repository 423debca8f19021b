"""The terminology service's checks."""

from os import PathLike
from pathlib import Path
from typing import Any, Literal

import httpx
from msgspec import Struct

from cotext.api import terminology as api
from cotext.api.envelope import Endpoint, Failure, ModelInfo
from cotext.client.connection import Connection
from cotext.client.group import Group, blocking, in_parts, whole

File = str | PathLike[str] | tuple[str, bytes]
"""A path, or a name and a content."""


class Findings(Struct):
    """A check's response without its summary, which parts of a list cannot give."""

    results: list[api.SegmentResult | Failure]
    termbase: api.TermbaseUsed
    model: ModelInfo


class AsyncTerminologyClient(Group):
    check = whole(api.CheckRequest, api.CHECK, "Check the terms of German text, and sum them up.")
    findings = in_parts(
        api.CheckRequest,
        Endpoint(api.CHECK.path, api.CheckRequest, Findings, is_repeatable=True),
        "Check the terms of German text, with no summary.",
    )
    lookup = in_parts(api.LookupRequest, api.LOOKUP, "Give the terms to use and to avoid for Italian texts.")
    metric = in_parts(api.MetricRequest, api.METRIC, "Score the adequacy of German text.")

    async def documents(
        self, /, file: File, *, source: File | None = None, **query: str | None
    ) -> api.DocumentResponse:
        """Check a file. The `query` may have `termbase`, `domain`, `format` and `encoding`."""
        return self._connection.read(await _upload(self._connection, file, source, query), api.DocumentResponse)

    async def download(
        self,
        /,
        file: File,
        output: Literal["corrected", "html", "xlsx"],
        *,
        source: File | None = None,
        **query: str | None,
    ) -> bytes:
        """Check a file as `documents` does, and give the content of a corrected copy or of a report."""
        return (await _upload(self._connection, file, source, query | {"output": output})).content


class TerminologyClient(Group):
    check = blocking(AsyncTerminologyClient.check)
    findings = blocking(AsyncTerminologyClient.findings)
    lookup = blocking(AsyncTerminologyClient.lookup)
    metric = blocking(AsyncTerminologyClient.metric)
    documents = blocking(AsyncTerminologyClient.documents)
    download = blocking(AsyncTerminologyClient.download)


async def _upload(connection: Connection, file: File, source: File | None, query: dict[str, Any]) -> httpx.Response:
    files = {field: _named(each) for field, each in {"file": file, "source": source}.items() if each}
    # As bytes, so that it can be sent again after a 429.
    form = httpx.Request("POST", "/", files=files)
    return await connection.send(
        "POST",
        api.DOCUMENTS.path,
        is_repeatable=True,
        params={name: value for name, value in query.items() if value is not None},
        content=form.read(),
        headers={"content-type": form.headers["content-type"]},
    )


def _named(file: File) -> tuple[str, bytes]:
    return file if isinstance(file, tuple) else (Path(file).name, Path(file).read_bytes())
