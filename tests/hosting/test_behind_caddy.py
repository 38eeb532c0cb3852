"""A real server behind a real Caddy. They are slow to start, so one test takes every step."""

import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.factories import PASSWORD
from tests.hosting.caddy import Caddy
from tests.hosting.conftest import Remote, new_database
from tests.photos import JPEG
from warledger.core.bounds import MAX_PICTURE_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It sends from 127.0.0.2")

WRONG_LINKS_ALLOWED = 20
SECRET = "a-secret-link"


def test_the_site_works_behind_caddy(elsewhere, tmp_path):
    caddy = Caddy(tmp_path)
    site = elsewhere(WARLEDGER_URL=caddy.typed_url, **new_database())
    token = site.run("account", "host", "--password", PASSWORD).stdout.split()[-1]
    with site.serving() as server, caddy.proxying(server):
        check_cookies(caddy)
        check_client_addresses(caddy)
        check_the_largest_photo(caddy, token)
        assert follow_a_secret_link(caddy).status == 404
        server.kill()
        assert follow_a_secret_link(caddy).status == 502
    log = caddy.log.read_text()
    assert '"status":502' in log
    assert SECRET not in log
    assert token not in log


def check_cookies(caddy):
    visitor = caddy.visitor()
    assert visitor.sign_in(f"https://{caddy.host}").status == 302
    assert visitor.secure_cookies() == {"csrftoken", "sessionid"}
    assert visitor.ask("GET", "/account/").status == 200


def check_client_addresses(caddy):
    """Wrong links count against the address that sent them, whichever one they claim."""
    visitor = caddy.visitor()

    def guess(source, claimed):
        return visitor.ask("GET", "/join/wrong/", None, {"X-Forwarded-For": claimed}, source).status

    for _ in range(WRONG_LINKS_ALLOWED):
        assert guess("127.0.0.2", claimed="127.0.0.3") == 404
    assert guess("127.0.0.2", claimed="127.0.0.4") == 429
    assert guess("127.0.0.3", claimed="127.0.0.2") == 404


def check_the_largest_photo(caddy, token):
    visitor = caddy.visitor()
    _, card = Remote(visitor, token).new_force()
    photo = SimpleUploadedFile("photo.jpg", JPEG.ljust(MAX_PICTURE_BYTES, b"\0"))
    body = encode_multipart(BOUNDARY, {"file": photo})
    headers = {"Authorization": f"Bearer {token}", "Content-Type": MULTIPART_CONTENT}
    answer = visitor.ask("POST", f"/api/v1/{card}pictures/", body, headers)
    assert answer.status == 201, answer.text


def follow_a_secret_link(caddy):
    path = f"/join/{SECRET}/"
    link = f"https://{caddy.host}{path}"
    headers = {"Referer": link, "HX-Current-URL": link}
    return caddy.visitor().ask("GET", f"{path}?next={path}", None, headers, "127.0.0.5")
