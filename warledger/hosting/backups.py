"""The whole installation in one file, which either kind of database can read back.

It is gzipped JSON, a line at a time: a header that names the migrations, then for each table a line
of columns and a line for each row, with bytes in Base64. Tables are read and made as of those
migrations, so a backup needs no upgrade first, and a later release restores it and then migrates.
"""

import gzip
import json
import os
import tempfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DataError,
    IntegrityError,
    connection,
    connections,
    transaction,
)
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, Model
from django.db.utils import ConnectionHandler

from warledger.core.bounds import batches

FORMAT = "warledger-backup"
VERSION = 1
# Django fills these itself, and nothing here refers to them.
LEFT_OUT = ("auth", "contenttypes")
# Without the outbox, a restored site posts nothing a second time.
OUTBOX = "campaigns.post"
BATCH = 500
GZIP = 16 + zlib.MAX_WBITS
TRIAL = "trial"
# SQLite keeps a database with no name in a temporary file, which it removes however it ends.
TRIAL_DATABASE = {"ENGINE": "django.db.backends.sqlite3", "NAME": "file:"}
# What an edited line can raise.
UNFIT = (KeyError, OverflowError, TypeError, ValueError)
Migrations = list[tuple[str, str]]
Tables = dict[str, type[Model]]


class BackupError(Exception):
    """The message is a sentence for the host."""


class LaterRelease(BackupError):
    pass


class Unrestorable(BackupError):
    """The database holds rows that a restore would refuse, as after an edit by hand."""


def write(path: Path) -> int:
    """Safe while serving. The file appears only once it is verified. Gives the number of rows."""
    with _replacing(path) as draft:
        with draft.open("wb") as file, _snapshot():
            applied = _applied_migrations()
            _write_lines(file, [{"format": FORMAT, "version": VERSION, "migrations": applied}])
            tables = _tables(applied)
            for model in tables.values():
                _write_table(file, model)
            file.flush()
            os.fsync(file.fileno())
        return _restore_on_trial(draft, tables)


def _applied_migrations() -> Migrations:
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    if not applied:
        raise BackupError(
            f"There is nothing to back up: {settings.DATA_DIR} is a new installation."
        )
    require_known(MigrationLoader(None), applied, "database")
    return applied


def _write_table(file: BinaryIO, model: type[Model]) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    heading = {"table": model._meta.label_lower, "columns": columns}
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(_rows_at_once(model))
    # Nothing repeats in a picture, and looking for repeats takes four fifths of the time.
    strategy = zlib.Z_HUFFMAN_ONLY if _binary_columns(model) else zlib.Z_DEFAULT_STRATEGY
    _write_lines(file, chain([heading], rows), strategy)


def _write_lines(
    file: BinaryIO, lines: Iterable[Any], strategy: int = zlib.Z_DEFAULT_STRATEGY
) -> None:
    """As one member of a gzip file. A reader joins the members."""
    packer = zlib.compressobj(wbits=GZIP, strategy=strategy)
    for line in lines:
        text = json.dumps(line, default=_as_text, sort_keys=True)
        file.write(packer.compress(f"{text}\n".encode()))
    file.write(packer.flush())


def _restore_on_trial(path: Path, tables: Tables) -> int:
    """Load every row into a throwaway database, as `restore` would. Gives the number of rows."""
    with _trial_database(tables) as trial:
        try:
            _load(map(_without_bytes, _rows(path, tables)), trial)
        except BackupError as error:
            raise Unrestorable(f"A backup of this database would not restore. {error}") from error
        return sum(model._base_manager.using(TRIAL).count() for model in tables.values())


@contextmanager
def _trial_database(tables: Tables) -> Iterator[BaseDatabaseWrapper]:
    databases = ConnectionHandler({DEFAULT_DB_ALIAS: {}, TRIAL: dict(TRIAL_DATABASE)})
    with closing(databases[TRIAL]) as trial:
        connections[TRIAL] = trial
        try:
            with trial.schema_editor() as editor:
                for model in tables.values():
                    editor.create_model(model)
            with trial.constraint_checks_disabled():
                yield trial
        finally:
            del connections[TRIAL]


def _without_bytes(row: Model) -> Model:
    """Pictures have been decoded by now, and would need their room a second time."""
    for column in _binary_columns(type(row)):
        setattr(row, column, b"")
    return row


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _binary_columns(model: type[Model]) -> list[str]:
    fields = model._meta.concrete_fields
    return [field.attname for field in fields if isinstance(field, BinaryField)]


