"""The installed services. They announce themselves through entry points, so that `cotext` imports none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cotext.inference.store import ModelSpec

if TYPE_CHECKING:
    from cotext.settings import Settings

GATEWAY = "gateway"

S = TypeVar("S", bound="Settings")


@dataclass(frozen=True)
class Service(Generic[S]):
    """What the commands know of a service. Its module must import on the base install."""

    app: str
    """`module:function`. The function takes the settings and returns an `App`."""
    settings: type[S]
    models: Callable[[S], Sequence[ModelSpec]] = lambda _: ()
    """Those that it cannot start without."""
    lazy_models: Callable[[S], Sequence[ModelSpec]] = lambda _: ()
    """Those that only some languages or options need. They can be built at their first use."""

    def needed_models(self, *, startup_only: bool = False) -> Sequence[ModelSpec]:
        settings = self.settings.load()
        return list(dict.fromkeys([*self.models(settings), *(() if startup_only else self.lazy_models(settings))]))


def service_names() -> list[str]:
    """Name the services that stand behind the gateway."""
    return sorted(entry_points(group="cotext.services").names - {GATEWAY})


def find_service(name: str) -> Service[Any]:
    service: Service[Any] = entry_points(group="cotext.services")[name].load()
    return service
