"""When Python looks for cycles of garbage: seldom in a request, and always after a large one."""

import gc
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# A fold makes many small objects and no cycles, so collections are far apart.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
COLLECTIONS_BEFORE_AN_OLDER_ONE = 2
COLLECTIONS_IN_A_LARGE_REQUEST = 2


def tune() -> None:
    """Call once start-up has loaded everything, none of which need be looked at again."""
    gc.freeze()
    older = COLLECTIONS_BEFORE_AN_OLDER_ONE
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, older, older)


def after_large_requests(application: WSGIApplication) -> WSGIApplication:
    """A large page's forms and rows are cycles that Python has come to take for long-lived."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        before = _collections()
        response = application(environ, start_response)
        if _collections() - before >= COLLECTIONS_IN_A_LARGE_REQUEST:
            gc.collect()
        return response

    return serve


def _collections() -> int:
    return sum(generation["collections"] for generation in gc.get_stats())
