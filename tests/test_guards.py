import logging
from uuid import uuid4

import pytest
from knox.models import AuthToken

from tests.clients import Api, signed_in
from tests.factories import PASSWORD, AccountFactory
from tests.world import routes
from warledger.hosting.logs import Redacting

pytestmark = pytest.mark.django_db


def test_no_page_may_run_inline_code_or_tell_its_path(client):
    headers = client.get("/missions/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "strict-origin"


def test_guessing_a_password_locks_out_even_the_right_one(client):
    name = AccountFactory().username
    for number in range(5):
        client.post(
            "/accounts/login/",
            {"login": name, "password": "no"},
            headers={"X-Forwarded-For": f"192.0.2.{number}"},
        )
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert "_auth_user_id" not in client.session


def test_guessing_links_closes_them_to_that_address(club, client):
    link = club.api.post(f"{club.path}seats/", name="A friend")["invitation_url"]
    guesses = [
        f"/invitations/{uuid4()}/",
        f"/api/v1/one-off-games/{uuid4()}/",
        "/accounts/reset/MQ/guess/",
        "/join/guess/",
    ] * 5
    assert {client.get(guess).status_code for guess in guesses} == {404}
    assert (client.get(link).status_code, client.get("/").status_code) == (429, 200)
    assert client.get(link, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_a_strangers_writes_are_counted_and_a_players_are_not(client, monkeypatch):
    monkeypatch.setattr("warledger.web.throttles.Allowance.get_rate", lambda self: "2/minute")
    page = "/vehicles/resolve/fall/"
    call = "/api/v1/vehicles/drop-pod/"
    sent = [
        client.post(url, {}, "application/json").status_code for url in (page, call, page, call)
    ]
    assert (sent, signed_in(AccountFactory()).post(page).status_code) == ([200, 200, 429, 429], 200)


def test_only_a_hash_of_a_token_is_stored():
    token = Api(AccountFactory()).post("tokens/", name="Script", key="k")["token"]
    assert token not in str(list(AuthToken.objects.values()))


@pytest.mark.parametrize("route", [route for route in routes() if ":token>" in route])
def test_no_secret_link_reaches_the_log(route):
    secret = uuid4().hex
    path = "/" + route.replace("<str:token>", secret).replace("<uuid:token>", secret)
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})
    assert secret not in Redacting().format(record)


@pytest.mark.parametrize(
    ("path", "size"),
    [
        ("/accounts/login/", 2_000_001),
        ("/api/v1/forces/any/imports/", 20_000_001),
        ("/archives/", 51_000_000),
    ],
)
def test_a_request_is_refused_by_its_length(client, path, size):
    assert client.post(path, CONTENT_LENGTH=str(size)).status_code == 413


def test_text_that_cannot_be_stored_or_sent_back_is_no_server_error(club, force):
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[force.add().does()])
    assert force.browser.post(f"/{side}report/", {"victory_points": "1\0"}).status_code == 302
    assert club.browser.get("/account/others/a%00b/reset/").status_code == 404
    pack = '{"counters": [{"name": "a\\ud800b", "on": "force"}]}'
    for path, body in (
        (f"{club.path}house-rules/", f'{{"pack": {pack}}}'),
        ("campaigns/", '{"system": "\\ud800"}'),
    ):
        assert (
            club.api.client.post(
                f"/api/v1/{path}", body, content_type="application/json"
            ).status_code
            == 400
        )
