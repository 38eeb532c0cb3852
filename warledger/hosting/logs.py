"""Keeps secret links out of the log, and keeps an outage from flooding it."""

import logging
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from django.db import InterfaceError, OperationalError
from filelock import FileLock

QUIET_SECONDS = 60
SECRET_PATHS = (
    "invitations",
    "join",
    "first",
    "reset/[^/]*",
    "play",
    "one-off-games",
    "calendars",
    "shared-forces",
)
# An address can also be quoted inside another, after `?next=`.
SECRET_LINK = re.compile(rf"((?:/|%2F)(?:{'|'.join(SECRET_PATHS)})(?:/|%2F))[^/\s'\"]+")
_API_TOKEN = re.compile(r"\b[0-9a-f]{64}\b")


class Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _API_TOKEN.sub("[hidden]", SECRET_LINK.sub(r"\1[hidden]", super().format(record)))


class OutageFilter(logging.Filter):
    """Turns every error that the database causes into one line a minute, for all workers."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.stamp = folder / "outage.stamp"
        self.lock = FileLock(folder / "outage.lock", timeout=1)
        # For a disk that takes no stamp.
        self.quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        error = sys.exception()
        if not isinstance(error, OperationalError | InterfaceError):
            return True
        if time.monotonic() < self.quiet_until or not self._claim_minute():
            return False
        self.quiet_until = time.monotonic() + QUIET_SECONDS
        record.msg = "The database cannot be used (said at most once a minute): %s"
        record.args = (" ".join(str(error).split()),)
        record.exc_info = record.exc_text = None
        return True

    def _claim_minute(self) -> bool:
        with suppress(OSError), self.lock:
            last_line = self.stamp.stat().st_mtime if self.stamp.exists() else 0
            # `abs`, because the clock may have been put back.
            if abs(time.time() - last_line) < QUIET_SECONDS:
                return False
            self.stamp.touch()
        return True
