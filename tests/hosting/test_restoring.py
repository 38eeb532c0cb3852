"""Restoring, on a real server: an archive beside other writers, and a backup never."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg

from tests import copies
from tests.hosting.conftest import Remote, new_database
from tests.hosting.test_backups import KEPT

ARCHIVE = Path(__file__).parents[1] / "campaigns/archives/crusade-1.archive.json"


def count(installation, rows):
    url = installation.environment.get("DATABASE_URL")
    file = installation.data / "warledger.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file)) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_an_archive_lets_others_write_and_leaves_nothing_after_a_kill(elsewhere):
    site = elsewhere(**new_database())
    token = site.run("account", "host").stdout.split()[-1]
    archive = copies.multiplied(json.loads(ARCHIVE.read_bytes()), 100)
    with site.serving() as server, ThreadPoolExecutor(1) as pool:
        api = Remote(server, token)
        _, card = api.new_force()
        restoring = pool.submit(api.ask, "POST", "archives/", "a key", **archive)
        while count(site, "crusade_crusadecard") == 1:
            assert not restoring.done(), restoring.result().text
            time.sleep(0.02)
        assert (api.add_xp(card).status, api.get("campaigns/")["count"]) == (201, 1)
        server.kill()
    assert count(site, "campaigns_campaign") == 2

    with site.serving() as server:
        assert Remote(server, token).get(card)["xp"] == 1
    tables = ("campaigns_campaign", "crusade_orderofbattle", "crusade_crusadecard")
    assert [count(site, table) for table in tables] == [1, 1, 1]


def test_a_backup_is_not_restored_under_a_live_server(api, twin):
    force, _ = api.new_force()
    refused = twin.run("restore", "--overwrite", KEPT, check=False)
    assert (refused.returncode, "A server is using this database" in refused.stderr) == (1, True)
    assert api.get(force)["name"] == "The Watch"
