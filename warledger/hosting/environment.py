"""Reads the host's environment variables, and refuses a malformed one in a sentence.

An empty variable counts as unset. Spaces around a value are dropped, because Windows' `set` keeps
them.
"""

import os
import re
import warnings
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

YES = ("true", "yes", "y", "on", "ok", "1")
NO = ("false", "no", "n", "off", "0")
LARGEST_NUMBER = 1_000_000
ENGINES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")
SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def secret(name: str) -> str:
    """With its spaces, since dropping one would change every signed link."""
    return os.environ[name] if text(name) else ""


def flag(name: str, default: bool) -> bool:
    value = text(name).lower()
    if not value:
        return default
    if value not in YES + NO:
        raise _malformed(name, "true or false")
    return value in YES


def number(name: str, default: int) -> int:
    value = text(name)
    if not value:
        return default
    if not re.fullmatch(r"[0-9]{1,7}", value) or int(value) > LARGEST_NUMBER:
        raise _malformed(name, f"a whole number from 0 to {LARGEST_NUMBER:,}")
    return int(value)


def hosts(name: str) -> list[str]:
    listed = [host.strip() for host in text(name).split(",") if host.strip()]
    if any(re.search(r"[/\s\"']", host) for host in listed):
        raise _malformed(name, "host names with commas between them, such as club.lan,192.168.1.20")
    return listed


def time_zone(name: str) -> str:
    zone = text(name)
    if zone and not _is_time_zone(zone):
        raise _malformed(name, "a time zone, such as Europe/London or America/New_York")
    return zone or "UTC"


def _is_time_zone(zone: str) -> bool:
    try:
        ZoneInfo(zone)
    except (KeyError, OSError, ValueError):
        return False
    # Where the system has zones of its own, Django takes no other.
    return not SYSTEM_ZONES.exists() or (SYSTEM_ZONES / zone).exists()


def database(name: str) -> dict[str, Any]:
    """Empty if the variable is unset. The refusal leaves out the value, which holds a password."""
    if not text(name):
        return {}
    refusal = ImproperlyConfigured(f"{name} must look like postgres://user:password@host/name.")
    try:
        with warnings.catch_warnings(action="ignore"):
            found: dict[str, Any] = environ.Env.db_url_config(text(name))
    except ValueError:
        raise refusal from None
    if found.get("ENGINE") not in ENGINES or not (found["NAME"] or found.get("OPTIONS")):
        raise refusal
    return found


def _malformed(name: str, expected: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {expected}, not {text(name)!r}.")
