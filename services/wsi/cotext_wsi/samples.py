"""The requests that /docs offers. Put together field by field, they would have one instance and no inventory."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from litestar.handlers import HTTPRouteHandler
from litestar.openapi.spec import Operation, RequestBody, Schema

_SAMPLES = Path(__file__).with_name("samples.json")


def with_sample(name: str) -> Callable[[HTTPRouteHandler], HTTPRouteHandler]:
    @dataclass
    class WithSample(Operation):
        def __post_init__(self) -> None:
            if isinstance(self.request_body, RequestBody):
                body, sample = self.request_body.content["application/json"], json.loads(_SAMPLES.read_bytes())[name]
                body.schema = Schema(all_of=[body.schema or Schema()], examples=[sample])

    def decorate(handler: HTTPRouteHandler) -> HTTPRouteHandler:
        handler.operation_class = WithSample
        return handler

    return decorate
