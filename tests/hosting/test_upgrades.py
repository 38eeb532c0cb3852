"""What release d95e14a stored after `serve --sample`: each kind of database, and its backup."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from tests.hosting.conftest import POSTGRES, new_database
from tests.servers import free_port

STORED = Path(__file__).with_name("d95e14a")
TOTALS = {
    "crusade_orderofbattle": "supply_limit, supply_used, requisition_points, crusade_points, score",
    "crusade_crusadecard": "points, xp, kills, battles_fought, battles_survived, crusade_points",
    "dominatus_player": "wins, draws, losses, agenda_achieved",
}
CLEAN = "Campaigns verified: 2. Differences mended: 0."


def connect(site):
    if POSTGRES:
        return closing(psycopg.connect(site.environment["DATABASE_URL"], autocommit=True))
    return closing(sqlite3.connect(site.data / "warledger.sqlite3", isolation_level=None))


def totals(site):
    with connect(site) as database:
        return {
            table: database.execute(f"SELECT id, {columns} FROM {table} ORDER BY id").fetchall()
            for table, columns in TOTALS.items()
        }


def unpacked(name):
    return gzip.decompress((STORED / name).read_bytes())


def as_released(site):
    if POSTGRES:
        with connect(site) as database:
            database.execute(unpacked("postgresql.sql.gz"))
    else:
        (site.data / "warledger.sqlite3").write_bytes(unpacked("warledger.sqlite3.gz"))
    return site


def test_its_database_is_upgraded_and_its_backup_restored_with_equal_totals(elsewhere):
    upgraded = as_released(elsewhere(**new_database()))
    before = totals(upgraded)
    assert all(before.values())
    with upgraded.serving():
        assert totals(upgraded) == before
    assert CLEAN in upgraded.run("verify").stdout
    assert len(list(upgraded.data.glob("backups/before-migrating-*"))) == 1

    restored = elsewhere(**new_database())
    restored.run("restore", STORED / "backup.gz")
    assert totals(restored) == before
    assert CLEAN in restored.run("verify").stdout


def test_every_command_refuses_a_database_from_a_later_release(elsewhere, tmp_path):
    site = as_released(elsewhere(**new_database()))
    with connect(site) as database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'crusade', '9999_next', '2027-01-01')"
        )
    for command in (
        ["serve", "--port", free_port()],
        ["account", "host"],
        ["verify"],
        ["backup", tmp_path / "later.warledger"],
        ["restore", STORED / "backup.gz"],
    ):
        refused = site.run(*command, check=False)
        assert (refused.returncode, "from a later release" in refused.stderr) == (1, True)
