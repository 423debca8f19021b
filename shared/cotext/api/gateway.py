"""What the gateway answers by itself."""

from msgspec import Struct


class ServiceState(Struct):
    name: str
    ready: bool


class ServicesResponse(Struct):
    services: list[ServiceState]
