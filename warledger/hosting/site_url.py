"""Reads `WARLEDGER_URL`, the address that people use."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
HOST = re.compile(r"[a-z0-9][a-z0-9.-]*|\[[a-f0-9:.]+\]")


def read(typed: str) -> str:
    if not typed:
        return ""
    try:
        # The `set` command of Windows keeps quotes and trailing spaces in the value.
        return as_origin(typed.strip(" \t\r\n\"'"))
    except ValueError:
        raise ImproperlyConfigured(
            "WARLEDGER_URL is a scheme and a host: https://warledger.example.org"
        ) from None


def as_origin(url: str) -> str:
    """The URL as a browser writes it in `Origin`. Raises ValueError if it says more or less."""
    parts = urlsplit(url.rstrip("/"))
    has_extras = parts.path or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname or has_extras:
        raise ValueError("Not a scheme and a host")
    host = parts.hostname.removesuffix(".").encode("idna").decode()
    if ":" in host:
        host = f"[{host}]"
    if not HOST.fullmatch(host):
        raise ValueError("Not a host name")
    if parts.port in (None, DEFAULT_PORTS[parts.scheme]):
        return f"{parts.scheme}://{host}"
    return f"{parts.scheme}://{host}:{parts.port}"
