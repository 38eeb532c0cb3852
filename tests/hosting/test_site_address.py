"""`WARLEDGER_URL`, and requests that come by another address."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from warledger.hosting import site_url
from warledger.hosting.middleware import PROXY_HEADERS

URL = "https://club.example.org"
LOGIN = "/accounts/login/"


@pytest.fixture
def https_site(settings):
    settings.SITE_URL = URL
    settings.BEHIND_HTTPS = settings.CSRF_COOKIE_SECURE = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.ALLOWED_HOSTS = [*settings.LOOPBACK, "club.example.org", "192.168.1.20"]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        ("https://club.example.org/", URL),
        ("HTTPS://Club.Example.ORG", URL),
        ("https://club.example.org.:443/", URL),
        ('"https://club.example.org" ', URL),
        ("https://club.example.org:8443", f"{URL}:8443"),
        ("http://192.168.1.20:80", "http://192.168.1.20"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_the_url_is_read_as_a_browser_writes_it(typed, origin):
    assert site_url.read(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        "club.example.org",
        "ftp://club.example.org",
        "https://",
        "https://club example.org",
        "https://.example.org",
        "https://me@club.example.org",
        "https://[::1",
        f"{URL}/warledger",
        f"{URL}?page=1",
        f"{URL}:port",
    ],
)
def test_any_other_url_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="WARLEDGER_URL is a scheme and a host"):
        site_url.read(typed)


def test_an_unknown_host_is_told_what_to_set_and_no_setting(https_site, client, settings):
    settings.DEBUG = True
    headers = {"Host": "new.example.org", "X-Forwarded-Proto": "https"}
    page = client.get("/", headers=headers)
    assert page.status_code == 400
    assert "https://new.example.org is your own address for it, set WARLEDGER_URL" in page.text
    assert "club.example.org" not in page.text
    assert "192.168" not in page.text
    [error] = client.get("/api/v1/campaigns/", headers=headers).json()["errors"]
    assert (error["code"], "WARLEDGER_URL" in error["detail"]) == ("unknown_host", True)


@pytest.mark.parametrize("host", ["<b>evil</b>", "ring evil now", "evil." * 50 + "org", "evil:x"])
def test_a_malformed_host_is_not_quoted(client, host):
    page = client.get("/", headers={"Host": host})
    assert (page.status_code, "WARLEDGER_URL" in page.text) == (400, True)
    assert "evil" not in page.text


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("https://new.example.org", "https://new.example.org is your own address"),
        ("https://<b>evil</b>", "set WARLEDGER_URL to its address"),
        ("null", "set WARLEDGER_URL to its address"),
        ("http://testserver", "That form has expired"),
    ],
)
def test_a_refused_form_says_why(db, origin, expected):
    page = Client(enforce_csrf_checks=True).post(LOGIN, headers={"Origin": origin})
    assert (page.status_code, expected in page.text) == (403, True)
    assert "evil" not in page.text


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_a_loopback_visit_stays_on_http(https_site, db, client, peer):
    page = client.get(LOGIN, headers={"Host": "localhost:8000"}, REMOTE_ADDR=peer)
    assert (page.status_code, page.cookies["csrftoken"]["secure"]) == (200, False)


@pytest.mark.parametrize(
    ("headers", "peer"),
    [
        *(({header: "127.0.0.1"}, "127.0.0.1") for header in PROXY_HEADERS),
        ({}, "192.168.1.7"),
        ({}, ""),
        ({"Host": "club.example.org"}, "127.0.0.1"),
        ({"Host": "192.168.1.20:8000"}, "192.168.1.7"),
    ],
)
def test_any_other_visit_is_sent_to_the_sites_address(https_site, client, headers, peer):
    page = client.get("/rules/?q=a", headers={"Host": "localhost:8000"} | headers, REMOTE_ADDR=peer)
    assert (page.status_code, page["Location"]) == (301, f"{URL}/rules/?q=a")
