"""Prometheus metrics. No label takes its value from a request."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)

REQUESTS = Counter("cotext_requests", "Requests answered", ["method", "route", "status"])
LATENCY = Histogram("cotext_request_seconds", "Time from arrival to answer", ["route"], buckets=_SECONDS)
IN_FLIGHT = Gauge("cotext_requests_in_flight", "Requests being served")

QUEUE_TIME = Histogram("cotext_queue_seconds", "Time that work waited for its batch", ["model"], buckets=_SECONDS)
QUEUED_TOKENS = Gauge("cotext_queued_tokens", "Tokens of accepted work that are not yet in a batch", ["model"])
BATCH_SIZE = Histogram("cotext_batch_size", "Items in a batch", ["model"], buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256))
PADDING_SHARE = Histogram(
    "cotext_batch_padding_share",
    "Share of a batch's tokens that are padding",
    ["model"],
    buckets=(0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75),
)
INFERENCE_TIME = Histogram("cotext_inference_seconds", "Time that a batch ran", ["model"], buckets=_SECONDS)
