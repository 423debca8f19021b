"""Spans for an OTLP collector. Like the logs, they hold a path's template and nothing that a user wrote."""

from collections.abc import Mapping

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Span, SpanKind, StatusCode, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from cotext.runtime.context import RequestContext
from cotext.serving.tracing import Traces

_TRACES_PATH = "/v1/traces"


class ExportedTraces(Traces):
    def __init__(self, endpoint: str, service: str) -> None:
        resource = Resource.create({"service.name": f"cotext-{service}"}).merge(OTELResourceDetector().detect())
        self._provider = TracerProvider(resource=resource)
        exporter = OTLPSpanExporter(endpoint.rstrip("/").removesuffix(_TRACES_PATH) + _TRACES_PATH)
        self._provider.add_span_processor(BatchSpanProcessor(exporter))
        self._tracer = self._provider.get_tracer("cotext")
        self._propagator = TraceContextTextMapPropagator()

    def begin(self, headers: Mapping[str, str], context: RequestContext) -> Span:
        super().begin(headers, context)
        span = self._tracer.start_span("request", self._propagator.extract(context.trace_headers), SpanKind.SERVER)
        self._propagator.inject(context.trace_headers, set_span_in_context(span))
        return span

    def end(self, span: Span | None, method: str, route: str, status: int, context: RequestContext) -> None:
        if span is None:
            return
        span.update_name(f"{method} {route}")
        span.set_attributes(
            {
                "http.request.method": method,
                "http.route": route,
                "http.response.status_code": status,
                "cotext.request_id": context.request_id,
                "cotext.queue_seconds": context.queue_seconds,
                "cotext.inference_seconds": context.inference_seconds,
            }
        )
        if status >= 500:
            span.set_status(StatusCode.ERROR)
        span.end()

    def close(self) -> None:
        """Send the spans that are still waiting."""
        self._provider.shutdown()
