"""What the host can see of their installation, and do to it."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.http import Http404
from django.utils import timezone

from warledger.access import Actor
from warledger.hosting import backup_folder, daily_backups


@dataclass(frozen=True)
class Status:
    version: str
    database: str
    free_bytes: int
    backs_up_daily: bool
    backing_up: bool
    last_backup: backup_folder.Backup | None
    backup_failure: daily_backups.Failure | None


def status(*, actor: Actor) -> Status:
    actor.require_host()
    return Status(
        version=version("warledger"),
        database=connection.display_name,
        free_bytes=daily_backups.free_bytes(),
        backs_up_daily=settings.DAILY_BACKUPS,
        backing_up=daily_backups.is_running(),
        last_backup=backup_folder.latest(timezone.now()),
        backup_failure=daily_backups.last_failure(),
    )


def back_up(*, actor: Actor) -> None:
    """Begin a backup. `status` says when it has ended, and how."""
    actor.require_host()
    transaction.on_commit(daily_backups.begin_now)


def last_backup_file(*, actor: Actor) -> Path:
    actor.require_host()
    actor.require_full_access("a backup")
    backup = backup_folder.latest(timezone.now())
    if backup is None:
        raise Http404
    return backup.path
