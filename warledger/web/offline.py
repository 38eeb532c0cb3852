"""Pages that open again with no signal, from a copy in the browser's own cache."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.gzip import gzip_page

HEADER = "Offline-Copy"
KEPT_SECONDS = 12 * 60 * 60

View = Callable[..., HttpResponse]


def opens_offline(view: View) -> View:
    """Only the page's script asks for the copy, since only a script can bring one up to date."""

    @wraps(view)
    def offering_a_copy(request: HttpRequest, **parts: Any) -> HttpResponse:
        response = view(request, **parts)
        if HEADER in request.headers and response.status_code == 200:
            response[HEADER] = "yes"
            patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
            # So that signing out, or in as someone else, puts it out of reach.
            patch_vary_headers(response, ["Cookie"])
        return response

    return gzip_page(offering_a_copy)


@login_not_required
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after the addresses below its own, so it cannot be a static file."""
    return render(request, "offline-worker.js", {"header": HEADER}, "text/javascript")
