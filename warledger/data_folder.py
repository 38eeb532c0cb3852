"""The one folder that holds everything an installation stores."""

import secrets
import tempfile
from contextlib import suppress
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


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that two processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
