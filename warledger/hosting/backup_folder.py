"""Which files in `backups/` are daily backups, and which of those are worth keeping."""

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

NAME_FORMAT = "daily-%Y%m%d-%H%M%SZ.warledger"
NAME_PATTERN = re.compile(r"daily-[0-9]{8}-[0-9]{6}Z\.warledger")
LATEST_KEPT = 2
DAYS_KEPT = 7
WEEKS_KEPT = 4


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    path: Path
    size: int


def path() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def name_at(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(NAME_FORMAT)


def daily_backups() -> list[Backup]:
    """Oldest first."""
    found = []
    for file in path().glob("daily-*"):
        if NAME_PATTERN.fullmatch(file.name) and file.is_file() and not file.is_symlink():
            # The digits may be no date, or another worker may just have pruned the file.
            with suppress(ValueError, FileNotFoundError):
                made = datetime.strptime(file.name, NAME_FORMAT).replace(tzinfo=UTC)
                found.append(Backup(made, file, file.stat().st_size))
    return sorted(found)


def latest(now: datetime) -> Backup | None:
    """Passes over any that is dated in the future, which a wrong clock has named."""
    return max((backup for backup in daily_backups() if backup.made <= now), default=None)


def prune(now: datetime) -> None:
    """Backups dated in the future are thinned apart, so that they crowd out no others."""
    backups = daily_backups()
    past = [backup for backup in backups if backup.made <= now]
    future = [backup for backup in backups if backup.made > now]
    for backup in set(backups) - _worth_keeping(past) - _worth_keeping(future):
        # Windows keeps a file that is being downloaded. It goes next time.
        with suppress(OSError):
            backup.path.unlink()


def _worth_keeping(backups: list[Backup]) -> set[Backup]:
    """Only days and weeks that have a backup count, so a long pause loses none."""
    days = _first_of_each(backups, datetime.date)
    weeks = _first_of_each(backups, lambda made: made.strftime("%G-%V"))
    return {*backups[-LATEST_KEPT:], *days[-DAYS_KEPT:], *weeks[-WEEKS_KEPT:]}


def _first_of_each(backups: list[Backup], period: Callable[[datetime], Hashable]) -> list[Backup]:
    """The first, so that backing up after a mistake cannot push out the backup from before it."""
    firsts: dict[Hashable, Backup] = {}
    for backup in backups:
        firsts.setdefault(period(backup.made), backup)
    return list(firsts.values())
