"""The terminology service's checks."""

from typing import Literal

from msgspec import Struct

from cotext.api import terminology as api
from cotext.api.envelope import Endpoint, Failure, ModelInfo
from cotext.client.group import Group, blocking, in_parts, whole
from cotext.client.uploads import File, upload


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
        response = await upload(self._connection, api.DOCUMENTS, query, file=file, source=source)
        return self._connection.read(response, api.DocumentResponse)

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
        query["output"] = output
        return (await upload(self._connection, api.DOCUMENTS, query, file=file, source=source)).content


class TerminologyClient(Group):
    check = blocking(AsyncTerminologyClient.check)
    findings = blocking(AsyncTerminologyClient.findings)
    lookup = blocking(AsyncTerminologyClient.lookup)
    metric = blocking(AsyncTerminologyClient.metric)
    documents = blocking(AsyncTerminologyClient.documents)
    download = blocking(AsyncTerminologyClient.download)
