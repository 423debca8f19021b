"""The request being served, as the code far below its handler sees it."""

import time
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf

from cotext.api.errors import TooLargeError
from cotext.locale import tr

# Estimates are for the best case, so a size that is promised to fit leaves room.
_SAFE_SHARE = 0.6


@dataclass
class RequestContext:
    request_id: str = ""
    timeout: float = inf
    started: float = field(default_factory=time.monotonic)
    characters: int = 0
    items: int = 0
    admitted: bool = False
    """Whether a queue has taken work of this request. From then on it waits for room, and is not refused."""
    planned_seconds: float = 0
    queue_seconds: float = 0
    inference_seconds: float = 0
    trace_headers: dict[str, str] = field(default_factory=dict)
    """The trace context, for calls that this request makes."""

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    def plan(self, seconds: float) -> None:
        """Announce work that takes an idle server `seconds`, and refuse it now if it cannot end by the deadline."""
        self.planned_seconds += seconds
        if self.planned_seconds <= self.timeout:
            return
        share = _SAFE_SHARE * self.timeout / self.planned_seconds
        characters, items = int(self.characters * share), int(self.items * share)
        if not characters or self.items == 1:
            return  # No smaller request would fit: the deadline is at fault, and will say so.
        cause = tr(
            "This request of {count:,} characters needs at least {needed:.3g} s, and its deadline is {deadline:.4g} s.",
            count=self.characters,
            needed=self.planned_seconds,
            deadline=self.timeout,
        )
        remedy = (
            tr(
                "Send about {items:,} such items, or {count:,} characters, at a time, or allow more time.",
                items=items,
                count=characters,
            )
            if items
            else tr("Send about {count:,} characters at a time, or allow more time.", count=characters)
        )
        raise TooLargeError(f"{cause} {remedy}", code="too_much_work")


current: ContextVar[RequestContext] = ContextVar("request")


def this_request() -> RequestContext:
    """Give the request being served. Evaluation and training run outside any, with no deadline."""
    return current.get(None) or RequestContext()
