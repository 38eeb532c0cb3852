from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from warledger.hosting import backups
from warledger.hosting.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Writes the whole installation to one file. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.is_dir():
            example = file / "club.warledger"
            raise CommandError(f"{file} is a folder. Name a file in it, such as {example}.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if file.exists() and file.stat().st_size:
            try:
                backups.check(file)
            except backups.BackupError as error:
                raise CommandError(f"Only a backup is written over. {error}") from error
        self.stdout.write(f"Backed up {backups.write(file):,} rows to {file}")
