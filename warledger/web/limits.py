"""What a request may weigh, and how often a stranger may write or try a link."""

import re
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error, close_old_connections
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import Throttled
from rest_framework.permissions import SAFE_METHODS

from warledger.access import Actor
from warledger.core.bounds import MAX_FILE_BYTES, MAX_PICTURE_BYTES
from warledger.ledger import archives
from warledger.rosters import MAX_UNITS
from warledger.web import archive_limits, bodies
from warledger.web.errors import error_page
from warledger.web.throttles import Allowance

MB = 1_000_000
MOST = 2 * MB
RESTORING = re.compile(r"/archives/$")
MOST_BY_PATH = {
    re.compile(r"/pictures/(\w+/[\w-]+/)?$"): MAX_PICTURE_BYTES + MB // 10,
    # Room for a file's form around it, and for what encoding a paste adds.
    re.compile(r"/(imports?|imports/preview|sheets?|list|house-rules/load)/$"): 2 * MAX_FILE_BYTES,
}
MOST_OF_ONE_FIELD = MAX_UNITS
URLENCODED = "application/x-www-form-urlencoded"
# Python holds each `%41` as an object while it decodes them. A form with a file has none.
MOST_ESCAPES = MOST // len("%41")
TOO_LARGE = (
    f"A request is at most {MOST // MB} MB, "
    f"a picture {MAX_PICTURE_BYTES // MB} MB, "
    f"an army list or spreadsheet {MAX_FILE_BYTES // MB} MB, "
    f"and an archive {archives.MAX_BYTES // MB} MB."
)


def most_bytes(request: HttpRequest) -> int:
    if RESTORING.search(request.path):
        return archive_limits.most_bytes() if archive_limits.may_restore(request) else MOST
    for pattern, most in MOST_BY_PATH.items():
        if pattern.search(request.path):
            return most
    return MOST


def most_bytes_to_take(environ: WSGIEnvironment) -> int:
    """As `most_bytes`, for a request that Django has not begun."""
    close_old_connections()
    try:
        return most_bytes(WSGIRequest(dict(environ)))
    except (Error, ValueError):
        # The database is out of reach or a header is malformed, so the sender is unknown.
        return MOST


def _is_too_large(request: HttpRequest) -> bool:
    if request.META.get(bodies.FAULT) is bodies.Fault.TOO_LARGE:
        return True
    length = str(request.META.get("CONTENT_LENGTH") or "")
    return length.isdecimal() and int(length) > MOST and int(length) > most_bytes(request)


class SizeLimitMiddleware(MiddlewareMixin):
    """Refuses a request that is too long, or not known to be whole, before any of it is parsed."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path:
            return error_page(
                request, 404, "not_found", "Not found", "No address holds a null character."
            )
        if _is_too_large(request):
            detail = archive_limits.too_large() if RESTORING.search(request.path) else TOO_LARGE
            return error_page(request, 413, "too_large", "Too large", detail)
        match request.META.get(bodies.FAULT):
            case bodies.Fault.NO_LENGTH:
                detail = "Send this again with a Content-Length header. Nothing was changed."
                return error_page(request, 411, "length_required", "Length needed", detail)
            case bodies.Fault.CUT_SHORT:
                detail = "Only part of this arrived, so nothing was changed. Send it again."
                return error_page(request, 400, "cut_short", "Cut short", detail)
        return None

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> None:
        # The API has its own limits, and must be left to read its own body.
        if getattr(view, "csrf_exempt", False):
            return
        if request.content_type == URLENCODED and request.body.count(b"%") > MOST_ESCAPES:
            raise RequestDataTooBig
        for fields in (request.GET, request.POST):
            if any(len(values) > MOST_OF_ONE_FIELD for _, values in fields.lists()):
                raise TooManyFieldsSent


class ThrottleMiddleware(MiddlewareMixin):
    """Limits visitors' writes, and guesses at a secret link: any URL with a `token`."""

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        try:
            if "token" in kwargs:
                Allowance("wrong-links").require(request)
            # The API has no session, so its open endpoints count their own writes.
            writing = request.method not in SAFE_METHODS and not request.path.startswith("/api/")
            if writing and not Actor.of(request).key:
                Allowance("anonymous-writes").spend(request)
        except Throttled as error:
            return self.process_exception(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        match = request.resolver_match
        if response.status_code == 404 and match and "token" in match.kwargs:
            Allowance("wrong-links").allow_request(request, None)  # type: ignore[arg-type]
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Throttled):
            return None
        response = error_page(request, 429, "throttled", "Too many tries", str(error))
        response["Retry-After"] = str(getattr(error, "wait", None) or 60)
        return response
