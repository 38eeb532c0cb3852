"""The folder for the SQLite database, automatic backups and collected static files."""

from pathlib import Path


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    # A folder that already holds something may be shared on purpose, so it keeps its mode.
    if not any(folder.iterdir()):
        folder.chmod(0o700)
    return folder


def private_file(path: Path) -> Path:
    if not path.exists():
        path.touch(mode=0o600)
    return path
