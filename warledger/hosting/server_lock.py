"""Whether any server is using the database.

Each holds a shared lock for as long as it lives, and loses it however it ends. On PostgreSQL that
is an advisory lock, which other machines see too. On SQLite it is a file beside the database.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from filelock import ReadWriteLock, Timeout

SERVING_LOCK = 40_001

_for_life = ExitStack()


class ServerRunning(Exception):
    pass


def begin() -> None:
    """Count this process as a server from now on, once nothing excludes servers."""
    if connection.vendor != "postgresql":
        _for_life.enter_context(_file_lock().read_lock())
        return
    # Every connection takes it, so that it is held again after the database has restarted.
    connection_created.connect(_share)
    _for_life.enter_context(_own_connection()).ensure_connection()


@contextmanager
def excluded() -> Iterator[None]:
    """Keep any server from beginning. Raises `ServerRunning` if one already has."""
    with ExitStack() as held:
        if connection.vendor == "postgresql":
            cursor = held.enter_context(_own_connection()).cursor()
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [SERVING_LOCK])
            if not cursor.fetchone()[0]:
                raise ServerRunning
        else:
            try:
                lock = held.enter_context(closing(_file_lock()))
                held.enter_context(lock.write_lock(blocking=False))
            except Timeout as error:
                raise ServerRunning from error
        yield


def _share(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock_shared(%s)", [SERVING_LOCK])


def _own_connection() -> closing[BaseDatabaseWrapper]:
    return closing(connections.create_connection(DEFAULT_DB_ALIAS))


def _file_lock() -> ReadWriteLock:
    return ReadWriteLock(f"{connection.settings_dict['NAME']}.serving.lock", is_singleton=False)
