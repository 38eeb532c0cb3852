from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from warledger.hosting import backups, safety_copies, server_lock, startup
from warledger.hosting.management.base import DatabaseCommand
from warledger.models import Account, Campaign


class Command(DatabaseCommand):
    help = "Makes this installation what a backup holds. Stop its servers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="replace the accounts and campaigns that are here",
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        made_at = backups.check(file)
        try:
            with server_lock.excluded():
                self.restore(file, made_at, overwrite)
        except server_lock.ServerRunning as error:
            raise CommandError(
                "A server is using this database. Nothing was changed: stop it, then restore."
            ) from error

    def restore(self, file: Path, made_at: backups.Migrations, overwrite: bool) -> None:
        try:
            self.make_way(overwrite)
        except OperationalError:
            raise
        except (DatabaseError, backups.LaterRelease, backups.Unrestorable) as error:
            if connection.vendor != "sqlite":
                raise CommandError(f"{error} Restore into an empty database.") from error
            if not overwrite:
                raise CommandError(
                    f"The database here cannot be read ({error}). "
                    "`restore --overwrite` sets it aside."
                ) from error
            self.stdout.write(f"What was here is in {safety_copies.set_sqlite_aside()}")
        with startup.migration_lock():
            backups.restore(file, made_at)
        self.stdout.write(
            f"Restored. Accounts: {Account.objects.count()}. Campaigns: {Campaign.objects.count()}."
        )

    def make_way(self, overwrite: bool) -> None:
        if not connection.introspection.table_names():
            # A new installation needs no tables yet: the restore makes its own.
            return
        startup.migrate()
        if Account.objects.exists() or Campaign.objects.exists():
            if not overwrite:
                raise CommandError(
                    "This installation already has accounts or campaigns. Nothing was changed: "
                    "`restore --overwrite` replaces them."
                )
            self.stdout.write(f"What was here is in {safety_copies.back_up('restoring')}")
