"""How many cores this process may really use."""

import math
import os
from pathlib import Path


def usable_cores(cgroups: Path = Path("/sys/fs/cgroup")) -> int:
    """A container sees all of its node's cores, and is throttled if it runs more threads than its quota."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # cgroup v2, then v1
        if (cgroups / names[0]).exists():
            quota, period = " ".join((cgroups / name).read_text() for name in names).split()
            if quota not in {"max", "-1"}:
                return max(1, min(visible, math.floor(int(quota) / int(period))))
    return visible
