"""Giving freed memory back. glibc keeps what a thread has freed for that thread, so each would come to hold a peak."""

import sys
from ctypes import CDLL

_MALLOC_TRIM = getattr(CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_freed_memory() -> None:
    if _MALLOC_TRIM:
        _MALLOC_TRIM(0)
