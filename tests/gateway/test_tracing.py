from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.gateway.stand_in import stand_in
from tests.servers import started

TRACE, CALLER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


@pytest.fixture
def collector():
    exports = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            exports.append((self.path, self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Collector) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", exports
        server.shutdown()


def test_a_collector_gets_the_callers_trace_through_gateway_and_service_with_no_word_of_the_user(collector):
    url, exports = collector
    with (
        stand_in("boundary", otlp_endpoint=url) as service,
        started("run", "gateway", upstreams__boundary=service.url, otlp_endpoint=url) as gateway,
    ):
        headers = {"traceparent": f"00-{TRACE}-{CALLER}-01"}
        gateway.http.post("/v1/boundary/zorblatt?q=zorblatt", content="zorblatt", headers=headers).raise_for_status()

    assert {path for path, _ in exports} == {"/v1/traces"}
    assert not any(b"zorblatt" in body for _, body in exports)
    spans = [
        (next(a.value.string_value for a in process.resource.attributes if a.key == "service.name"), span)
        for _, body in exports
        for process in ExportTraceServiceRequest.FromString(body).resource_spans
        for span in process.scope_spans[0].spans
    ]
    (first, outer), (second, inner) = sorted(spans, key=lambda entry: entry[1].start_time_unix_nano)
    assert (first, second, outer.name) == ("cotext-gateway", "cotext-boundary", "POST /v1/boundary/*")
    assert outer.trace_id.hex() == inner.trace_id.hex() == TRACE
    assert (outer.parent_span_id.hex(), inner.parent_span_id) == (CALLER, outer.span_id)
