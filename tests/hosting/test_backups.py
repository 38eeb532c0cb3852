import codecs
import gzip
import json
import sqlite3
import stat
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import pytest

from tests.hosting.conftest import POSTGRES, Remote, new_database
from warledger.hosting import backups

# Version 1 of the format, with both samples. Every later release must still restore it.
KEPT = Path(__file__).with_name("backup-1.gz")


def rows(backup):
    """Sorted, since the two databases order text differently."""
    return sorted(gzip.decompress(backup.read_bytes()).splitlines())


def test_a_backup_under_load_restores_to_identical_data(site, api, elsewhere, tmp_path):
    (force, card) = api.new_force()
    done = Event()
    link = api.get(f"seats/{api.get(force)['seat']}/")["invitation_url"]

    def write():
        statuses = set()
        while not done.is_set():
            statuses.add(api.ask("POST", f"{card}adjustments/", kills=1, reason="Counted").status)
        return statuses

    with ThreadPoolExecutor(2) as pool:
        writers = [pool.submit(write) for _ in range(2)]
        try:
            site.run("backup", first := tmp_path / "first.warledger")
        finally:
            done.set()
    assert [writer.result() for writer in writers] == [{201}, {201}]
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    # Through SQLite and back, which is also how an installation moves to PostgreSQL.
    backup = first
    for settings in [{}, new_database()] if POSTGRES else [{}]:
        restored = elsewhere(**settings)
        restored.run("restore", backup)
        restored.run("backup", backup := restored.folder / "again.warledger")
        assert rows(backup) == rows(first)
    restored.run("verify")
    with restored.serving() as server:
        assert Remote(server, site.token).add_xp(card, key="after").status == 201
        assert server.ask("GET", urlsplit(link).path).status == 200


def test_a_backup_keeps_answered_and_open_steps(site, api, elsewhere, tmp_path):
    campaign = api.post("campaigns/", name="Waaagh!", system="crusade", codexes=True)["id"]
    seat = api.post(f"campaigns/{campaign}/seats/", name="Player 1")["id"]
    force = api.post("forces/", seat=seat, name="Da Ladz", faction="Orks")["id"]
    boss = api.post(f"forces/{force}/cards/", name="Boss", points=50, keywords=["WARBOSS"])["id"]
    sides = [
        {"force": force, "result": "win", "units": [{"card": boss}]},
        {"guest": "A guest", "result": "loss"},
    ]
    for points_limit in (500, 1000):
        api.post("battles/", campaign=campaign, points_limit=points_limit, sides=sides)
    (first,) = api.get(f"steps/?force={force}")["results"]
    (second,) = api.post(f"steps/{first['id']}/", answers={"warlord-slain": True})["steps"]

    site.run("backup", backup := tmp_path / "steps.warledger")
    restored = elsewhere()
    restored.run("restore", backup)
    restored.run("verify")
    with restored.serving() as server:
        remote = Remote(server, site.token)
        remote.post(f"steps/{second['id']}/", answers={"warlord-slain": False})
        assert remote.get(f"forces/{force}/")["counters"]["stompin-points"] == 8


def war_of(api, campaign):
    parts = ("war", "war/phases/1", "map", "map/history", "territories", "fixtures")
    told = {part: api.get(f"campaigns/{campaign}/{part}/") for part in parts}
    return json.loads(json.dumps(told).replace(api.server.origin, ""))


def test_a_backup_keeps_a_war_with_its_map_and_fixtures(elsewhere, tmp_path):
    site = elsewhere(**new_database())
    token = site.run("account", "host").stdout.split()[-1]
    with site.serving("--sample") as server:
        api = Remote(server, token)
        samples = api.get("campaigns/")["results"]
        (campaign,) = (sample["id"] for sample in samples if sample["book"] == "tyrannic-war")
        before = war_of(api, campaign)
    assert before["war"]["phase"] > 0
    assert before["war"]["scores"]
    assert before["map/history"]
    assert before["territories"]["results"]
    assert before["fixtures"]["results"]

    site.run("backup", backup := tmp_path / "war.warledger")
    restored = elsewhere(**new_database())
    restored.run("restore", backup)
    restored.run("verify")
    with restored.serving() as server:
        assert war_of(Remote(server, token), campaign) == before


def test_a_backup_that_would_not_restore_is_not_kept_and_an_earlier_one_restores(elsewhere):
    site = elsewhere()
    site.run("restore", KEPT)
    site.run("backup", backup := site.folder / "club.warledger")
    good = backup.read_bytes()
    # Like most database browsers, this connection does not enforce foreign keys.
    with closing(sqlite3.connect(site.data / "warledger.sqlite3", isolation_level=None)) as browser:
        browser.execute("DELETE FROM campaigns_seat")
    refused = site.run("backup", backup, check=False)
    assert "would not restore. A row refers to one that is missing" in refused.stderr
    assert (backup.read_bytes(), list(site.folder.glob(".club*"))) == (good, [])

    assert "Campaigns: 2" in site.run("restore", "--overwrite", backup).stdout
    assert len(list((site.data / "backups").glob("*.sqlite3"))) == 1


