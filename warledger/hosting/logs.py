"""Keeps secret links out of the log."""

import logging
import re

SECRET_PATHS = ("invitations", "join", "first", "reset/[^/]*", "play", "one-off-games")
# An address can also be quoted inside another, after `?next=`.
_LINK = re.compile(rf"((?:/|%2F)(?:{'|'.join(SECRET_PATHS)})(?:/|%2F))[^/\s'\"]+")
_API_TOKEN = re.compile(r"\b[0-9a-f]{64}\b")


class Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _API_TOKEN.sub("[hidden]", _LINK.sub(r"\1[hidden]", super().format(record)))
