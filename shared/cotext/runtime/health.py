"""What this process says of itself: whether it lives, whether it takes work, and what it has loaded."""

from typing import Protocol
from weakref import WeakSet

from msgspec import Struct, field

from cotext.api.envelope import ModelInfo

LIVE_PATH, READY_PATH, METRICS_PATH = "/health/live", "/health/ready", "/metrics"


class LivenessCheck(Protocol):
    """A part of this process that only a restart can mend."""

    name: str

    def is_alive(self) -> bool: ...


class Readiness(Struct):
    """The answer to a readiness probe."""

    status: str = "ready"
    service: str = ""
    models: list[ModelInfo] = field(default_factory=list)


liveness_checks: WeakSet[LivenessCheck] = WeakSet()
readiness = Readiness()


def failed_checks() -> list[str]:
    return sorted(check.name for check in liveness_checks if not check.is_alive())


def register_model(model: ModelInfo) -> None:
    """Have `/v1/services` list a model that this process has loaded."""
    if model not in readiness.models:
        readiness.models.append(model)
