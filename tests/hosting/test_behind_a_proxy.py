"""A real server behind a stand-in for a tunnel, which sends the headers that its vendor does."""

from tests.hosting.visitors import Visitor
from tests.servers import Installation

NAME = "warledger.example.org"
URL = f"https://{NAME}"
CLOUDFLARE = {
    "CF-Connecting-IP": "203.0.113.1",
    "CF-Visitor": '{"scheme":"https"}',
    "X-Forwarded-For": "203.0.113.1",
    "X-Forwarded-Proto": "https",
}
TAILSCALE = {
    "Tailscale-Funnel-Request": "?1",
    "X-Forwarded-For": "203.0.113.2",
    "X-Forwarded-Host": NAME,
    "X-Forwarded-Proto": "https",
}


def test_the_deployment_checks_are_clean(tmp_path):
    checked = Installation(tmp_path, WARLEDGER_URL=URL).run(
        "check", "--deploy", "--fail-level", "DEBUG"
    )
    assert "no issues (1 silenced)" in checked.stdout


def test_a_tunnel_needs_only_the_url(twin):
    twin.environment["WARLEDGER_URL"] = "HTTPS://Warledger.Example.org:443/"
    with twin.serving() as server:
        check_signing_in(Visitor(server.port, NAME, headers=CLOUDFLARE))
        check_signing_in(Visitor(server.port, NAME, headers=TAILSCALE))
        check_other_addresses(server)
        check_a_loopback_visit(server)


def check_signing_in(visitor):
    assert visitor.sign_in("https://other.example.org").status == 403
    assert visitor.sign_in(URL).status == 302
    assert visitor.secure_cookies() == {"csrftoken", "sessionid"}
    page = visitor.ask("GET", "/account/")
    assert (page.status, "Strict-Transport-Security" in page.headers) == (200, True)


def check_other_addresses(server):
    unknown = Visitor(server.port, "other.example.org", headers=CLOUDFLARE).ask("GET", "/")
    assert (unknown.status, "WARLEDGER_URL" in unknown.text) == (400, True)
    plain = CLOUDFLARE | {"X-Forwarded-Proto": "http"}
    for host in (NAME, "localhost"):
        answer = Visitor(server.port, host, headers=plain).ask("GET", "/")
        assert answer.headers["Location"] == f"{URL}/"


def check_a_loopback_visit(server):
    visitor = Visitor(server.port, f"127.0.0.1:{server.port}")
    assert visitor.sign_in(server.origin).status == 302
    assert visitor.secure_cookies() == set()
    assert visitor.ask("GET", "/account/").status == 200
