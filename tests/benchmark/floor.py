"""The least that Django can do for someone who is signed in."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.test import override_settings
from django.urls import path

from tests.clients import signed_in
from warledger import urls

MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
urlpatterns = [
    path("floor/", login_required(lambda request: HttpResponse("ok"))),
    *urls.urlpatterns,
]


def request_for(account):
    client = signed_in(account)
    with override_settings(MIDDLEWARE=MIDDLEWARE):
        # A client keeps the middleware of its first request.
        assert client.get("/floor/").status_code == 200
    return lambda: client.get("/floor/")
