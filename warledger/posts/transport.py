"""One HTTP request to a checked IP address, with no proxy, redirect or second look-up."""

import json
import logging
import socket
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from threading import Timer
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import certifi
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError

from warledger.core.facts import Refused
from warledger.posts import addresses

# For the whole exchange, from the look-up to the answer's last byte.
TIMEOUT_SECONDS = 10.0
CONNECT_SECONDS = 3.0
MOST_ANSWER_BYTES = 64 * 1024
NETWORK_ERRORS = (OSError, HTTPException, HTTPError, ValueError)

# Its warning about malformed headers quotes the address.
logging.getLogger("urllib3.connection").addFilter(lambda record: False)


class Unreachable(Exception):
    """The message is a sentence for the officer, and never holds the address."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    # Empty unless the body is a JSON object.
    body: Mapping[str, Any]


def request(method: str, url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    try:
        return _exchange(method, addresses.read(url), body, headers)
    except Refused as refusal:
        problem = str(refusal)
    except socket.gaierror:
        problem = "Its name could not be looked up. Is this site online?"
    except ssl.SSLCertVerificationError:
        problem = "Its certificate is not valid."
    except NETWORK_ERRORS:
        problem = "It did not answer."
    # Raised out here, so that it does not carry the library's exception, which may quote the URL.
    raise Unreachable(problem)


def _exchange(
    method: str, address: addresses.Address, body: bytes, headers: Mapping[str, str]
) -> Answer:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    parts = urlsplit(address.url)
    target = urlunsplit(("", "", parts.path or "/", parts.query, ""))
    with ExitStack() as stack:
        sock = stack.enter_context(_connect(address, deadline))
        stack.enter_context(_cut_off_at(deadline, sock))
        if address.scheme == "https":
            sock = stack.enter_context(_tls().wrap_socket(sock, server_hostname=address.host))
        connection = HTTPConnection(address.host, address.port, timeout=TIMEOUT_SECONDS)
        connection.sock = sock
        stack.enter_context(closing(connection))
        all_headers = {"Host": parts.netloc, "Content-Type": "application/json", **headers}
        connection.request(
            method, target, body, all_headers, preload_content=False, decode_content=False
        )
        response = stack.enter_context(closing(connection.getresponse()))
        content = None
        # The status says whether the post arrived, whatever becomes of the body.
        with suppress(*NETWORK_ERRORS, RecursionError):
            content = json.loads(response.read(MOST_ANSWER_BYTES))
        return Answer(
            response.status, response.headers, content if isinstance(content, dict) else {}
        )


def _connect(address: addresses.Address, deadline: float) -> socket.socket:
    for ip in addresses.resolve(address):
        seconds_left = deadline - time.monotonic()
        if seconds_left <= 0:
            break
        with suppress(OSError), ExitStack() as unless_connected:
            family = socket.AF_INET6 if ":" in ip else socket.AF_INET
            sock = unless_connected.enter_context(socket.socket(family))
            sock.settimeout(min(CONNECT_SECONDS, seconds_left))
            sock.connect((ip, address.port))
            sock.settimeout(TIMEOUT_SECONDS)
            unless_connected.pop_all()
            return sock
    raise ConnectionError


@contextmanager
def _cut_off_at(deadline: float, sock: socket.socket) -> Iterator[None]:
    """A socket's own time-out starts again with every byte, so a slow drip would never meet it."""
    # TLS takes over the original.
    with sock.dup() as duplicate:

        def cut_off() -> None:
            with suppress(OSError):
                duplicate.shutdown(socket.SHUT_RDWR)

        timer = Timer(deadline - time.monotonic(), cut_off)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


@cache
def _tls() -> ssl.SSLContext:
    """Trusts the system's authorities and certifi's, since some Pythons come with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
