"""Litestar remembers what it has parsed, which must not be a user's draft or key."""

import gc
from functools import lru_cache


def is_cached(word):
    kind = type(lru_cache(lambda: None))
    caches = [each for each in gc.get_objects() if type(each) is kind and str(each.__module__).startswith("litestar")]
    assert caches
    return any(word in repr(gc.get_referents(cache)) for cache in caches)
