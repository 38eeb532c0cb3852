"""The folder for the SQLite database, automatic backups and collected static files."""

import errno
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from django.core.exceptions import ImproperlyConfigured


def prepare(folder: Path) -> Path:
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(parents=True, exist_ok=True)
        # A folder that already holds something may be shared on purpose, so it keeps its mode.
        if not any(folder.iterdir()):
            # A memory stick has no modes, and a mounted volume may belong to someone else.
            with suppress(PermissionError):
                folder.chmod(0o700)
        _try_writing(folder)
    except FileExistsError as error:
        raise _unusable(folder, "it is a file") from error
    except OSError as error:
        raise _unusable(folder, error.strerror) from error
    except RuntimeError as error:
        raise _unusable(folder, "its path leads nowhere") from error
    return folder


def private_file(path: Path) -> Path:
    try:
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise _unusable(path.parent, error.strerror) from error
    return path


def _try_writing(folder: Path) -> None:
    """`os.access` ignores Windows' permissions, and `tempfile` retries there almost for ever."""
    probe = folder / f".{uuid4().hex}"
    try:
        probe.touch()
    except OSError as error:
        # A full disk must not stop `backup` from writing to another.
        if error.errno != errno.ENOSPC:
            raise
    probe.unlink(missing_ok=True)


def _unusable(folder: Path, reason: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({reason}): "
        "set WARLEDGER_DATA to a folder that you can write to."
    )
