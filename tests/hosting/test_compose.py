"""compose.yaml, held to the documented settings."""

import re

from tests.hosting.caddy import COMPOSE, ROOT
from tests.servers import Installation

PASSED_ON = COMPOSE["services"]["warledger"]["environment"]
SET_BY_COMPOSE = {"DATABASE_URL", "WARLEDGER_DATA", "WARLEDGER_URL"}
OPTIONAL = PASSED_ON.keys() - SET_BY_COMPOSE


def test_every_documented_setting_is_passed_on():
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    documented = re.findall(r"^\| `(WARLEDGER_[A-Z_]+|DATABASE_URL)` \|", page, re.MULTILINE)
    assert SET_BY_COMPOSE < set(documented) <= set(PASSED_ON)
    assert {PASSED_ON[name] for name in OPTIONAL} == {None}


def test_a_blank_setting_acts_as_its_default(tmp_path):
    def settings_with(**variables):
        site = Installation(tmp_path, WARLEDGER_URL="https://club.example.org", **variables)
        lines = site.run("diffsettings").stdout.splitlines()
        # The stand-in for the key is random.
        return [line for line in lines if not line.startswith("SECRET_KEY =")]

    # Unlike a real installation, those of the tests make no daily backups unless told to.
    defaults = settings_with(WARLEDGER_DAILY_BACKUPS="true")
    assert settings_with(**dict.fromkeys(OPTIONAL, "")) == defaults


def test_the_volumes_keep_their_names_and_places():
    services = COMPOSE["services"]
    assert "name" not in COMPOSE
    assert services["warledger"]["volumes"] == ["warledger:/data"]
    assert services["database"]["volumes"] == ["database:/var/lib/postgresql/data"]
    assert services["database"]["image"] == "postgres:17"
