"""W3C trace context, and one OpenTelemetry span for each request where a collector is configured."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cotext.runtime.context import RequestContext
from cotext.runtime.health import readiness
from cotext.settings import Settings

if TYPE_CHECKING:
    from opentelemetry.trace import Span

_TRACEPARENT = re.compile(r"[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_TRACESTATE = re.compile(r"[ -~]{1,512}")


class Traces:
    """Records nothing, and passes the caller's trace context on as it came."""

    def begin(self, headers: Mapping[str, str], context: RequestContext) -> "Span | None":
        if _TRACEPARENT.fullmatch(traceparent := headers.get("traceparent", "")):
            context.trace_headers["traceparent"] = traceparent
            if _TRACESTATE.fullmatch(tracestate := headers.get("tracestate", "")):
                context.trace_headers["tracestate"] = tracestate
        return None

    def end(self, span: "Span | None", method: str, route: str, status: int, context: RequestContext) -> None:
        pass


@contextmanager
def traces_for(settings: Settings) -> Iterator[Traces]:
    if settings.otlp_endpoint is None:
        yield Traces()
        return
    # The SDK takes time and memory, so only a process that exports loads it.
    from cotext.serving.trace_export import ExportedTraces

    traces = ExportedTraces(str(settings.otlp_endpoint), readiness.service)
    try:
        yield traces
    finally:
        traces.close()
