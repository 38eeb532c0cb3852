"""The cache that holds the rate limits."""

import time
from collections.abc import Iterable
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache

# Servers that share a database may disagree about the time by this many seconds.
CLOCK_SLACK = 10


class DatedCache(DatabaseCache):
    """Ignores an entry that was written in the future.

    After the clock is set back, such an entry would keep its address locked out until the clock
    had caught up with it.
    """

    def get_many(self, keys: Iterable[Any], version: int | None = None) -> dict[Any, Any]:
        latest = time.time() + CLOCK_SLACK
        entries = super().get_many(keys, version)
        return {key: value for key, (written, value) in entries.items() if written <= latest}

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        super().set(key, (time.time(), value), timeout, version)

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        entry = (time.time(), value)
        if super().add(key, entry, timeout, version):
            return True
        written, _ = super().get_many([key], version).get(key, entry)
        if written <= time.time() + CLOCK_SLACK:
            return False
        self.delete(key, version)
        return super().add(key, entry, timeout, version)
