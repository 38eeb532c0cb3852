from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from warledger.hosting import backups
from warledger.hosting.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Writes the whole installation to one file. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.exists() and file.stat().st_size:
            try:
                backups.check(file)
            except backups.BackupError as error:
                raise backups.BackupError(f"Only a backup is written over. {error}") from error
        self.stdout.write(f"Backed up {backups.write(file):,} rows to {file}")
