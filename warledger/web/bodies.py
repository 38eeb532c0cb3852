"""Takes in a request's whole body before Django sees it.

Django reads a body that states no length as empty, and one that is cut short as whole. Either
would be a write of something other than what was sent.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

FAULT = "warledger.body_fault"
BLOCK = 64 * 1024
MOST_IN_MEMORY = 2_000_000
MostBytes = Callable[[WSGIEnvironment], int]


class Fault(Enum):
    NO_LENGTH = auto()
    CUT_SHORT = auto()
    TOO_LARGE = auto()


def taking_whole(application: WSGIApplication, most_bytes: MostBytes) -> WSGIApplication:
    """Leaves the body's true length in the environment, or what is wrong with it under `FAULT`.

    `most_bytes` may query the database, so it is asked only about a body that needs the disk.
    """

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return application(environ, start_response)
        with SpooledTemporaryFile(MOST_IN_MEMORY) as body:
            environ[FAULT] = _take(environ, body, most_bytes)
            body.seek(0)
            environ["wsgi.input"] = body
            return application(environ, start_response)

    return serve


def _take(environ: WSGIEnvironment, body: IO[bytes], most_bytes: MostBytes) -> Fault | None:
    stated = environ.get("CONTENT_LENGTH") or ""
    if stated.isdecimal():
        # One that is too long is refused by its length, unread.
        if int(stated) > MOST_IN_MEMORY and int(stated) > most_bytes(environ):
            return Fault.TOO_LARGE
        received = _copy(environ["wsgi.input"], body, int(stated))
        return Fault.CUT_SHORT if received < int(stated) else None

    received = _copy(environ["wsgi.input"], body, MOST_IN_MEMORY + 1)
    if received > MOST_IN_MEMORY:
        most = most_bytes(environ)
        received = _copy(environ["wsgi.input"], body, most + 1)
        if received > most:
            return Fault.TOO_LARGE
    environ["CONTENT_LENGTH"] = str(received)
    if not received:
        return Fault.NO_LENGTH if "HTTP_TRANSFER_ENCODING" in environ else None
    # The server gives no sign when chunks stop early, and only JSON shows that it is unfinished.
    is_json = environ.get("CONTENT_TYPE", "").startswith("application/json")
    return None if is_json and environ["PATH_INFO"].startswith("/api/") else Fault.NO_LENGTH


def _copy(source: IO[bytes], body: IO[bytes], most: int) -> int:
    while body.tell() < most and (block := source.read(min(BLOCK, most - body.tell()))):
        body.write(block)
    return body.tell()
