"""Addresses are only read here. The resolver is a mock, and the one receiver is on loopback."""

import shutil
import ssl
import subprocess
import time
from urllib.parse import urlsplit

import pytest

from tests.posts.stand_in import TOKEN, listening
from warledger.core.facts import Refused
from warledger.posts import addresses, transport

NOT_PUBLIC = """
    localhost LOCALHOST. a.localhost printer nas.local db.internal 127.0.0.1 127.1 2130706433
    0x7f.0.0.0x1 017700000001 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 169.254.1.1
    192.0.0.8 224.0.0.1 255.255.255.255 [::] [::1] [fe80::1] [fc00::1] [ff02::1] [::127.0.0.1]
    [::ffff:127.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1]
""".split()  # noqa: SIM905
MALFORMED = [
    "",
    "example.org/hook",
    "ftp://example.org/",
    "https://",
    "https://a:b@example.org/",
    "https://example.org\\@localhost/",
    "https://example.org:99999/",
    "https://example.org/a\r\nHost: b",
    "https://[example/",
    "https://exämple.org/",
]


def refusal_of(url, check=addresses.read):
    try:
        check(url)
    except Refused as refusal:
        return refusal.problems[0].rule
    return None


def post_to(url):
    return transport.request("POST", url, b"{}", {})


@pytest.mark.parametrize("host", NOT_PUBLIC)
def test_a_private_address_is_refused(host):
    assert refusal_of(f"https://{host}/hook") == "address-not-public"


@pytest.mark.parametrize("url", MALFORMED)
def test_a_malformed_address_is_refused(url):
    assert refusal_of(url) == "bad-address"


@pytest.mark.parametrize("host", ["example.org", "example.org.:8443", "1.2.3.4", "[2600::1]"])
def test_a_public_address_needs_https(host):
    assert refusal_of(f"https://{host}/hook") is None
    assert refusal_of(f"http://{host}/hook") == "https-needed"


def test_the_host_lists_exceptions_with_or_without_a_port(settings):
    settings.WEBHOOK_HOSTS = ["NAS.local", " 10.0.0.1:81", "[::1]:82"]
    for host in ("nas.local:5", "10.0.0.1:81", "[::1]:82"):
        assert refusal_of(f"http://{host}/") is None
    for host in ("a.nas.local", "10.0.0.1", "10.0.0.1:82", "[::1]:81"):
        assert refusal_of(f"http://{host}/") == "address-not-public"


def test_saving_refuses_a_name_with_any_private_address(resolver):
    resolver.names["example.org"] = ["1.2.3.4", "10.0.0.1"]
    assert refusal_of("https://example.org/", addresses.check) == "address-not-public"
    assert refusal_of("https://offline.example.org/", addresses.check) is None


def test_sending_checks_where_the_name_leads_and_looks_it_up_once(stand_in, resolver, settings):
    resolver.names["example.org"] = ["127.0.0.1"]
    url = stand_in.json_url.replace("127.0.0.1", "example.org")
    with pytest.raises(transport.Unreachable, match="not on the public internet") as caught:
        post_to(url.replace("http:", "https:"))
    assert caught.value.__context__ is None
    assert stand_in.requests == []

    settings.WEBHOOK_HOSTS = ["example.org"]
    resolver.asked.clear()
    assert post_to(url).status == 200
    assert resolver.asked == ["example.org"]
    assert stand_in.requests[0].headers["Host"] == urlsplit(url).netloc


def test_no_redirect_or_proxy_is_followed(stand_in, monkeypatch):
    with listening() as other:
        monkeypatch.setenv("http_proxy", other.json_url)
        monkeypatch.delenv("no_proxy", raising=False)
        stand_in.script = [(307, {}, {"Location": other.json_url})]
        assert post_to(stand_in.json_url).status == 307
    assert other.requests == []


def test_a_dripping_answer_is_cut_off(stand_in, monkeypatch):
    def drip(connection):
        while True:
            connection.sendall(b"H")
            time.sleep(0.02)

    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.3)
    stand_in.script = [drip]
    with pytest.raises(transport.Unreachable, match="did not answer"):
        post_to(stand_in.json_url)


def test_an_endless_malformed_answer_is_bounded_and_not_logged(stand_in, caplog):
    def flood(connection):
        connection.sendall(b"HTTP/1.1 200 OK\r\nnot a header\r\n\r\n")
        while True:
            connection.sendall(b"[" * 4096)

    caplog.set_level("DEBUG")
    stand_in.script = [flood]
    answer = post_to(stand_in.json_url)
    assert (answer.status, answer.body) == (200, {})
    assert TOKEN not in caplog.text


@pytest.mark.skipif(not shutil.which("openssl"), reason="Needs openssl to make a certificate")
def test_a_certificate_must_be_trusted_and_for_the_name(settings, resolver, tmp_path, monkeypatch):
    pem = tmp_path / "site.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x"
    options = ["-addext", "subjectAltName=DNS:example.org", "-keyout", pem, "-out", pem]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    settings.WEBHOOK_HOSTS = ["example.org", "127.0.0.1"]
    resolver.names["example.org"] = ["127.0.0.1"]

    with listening(tls) as stand_in:
        by_name = stand_in.json_url.replace("127.0.0.1", "example.org")
        with pytest.raises(transport.Unreachable, match="certificate"):
            post_to(by_name)
        monkeypatch.setattr(transport, "_tls", lambda: ssl.create_default_context(cafile=pem))
        with pytest.raises(transport.Unreachable, match="certificate"):
            post_to(stand_in.json_url)
        assert post_to(by_name).status == 200
