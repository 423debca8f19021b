"""What the gateway answers by itself."""

from types import NoneType

from msgspec import Struct

from cotext.api.envelope import Endpoint, ModelInfo


class Replicas(Struct, frozen=True):
    """How many processes of a service take requests, of those that the gateway knows."""

    ready: int
    total: int


class ServiceState(Struct):
    name: str
    ready: bool
    replicas: Replicas
    models: list[ModelInfo]
    """One entry for each model that a ready replica has loaded."""


class ServicesResponse(Struct):
    services: list[ServiceState]


SERVICES = Endpoint("/v1/services", NoneType, ServicesResponse, method="GET", is_repeatable=True)
