from tests.servers import Installation

URL = "https://warledger.example.org"


def test_the_deployment_checks_are_clean(tmp_path):
    checked = Installation(tmp_path, WARLEDGER_URL=URL).run(
        "check", "--deploy", "--fail-level", "DEBUG"
    )
    assert "no issues (0 silenced)" in checked.stdout


def test_it_answers_only_to_its_name_and_over_https(twin):
    twin.environment["WARLEDGER_URL"] = URL
    proxied = {"Host": "warledger.example.org", "X-Forwarded-Proto": "https"}
    with twin.serving() as server:
        page = server.ask("GET", "/accounts/login/", None, proxied)
        assert (page.status, "; Secure" in page.headers["Set-Cookie"]) == (200, True)
        plain = server.ask("GET", "/", None, proxied | {"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == f"{URL}/"
        assert server.ask("GET", "/", None, proxied | {"Host": "other.example.org"}).status == 400
