"""What an installation held before a migration or a restore, kept in its backups folder."""

import shutil
from pathlib import Path

from django.db import connection
from django.utils import timezone

from warledger.hosting import backup_folder, backups, data_folder


def back_up(occasion: str) -> Path:
    path = _path(occasion, "warledger")
    backups.write(path)
    return path


def set_sqlite_aside() -> Path:
    """For a database that this release cannot read, and so cannot back up."""
    connection.close()
    database = connection.settings_dict["NAME"]
    kept = _path("restoring", "sqlite3")
    for ending in ("", "-wal", "-shm"):
        if Path(f"{database}{ending}").exists():
            shutil.move(f"{database}{ending}", f"{kept}{ending}")
    data_folder.private_file(Path(database))
    return kept


def _path(occasion: str, extension: str) -> Path:
    folder = backup_folder.path()
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.{extension}"
