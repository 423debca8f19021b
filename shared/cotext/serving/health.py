"""Liveness: the parts of this process that only a restart can mend."""

from typing import Protocol
from weakref import WeakSet


class Vital(Protocol):
    name: str

    def is_alive(self) -> bool: ...


vitals: WeakSet[Vital] = WeakSet()


def failed_vitals() -> list[str]:
    return sorted(vital.name for vital in vitals if not vital.is_alive())
