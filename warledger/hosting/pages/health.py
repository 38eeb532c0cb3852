from contextlib import closing

from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse

CONNECT_SECONDS = 2


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    """A database that cannot be reached raises, which gives a 503 as it does on any page."""
    if connection.vendor == "postgresql":
        _connect_afresh()
    else:
        connection.ensure_connection()
    return HttpResponse("ok\n", content_type="text/plain")


def _connect_afresh() -> None:
    """A connection that is already open would wait for ever on a server that has gone silent."""
    with closing(connection.copy()) as probe:
        probe.settings_dict["OPTIONS"]["connect_timeout"] = CONNECT_SECONDS
        probe.ensure_connection()