def _rows_at_once(model: type[Model]) -> int:
    """A row that holds a picture can weigh megabytes."""
    return 1 if _binary_columns(model) else BATCH


def check(path: Path) -> Migrations:
    """Read the file to its end, and give the migrations that it was made at."""
    lines = _lines(path)
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError(f"{path} is not a Warledger backup.")
    found = [line.get("table") for line in lines if isinstance(line, dict)]
    try:
        if header["version"] > VERSION:
            raise BackupError(f"{path} is from a later release. Upgrade Warledger first.")
        applied = [(app, name) for app, name in header["migrations"]]
    except UNFIT as error:
        raise BackupError(f"The first line of {path} is damaged.") from error
    require_known(MigrationLoader(None), applied, "backup")
    # A file that ends between two of its members is still good gzip.
    if any(label not in found for label in _tables(applied)):
        raise BackupError(f"{path} is cut short or damaged.")
    return applied


def restore(path: Path, applied: Migrations) -> None:
    """Replace whatever the database holds, in one transaction."""
    # SQLite can change its schema in a transaction only if this was turned off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        with connection.schema_editor() as editor:
            for table in connection.introspection.django_table_names(only_existing=True):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
            editor.execute("DROP TABLE IF EXISTS django_migrations")
        executor = MigrationExecutor(connection)
        executor.migrate(_latest(executor.loader, applied))
        tables = _tables(applied)
        if connection.vendor == "postgresql":
            # Adding a foreign key leaves it checked at once, and tables are loaded in any order.
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
        _load(_rows(path, tables), connection)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
        call_command("migrate", verbosity=0, interactive=False)


def _load(rows: Iterable[Model], database: BaseDatabaseWrapper) -> None:
    for model, table in groupby(rows, lambda row: row._meta.model):
        for some in batches(table, _rows_at_once(model)):
            try:
                model._base_manager.using(database.alias).bulk_create(some)
            except (DataError, IntegrityError, ValidationError, *UNFIT) as error:
                message = f"A row of {model._meta.db_table} does not fit: {error}"
                raise BackupError(message) from error
    try:
        database.check_constraints()
    except IntegrityError as error:
        raise BackupError(f"A row refers to one that is missing: {error}") from error


def _rows(path: Path, tables: Tables) -> Iterator[Model]:
    heading: dict[str, Any] = {}
    for number, line in enumerate(islice(_lines(path), 1, None), 2):
        try:
            if isinstance(line, dict):
                heading = line
                for field in tables[heading["table"]]._meta.concrete_fields:
                    # These are the migrations' own copies of the models. Each row keeps its time.
                    vars(field).update(auto_now=False, auto_now_add=False)
            else:
                values = dict(zip(heading["columns"], line, strict=True))
                yield _row(tables[heading["table"]], values)
        except UNFIT as error:
            raise BackupError(f"Line {number:,} of the backup fits no table.") from error


def _row(model: type[Model], values: dict[str, Any]) -> Model:
    for column in _binary_columns(model):
        if values[column] is not None:
            values[column] = b64decode(values[column], validate=True)
    return model(**values)


def _lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
            yield from (json.loads(line) for line in lines if line.strip())
    except gzip.BadGzipFile as error:
        raise BackupError(
            f"{path} is not a Warledger backup, or is damaged. "
            "If it was unpacked, give the gzipped file instead."
        ) from error
    except (EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"{path} is cut short or damaged.") from error


def require_known(loader: MigrationLoader, applied: Migrations, what: str) -> None:
    if any(key not in loader.graph for key in applied):
        raise LaterRelease(f"The {what} is from a later release of Warledger than this one.")


def _latest(loader: MigrationLoader, applied: Migrations) -> Migrations:
    """The applied migrations on which no other applied one depends."""
    children = {
        key: {child.key for child in loader.graph.node_map[key].children} for key in applied
    }
    return [key for key in applied if children[key].isdisjoint(applied)]


def _tables(applied: Migrations) -> Tables:
    loader = MigrationLoader(None)
    state = loader.graph.make_state(_latest(loader, applied), real_apps=set())
    models = (model for model in state.apps.get_models() if not model._meta.proxy)
    kept = {
        model._meta.label_lower: model for model in models if model._meta.app_label not in LEFT_OUT
    }
    kept.pop(OUTBOX, None)
    return dict(sorted(kept.items()))


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment of the database. On SQLite, `atomic` would keep every writer waiting."""
    begin = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}
    with connection.cursor() as cursor:
        cursor.execute(begin[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, which takes the path's place if all goes well."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    os.close(descriptor)
    try:
        yield Path(draft)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
