"""Sending a request again after a failure that may pass."""

import math
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

from cotext.api.errors import CotextError

T = TypeVar("T")

SHORTEST_PAUSE = 0.1
FIRST_BACKOFF = 0.5


class TransientError(Exception):
    """Asks for another attempt in `wait` seconds, or with 0 after an exponential backoff. Else `error` is raised."""

    def __init__(self, error: CotextError, wait: float) -> None:
        self.error, self.wait = error, wait


async def retry(
    attempt: Callable[[], Awaitable[T]],
    sleep: Callable[[float], Awaitable[None]],
    *,
    max_retries: float = math.inf,
    max_pause: float = math.inf,
    max_wait: float = math.inf,
) -> T:
    """Call `attempt` until it raises no `TransientError`. `max_pause` bounds each pause, and `max_wait` their sum."""
    retries, backoff = 0, FIRST_BACKOFF
    while True:
        try:
            return await attempt()
        except TransientError as failure:
            longest = min(max_pause, max_wait)
            if retries >= max_retries or max(failure.wait, SHORTEST_PAUSE) > longest:
                raise failure.error from failure.__cause__
            # Callers that were refused together must not return together.
            pause = min(max(failure.wait or backoff, SHORTEST_PAUSE) * random.uniform(1, 1.25), longest)
        await sleep(pause)
        retries, backoff, max_wait = retries + 1, backoff * 2, max_wait - pause


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a response asks to wait: as a number, as a date, or in OpenAI's `Retry-After-Ms`."""
    for name, unit in (("retry-after-ms", 1e-3), ("retry-after", 1)):
        with suppress(KeyError, ValueError, OverflowError):
            date = parsedate_tz(headers[name])
            seconds = mktime_tz(date) - time.time() if date else float(headers[name]) * unit
            if math.isfinite(seconds):
                return max(seconds, 0)
    return None
