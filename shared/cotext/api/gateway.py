"""What the gateway answers by itself."""

from msgspec import Struct, field

from cotext.api.envelope import ModelInfo


class Replicas(Struct, frozen=True):
    """How many processes of a service take requests, of those that the gateway knows."""

    ready: int = 0
    total: int = 0


class ServiceState(Struct):
    name: str
    ready: bool
    replicas: Replicas = Replicas()
    models: list[ModelInfo] = field(default_factory=list)
    """One entry for each model that a ready replica has loaded."""


class ServicesResponse(Struct):
    services: list[ServiceState]
