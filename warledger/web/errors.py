import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from warledger.ledger.receipts import DATABASE_TROUBLE, RETRY_SECONDS


def error_page(
    request: HttpRequest, status: int, code: str, title: str, detail: str
) -> HttpResponse:
    if request.path.startswith("/api/"):
        kind = "client_error" if status < 500 else "server_error"
        errors = [{"code": code, "detail": detail, "attr": None}]
        return JsonResponse({"type": kind, "errors": errors}, status=status)
    # With no request in its context, the page needs neither session nor database.
    page = render_to_string("error.html", {"title": title, "detail": detail})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        detail = "That form sent too much data. Nothing was changed."
        return error_page(request, 400, "too_large", "Too large", detail)
    detail = "This request cannot be read, or names a host that is not this site’s."
    return error_page(request, 400, "bad_request", "Bad request", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_page(request, 404, "not_found", "", "Not found.")
    return render(request, "404.html", status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    if not isinstance(sys.exception(), OperationalError):
        detail = "The server hit an error, and has logged it. Nothing was partly saved."
        return error_page(request, 500, "error", "Something went wrong", detail)
    response = error_page(request, 503, "database-unavailable", "Try again", DATABASE_TROUBLE)
    response["Retry-After"] = str(RETRY_SECONDS)
    return response
