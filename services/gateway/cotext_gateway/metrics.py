"""The gateway's own Prometheus metrics."""

from prometheus_client import Counter, Gauge

REPLICAS = Gauge("cotext_upstream_replicas", "Replicas that the gateway knows", ["upstream", "state"])
IN_FLIGHT = Gauge("cotext_upstream_in_flight", "Requests that wait for a service's answer", ["upstream"])
ATTEMPTS = Counter("cotext_upstream_attempts", "Requests sent to a replica", ["upstream", "outcome"])
RETRIES = Counter("cotext_upstream_retries", "Requests sent on to another replica", ["upstream"])
RATE_LIMITED = Counter("cotext_rate_limited", "Requests refused for their key's rate", ["client"])
