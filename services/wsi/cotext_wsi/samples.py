"""The requests that /docs offers. Put together field by field, they would have one instance and no inventory."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from litestar.handlers import HTTPRouteHandler
from litestar.openapi.spec import Operation, RequestBody

_SAMPLES = Path(__file__).with_name("samples.json")


def with_sample(name: str) -> Callable[[HTTPRouteHandler], HTTPRouteHandler]:
    @dataclass
    class WithSample(Operation):
        def __post_init__(self) -> None:
            if isinstance(self.request_body, RequestBody):
                for media_type in self.request_body.content.values():
                    media_type.example = json.loads(_SAMPLES.read_bytes())[name]

    def decorate(handler: HTTPRouteHandler) -> HTTPRouteHandler:
        handler.operation_class = WithSample
        return handler

    return decorate
