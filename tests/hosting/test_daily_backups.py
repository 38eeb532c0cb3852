import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection

import pytest
from django.utils import timezone

from tests.hosting.conftest import Remote, new_database
from warledger.hosting import backup_folder, daily_backups
from warledger.hosting.backups import BackupError

NOON = datetime(2027, 3, 3, 12, tzinfo=UTC)


class Schedule:
    """The daily backup, with a clock that the test sets and a stand-in for the command."""

    def __init__(self):
        self.now = NOON
        self.error = None

    def write(self, file):
        file.write_text("A backup")
        if self.error:
            raise self.error

    def look(self, **later):
        """The times of the backups that there are afterwards."""
        self.now += timedelta(**later)
        daily_backups.back_up_if_due()
        return [backup.made for backup in backup_folder.daily_backups()]


@pytest.fixture
def schedule(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    backup_folder.path().mkdir()
    schedule = Schedule()
    monkeypatch.setattr(timezone, "now", lambda: schedule.now)
    monkeypatch.setattr(daily_backups, "_run_backup_command", schedule.write)
    return schedule


def test_one_is_due_each_day_and_after_a_long_sleep(schedule):
    assert schedule.look() == schedule.look(hours=23) == [NOON]
    assert len(schedule.look(hours=1)) == 2
    assert len(schedule.look(days=400)) == 3


def test_a_week_of_days_and_some_weeks_are_kept_and_every_other_file(schedule):
    names = [
        "before-migrating-20200101-120000-000000.warledger",
        "daily-20200101-120000Z.warledger.copy",
        "daily-20200101-120000Z (1).warledger",
        "daily-20201399-120000Z.warledger",
        "daily-notes.txt",
    ]
    others = [backup_folder.path() / name for name in names]
    for file in others:
        file.touch()
    for _ in range(60):
        made = schedule.look(days=1)
    assert [(schedule.now - moment).days for moment in made] == [27, 20, 13, 6, 5, 4, 3, 2, 1, 0]
    assert all(file.exists() for file in others)


def test_backups_on_request_leave_the_first_of_their_day(schedule):
    moments = [NOON + timedelta(minutes=minutes) for minutes in range(5)]
    for moment in moments:
        (backup_folder.path() / backup_folder.name_at(moment)).touch()
    assert schedule.look(days=2) == [NOON, moments[-1], schedule.now]


def test_a_clock_that_is_put_back_stops_no_backup_and_loses_none(schedule):
    for _ in range(7):
        before = schedule.look(days=1)
    assert schedule.look(days=-365) == [schedule.now, *before]


def test_a_failure_is_said_once_and_prunes_nothing(schedule, caplog):
    good = schedule.look()
    schedule.error = BackupError("It is cut short.")
    assert schedule.look(days=1) == good
    assert daily_backups.last_failure().reason == "It is cut short."
    assert len(list(backup_folder.path().iterdir())) == 1

    schedule.now = daily_backups.last_failure().at
    schedule.look(minutes=1)
    assert caplog.text.count("The backup failed") == 1
    schedule.error = None
    schedule.now = NOON
    assert schedule.look(days=2) == [NOON, schedule.now]
    assert daily_backups.last_failure() is None


def test_a_backup_does_not_fill_the_disk(schedule, monkeypatch):
    monkeypatch.setattr(daily_backups, "free_bytes", lambda: 1_000_000)
    assert schedule.look() == []
    assert "too full" in daily_backups.last_failure().reason


def test_what_a_killed_server_was_writing_is_removed_though_none_is_due(schedule):
    schedule.look()
    drafts = backup_folder.path() / ".daily-drafts"
    drafts.mkdir()
    (drafts / "half").touch()
    assert (schedule.look(), drafts.exists()) == ([NOON], False)


def await_backup(api, after=None):
    for _ in range(3000):
        status = api.get("host/status/")
        assert status["backup_failure"] is None
        if not status["backing_up"] and status["last_backup"] != after:
            return status["last_backup"]
        time.sleep(0.2)
    raise TimeoutError


def test_two_workers_make_one_backup_and_the_host_makes_and_downloads_another(elsewhere):
    site = elsewhere(WARLEDGER_DAILY_BACKUPS="true", **new_database())
    token = site.run("account", "host").stdout.split()[-1]
    folder = site.data / "backups"
    with site.serving("--workers", "2") as server:
        api = Remote(server, token)
        first = await_backup(api)
        assert [file.name for file in folder.iterdir()] == [first["name"]]

        api.new_force()
        # Backups are named to the second.
        time.sleep(1)
        assert api.ask("POST", "host/back-up/").status == 202
        second = await_backup(api, after=first)
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            headers = {"Authorization": f"Bearer {token}"}
            connection.request("GET", "/api/v1/host/backup/", headers=headers)
            download = connection.getresponse()
            assert download.headers["Cache-Control"] == "private, no-store"
            assert download.read() == (folder / second["name"]).read_bytes()
    restored = elsewhere().run("restore", folder / second["name"])
    assert "Accounts: 1. Campaigns: 1." in restored.stdout
