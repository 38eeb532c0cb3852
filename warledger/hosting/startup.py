"""What an installation does to get ready, so that its host has nothing to set up."""

import hashlib
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from warledger.hosting import backups, safety_copies, server_lock
from warledger.ledger import archives
from warledger.models import Account, Campaign, Installation, Receipt
from warledger.people import links

# Django REST framework's browsable pages are not served.
UNUSED_STATIC = ["rest_framework", "redoc"]
MIGRATION_LOCK = 40_000
STRANGERS_RECEIPTS = timedelta(days=7)
LONGEST_RESTORE = timedelta(hours=1)


def migrate() -> None:
    """Bring the database up to date, backing it up first unless it is new."""
    with migration_lock():
        executor = MigrationExecutor(connection)
        backups.require_known(executor.loader, list(executor.loader.applied_migrations), "database")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if _has_accounts():
                print(f"Backed up to {safety_copies.back_up('migrating')}", file=sys.stderr)
            call_command("migrate", verbosity=0, interactive=False)
    adopt_secret_key()


def _has_accounts() -> bool:
    return Account._meta.db_table in connection.introspection.table_names()


@contextmanager
def migration_lock() -> Iterator[None]:
    """Servers that share a database may well be started together."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrating.lock"):
            yield
        return
    with connection.cursor() as cursor:
        # Polled, because waiting for the lock would be cut short by `lock_timeout`.
        while not _run_on_lock(cursor, "SELECT pg_try_advisory_lock(%s)"):
            time.sleep(0.2)
        try:
            yield
        finally:
            _run_on_lock(cursor, "SELECT pg_advisory_unlock(%s)")


def _run_on_lock(cursor: CursorWrapper, sql: str) -> bool:
    cursor.execute(sql, [MIGRATION_LOCK])
    return bool(cursor.fetchone()[0])


def adopt_secret_key() -> None:
    """Unless the host gives a key, the first process's random one is kept for all."""
    if settings.SECRET_KEY_GIVEN:
        return
    rows = Installation.objects.filter(pk=1)
    if not rows.exclude(secret_key="").exists():
        Installation.objects.get_or_create(pk=1)
        rows.filter(secret_key="").update(secret_key=settings.SECRET_KEY)
    settings.SECRET_KEY = rows.get().secret_key


def tidy() -> None:
    """Forget what has expired: sign-ins, strangers' receipts, and half-restored archives."""
    call_command("clearsessions")
    Receipt.objects.filter(actor="", created__lt=timezone.now() - STRANGERS_RECEIPTS).delete()
    for campaign_id in _abandoned():
        archives.discard(campaign_id)


def _abandoned() -> list[UUID]:
    """Half-restored campaigns. While a server runs, it may still be working on the recent ones."""
    unfinished = Campaign.objects.exclude(restoring_since=None).values_list("pk", flat=True)
    try:
        with server_lock.excluded():
            return list(unfinished)
    except server_lock.ServerRunning:
        return list(unfinished.filter(restoring_since__lt=timezone.now() - LONGEST_RESTORE))


def collect_static() -> None:
    """Hash and compress the static files into the data folder, unless none has changed."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED_STATIC), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = settings.DATA_DIR / "static" / ".collected"
    with FileLock(settings.DATA_DIR / "collecting.lock"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            options = {"ignore_patterns": UNUSED_STATIC, "interactive": False, "verbosity": 0}
            call_command("collectstatic", clear=stamp.exists(), **options)
            stamp.write_text(digest.hexdigest())


def first_account_notice(origin: str) -> str:
    if Account.objects.exists():
        return ""
    link = origin + links.first_account_link()
    return f"Make the first account with this one-time link:\n\n  {link}\n"
