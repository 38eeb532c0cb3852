"""Stopping a server or a command in the middle of a backup."""

import os
import signal
import subprocess
import time

import pytest

from tests.servers import WARLEDGER

# Python runs this in every process. It holds a backup up once its draft is written.
SLOW_DISK = """
import os, time
fsync = os.fsync
def slow_fsync(descriptor):
    fsync(descriptor)
    while True:
        time.sleep(1)
os.fsync = slow_fsync
"""


@pytest.fixture
def laptop(elsewhere, tmp_path):
    laptop = elsewhere(WARLEDGER_DAILY_BACKUPS="true")
    laptop.run("account", "host")
    (hooks := tmp_path / "hooks").mkdir()
    (hooks / "sitecustomize.py").write_text(SLOW_DISK)
    paths = [str(hooks), laptop.environment.get("PYTHONPATH")]
    laptop.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return laptop


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    raise TimeoutError


def live_processes(server):
    """A process that has ended takes no memory, though nobody may have collected it yet."""
    return [pid for pid, kilobytes in server.memory().items() if kilobytes]


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGTERM), (os.killpg, signal.SIGINT)],
    ids=["kill", "systemd", "ctrl-c"],
)
def test_the_daily_backup_stops_with_its_server_and_leaves_nothing(laptop, send, number):
    folder = laptop.data / "backups"
    with laptop.serving() as server:
        wait_until(lambda: any(folder.glob(".daily-drafts/*")))
        send(server.process.pid, number)
        server.process.wait(60)
        assert list(folder.iterdir()) == []
        wait_until(lambda: not live_processes(server))
    assert not (laptop.data / "backup-failure.txt").exists()


def test_a_stopped_backup_command_leaves_no_draft(laptop, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    command = [*WARLEDGER, "backup", folder / "club.warledger"]
    with subprocess.Popen(command, env=laptop.environment) as backup:
        try:
            wait_until(lambda: any(file.stat().st_size for file in folder.iterdir()))
        finally:
            backup.terminate()
    assert (backup.returncode, list(folder.iterdir())) == (143, [])
