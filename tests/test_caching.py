"""No cache between the site and its reader may keep an answer, unless it is a static file.

`tests/access/test_matrix.py` holds every route to this. Here are the answers that no view gives.
"""

import pytest
from django.db import OperationalError
from django.http import HttpResponse

from tests.clients import is_private
from warledger.web.caching import PrivateMiddleware

pytestmark = pytest.mark.django_db


def test_what_is_refused_before_any_view_is_private(client, settings):
    answers = [
        client.get("/missions"),
        client.get("/", HTTP_HOST="elsewhere.example"),
        client.get("/static/missing.csv"),
        client.post("/accounts/login/", CONTENT_LENGTH="2000001"),
    ]
    assert [answer.status_code for answer in answers] == [301, 400, 404, 413]
    assert all(map(is_private, answers))


def test_the_redirect_to_https_is_private(client, settings):
    settings.BEHIND_HTTPS = True
    settings.SITE_URL = "https://club.example.org"
    answer = client.get("/")
    assert (answer.status_code, is_private(answer)) == (301, True)


def test_a_server_error_is_private(client, monkeypatch):
    def fail(seats):
        raise OperationalError

    monkeypatch.setattr("warledger.campaigns.tasks.for_seats", fail)
    client.raise_request_exception = False
    answer = client.get("/")
    assert (answer.status_code, is_private(answer)) == (503, True)


def test_a_static_file_may_be_shared(client):
    answer = client.get("/static/css/base.css")
    assert (answer.status_code, is_private(answer)) == (200, False)


@pytest.mark.parametrize(
    ("own", "sent"),
    [
        ("", "private, no-cache"),
        ("private, max-age=600", "private, max-age=600"),
        ("no-store", "no-store"),
        ("public, max-age=600", "max-age=600, private, no-cache"),
    ],
)
def test_a_views_own_policy_stands_only_if_it_is_private(rf, own, sent):
    middleware = PrivateMiddleware(lambda request: HttpResponse(headers={"Cache-Control": own}))
    assert middleware(rf.get("/"))["Cache-Control"] == sent
