"""Real installations, on PostgreSQL when `DATABASE_URL` is set and otherwise on SQLite."""

import json
import os
import shutil
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tests.factories import PASSWORD
from tests.servers import Installation

POSTGRES = os.environ.get("DATABASE_URL")


def new_database():
    if not POSTGRES:
        return {}
    name = f"warledger_{uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()}


class Remote:
    """The API of a real server, as its host."""

    def __init__(self, server, token):
        self.server = server
        self.token = token

    def ask(self, method, path, key=None, **body):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": key} if key else {}
        return self.server.ask(
            method, f"/api/v1/{path}", json.dumps(body) if body else None, headers
        )

    def get(self, path):
        return self.ask("GET", path).json()

    def post(self, path, **body):
        answer = self.ask("POST", path, **body)
        assert answer.status < 300, answer.text
        return answer.json()

    def new_force(self):
        """The paths of a force in a new campaign, and of its one CHARACTER."""
        campaign = self.post("campaigns/", name="Ahmès’ <war>", system="crusade")["id"]
        seat = self.post(f"campaigns/{campaign}/seats/", name="Player 1")["id"]
        force = f"forces/{self.post('forces/', seat=seat, name='The Watch', faction='Orks')['id']}/"
        card = self.post(f"{force}cards/", name="Boss", points=50, keywords=["CHARACTER"])
        return force, f"cards/{card['id']}/"

    def add_xp(self, card, key=None):
        return self.ask("POST", f"{card}adjustments/", key, xp=1, reason="Counted")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("site"), **new_database())
    installation.token = installation.run("account", "host", "--password", PASSWORD).stdout.split()[
        -1
    ]
    return installation


@pytest.fixture(scope="session")
def api(site):
    with site.serving() as server:
        yield Remote(server, site.token)


@pytest.fixture
def elsewhere(site, api, tmp_path):
    """Makes other installations. Each is given the static files, which are slow to collect."""

    def make(**settings):
        installation = Installation(tmp_path / uuid4().hex, **settings)
        shutil.copytree(site.data / "static", installation.data / "static")
        return installation

    return make


@pytest.fixture
def twin(site, elsewhere):
    """A second machine on the same database. With SQLite it has to be the same folder."""
    if POSTGRES:
        return elsewhere(DATABASE_URL=site.environment["DATABASE_URL"])
    return Installation(site.folder)
