"""How fast an idle server works."""

import time
from collections.abc import Callable


def idle_seconds(work: Callable[[], object]) -> float:
    """Warm `work` up and time it. CPU time tells the idle pace even while other processes start on the same cores."""
    work()
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return min(time.perf_counter() - wall, time.process_time() - cpu)
