from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from warledger.hosting.backups import BackupError


class DatabaseCommand(BaseCommand):
    """Tells the host of trouble with the database or a file in a sentence, not a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            reason = f"{error.filename}: {error.strerror}." if error.filename else error
            raise CommandError(reason) from error
