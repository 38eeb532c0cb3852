"""Makes a backup when one is due, or when the host asks for one.

A thread in each worker watches the clock, and a lock on the data folder lets one of them act.
A child process does the writing, so it takes no time or memory from the worker's requests.
"""

import logging
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from warledger.hosting import backup_folder, backup_process
from warledger.hosting.backups import BackupError

INTERVAL = timedelta(days=1)
RETRY = timedelta(minutes=15)
# A sleep does not count the time that a laptop is shut, so the clock is read often.
POLL_SECONDS = 60
LONGEST_SECONDS = 3 * 60 * 60
# What a backup leaves free, so that it is not the reason why the database cannot write.
SPARE_BYTES = 50_000_000
# How the child ends when the server is stopped. The last is Ctrl-C on Windows.
STOPPED = (-signal.SIGINT, -signal.SIGTERM, 0xC000013A)

logger = logging.getLogger(__name__)


class Interrupted(Exception):
    """The server is stopping. That is no failure: the backup is still due at the next start."""


@dataclass(frozen=True)
class Failure:
    at: datetime
    reason: str


def start_watching() -> None:
    Thread(target=_watch, name="backups", daemon=True).start()


def _watch() -> None:
    while True:
        try:
            back_up_if_due()
        except Exception:
            logger.exception("The daily backup could not begin")
            time.sleep(RETRY.total_seconds())
        time.sleep(POLL_SECONDS)


def back_up_if_due() -> None:
    discard_abandoned_drafts()
    if _is_due():
        with suppress(Timeout), _lock():
            # Another worker may have finished one meanwhile.
            if _is_due():
                _back_up()


def discard_abandoned_drafts() -> None:
    """Remove what a stopped server was writing, unless another server is making a backup."""
    if _drafts().exists():
        with suppress(Timeout), _lock():
            _discard_drafts()


def begin_now() -> None:
    """Back up in the background, unless a backup is being made already."""
    lock = _lock()
    try:
        lock.acquire()
    except Timeout:
        return

    def back_up_and_release() -> None:
        try:
            _back_up()
        finally:
            lock.release()

    Thread(target=back_up_and_release, name="backup", daemon=True).start()


def is_running() -> bool:
    try:
        with _lock():
            return False
    except Timeout:
        return True


def last_failure() -> Failure | None:
    """None once a backup has succeeded."""
    try:
        at = datetime.fromtimestamp(_failure_note().stat().st_mtime, UTC)
        reason = _failure_note().read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return None
    # On a full disk the note is made, and stays empty.
    return Failure(at, reason or "The disk is full.")


def free_bytes() -> int:
    """On the disk that holds the backups."""
    folder = backup_folder.path()
    return shutil.disk_usage(folder if folder.exists() else settings.DATA_DIR).free


def _is_due() -> bool:
    now = timezone.now()
    failure = last_failure()
    if failure and abs(now - failure.at) < RETRY:
        return False
    latest = backup_folder.latest(now)
    return latest is None or now - latest.made >= INTERVAL


def _back_up() -> None:
    """Call this with the lock held. Nothing is pruned unless the new backup is good."""
    try:
        _require_room()
        _write()
    except Interrupted:
        return
    except (BackupError, OSError) as error:
        logger.error("The backup failed, and the earlier ones are kept: %s", error)
        with suppress(OSError):
            _failure_note().write_text(str(error), encoding="utf-8")
    else:
        _failure_note().unlink(missing_ok=True)
        backup_folder.prune(timezone.now())


def _require_room() -> None:
    latest = backup_folder.latest(timezone.now())
    needed = SPARE_BYTES + (latest.size if latest else 0)
    if free_bytes() < needed:
        raise BackupError(f"The disk is too full. A backup needs {needed / 1e6:,.0f} MB free.")


def _write() -> None:
    backup_folder.path().mkdir(mode=0o700, exist_ok=True)
    _drafts().mkdir(mode=0o700, exist_ok=True)
    draft = _drafts() / backup_folder.name_at(timezone.now())
    try:
        _run_backup_command(draft)
        # Named by the clock as it is at the end, in case it has been put back meanwhile.
        draft.replace(backup_folder.path() / backup_folder.name_at(timezone.now()))
    finally:
        _discard_drafts()


def _run_backup_command(file: Path) -> None:
    """The command verifies what it has written."""
    try:
        child = subprocess.run(
            [sys.executable, "-Pm", backup_process.__name__, str(file)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=LONGEST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise BackupError("It took too long, and was stopped.") from error
    if child.returncode in STOPPED:
        raise Interrupted
    if child.returncode:
        *_, reason = child.stderr.rpartition("CommandError: ")
        raise BackupError(" ".join(reason.split()) or "Its process was killed.")


def _discard_drafts() -> None:
    shutil.rmtree(_drafts(), ignore_errors=True)


def _drafts() -> Path:
    return backup_folder.path() / ".daily-drafts"


def _failure_note() -> Path:
    note: Path = settings.DATA_DIR / "backup-failure.txt"
    return note


def _lock() -> BaseFileLock:
    """The short wait outlasts a look by `is_running`."""
    return FileLock(settings.DATA_DIR / "backing-up.lock", timeout=0.1, thread_local=False)