def test_a_backup_that_ends_between_two_tables_is_cut_short(site, tmp_path):
    site.run("backup", backup := tmp_path / "site.warledger")
    whole = rest = backup.read_bytes()
    while rest:
        last_table = rest
        member = zlib.decompressobj(backups.GZIP)
        member.decompress(rest)
        rest = member.unused_data
    backup.write_bytes(whole.removesuffix(last_table))
    with pytest.raises(backups.BackupError, match="cut short"):
        backups.check(backup)


def test_restore_overwrites_only_when_told_and_only_with_a_whole_backup(site, elsewhere, tmp_path):
    site.run("backup", backup := tmp_path / "site.warledger")
    other = elsewhere(**new_database())
    other.run("account", "someone")
    (cut := tmp_path / "cut.warledger").write_bytes(backup.read_bytes()[:-20])
    (notes := tmp_path / "notes.txt").write_text("Not a backup")
    for command, said in (
        (["restore", backup], "restore --overwrite"),
        (["restore", "--overwrite", cut], "cut short"),
        (["backup", notes], "Only a backup is written over"),
        (["backup", tmp_path], "is a folder. Name a file in it"),
        (["backup", "nowhere/club.warledger"], "There is no folder nowhere."),
        (["restore", "lost.warledger"], "CommandError: lost.warledger: No such file"),
    ):
        refused = other.run(*command, check=False)
        assert (refused.returncode, said in refused.stderr) == (1, True)

    other.run("restore", "--overwrite", backup)
    (kept,) = (other.data / "backups").iterdir()
    assert (b'"someone"' in b"".join(rows(kept)), notes.read_text()) == (True, "Not a backup")


def test_an_edited_backup_restores_or_names_the_table_that_does_not_fit(elsewhere, tmp_path):
    text = gzip.decompress(KEPT.read_bytes())
    edited = tmp_path / "edited.warledger"
    site = elsewhere(**new_database())
    edited.write_bytes(gzip.compress(codecs.BOM_UTF8 + text + b"\n \n"))
    site.run("restore", edited)
    edited.write_bytes(gzip.compress(text.replace(b'"2026-11-28"', b'"28/11/2026"')))
    refused = site.run("restore", "--overwrite", edited, check=False)
    assert refused.stderr.startswith("CommandError: A row of crusade_battle does not fit")
    edited.write_bytes(gzip.compress(text + b'["a stray row"]\n'))
    refused = site.run("restore", "--overwrite", edited, check=False)
    assert f"Line {len(text.splitlines()) + 1:,} of the backup fits no table" in refused.stderr
    assert "Campaigns verified: 2" in site.run("verify").stdout


def test_an_older_database_is_backed_up_before_it_is_migrated(elsewhere):
    old = elsewhere(**new_database())
    token = old.run("account", "host").stdout.split()[-1]
    old.run("migrate", "vehicles", "zero")
    with old.serving():
        (backup,) = (old.data / "backups").glob("before-migrating-*")
    assert b"vehicles" not in b"".join(rows(backup))

    new = elsewhere(**new_database())
    new.run("restore", backup)
    with new.serving() as server:
        assert Remote(server, token).post("vehicle-rosters/", name="Column")["points"] == 0


@pytest.mark.parametrize("fault", ["damaged", "later"])
def test_a_sqlite_file_that_cannot_be_read_is_set_aside(elsewhere, fault):
    broken = elsewhere()
    broken.run("restore", KEPT)
    database = broken.data / "warledger.sqlite3"
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute(
            "INSERT INTO django_migrations VALUES (999, 'crusade', '9999_next', '2027-01-01')"
        )
    if fault == "damaged":
        database.write_bytes(database.read_bytes()[:50_000])
    assert broken.run("verify", check=False).stderr.startswith("CommandError: The database")
    broken.run("restore", "--overwrite", KEPT)
    assert "Campaigns verified: 2" in broken.run("verify").stdout
    assert len(list((broken.data / "backups").glob("*.sqlite3"))) == 1


def test_an_unpacked_backup_is_refused_with_what_to_do(tmp_path):
    unpacked = tmp_path / "backup"
    unpacked.write_bytes(gzip.decompress(KEPT.read_bytes()))
    with pytest.raises(backups.BackupError, match="If it was unpacked"):
        backups.check(unpacked)
