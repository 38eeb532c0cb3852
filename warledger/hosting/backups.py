"""The whole installation in one file, which either kind of database can read back.

It is gzipped JSON, a line at a time: a header that names the migrations, then for each table a line
of columns and a line for each row, with bytes in Base64. Tables are read and made as of those
migrations, so a backup needs no upgrade first, and a later release restores it and then migrates.
"""

import gzip
import json
import os
import shutil
import tempfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Model
from django.utils import timezone

from warledger.core.bounds import batches
from warledger.hosting import backup_folder, data_folder

FORMAT = "warledger-backup"
VERSION = 1
# Django fills these itself, and nothing here refers to them.
LEFT_OUT = ("auth", "contenttypes")
# Without the outbox, a restored site posts nothing a second time.
OUTBOX = "campaigns.post"
BATCH = 500
# What an edited line can raise.
UNFIT = (KeyError, OverflowError, TypeError, ValueError)
Migrations = list[tuple[str, str]]


class BackupError(Exception):
    """The message is a sentence for the host."""


class LaterRelease(BackupError):
    pass


def write(path: Path) -> int:
    """Safe while serving. The file appears only once it is verified. Gives the number of rows."""
    with _replacing(path) as draft:
        with draft.open("wb") as file:
            rows = _dump(file)
            file.flush()
            os.fsync(file.fileno())
        check(draft)
    return rows


def _dump(file: BinaryIO) -> int:
    rows = 0
    with _snapshot(), gzip.open(file, "wt", 6, "utf-8") as lines:
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise BackupError(
                f"There is nothing to back up: {settings.DATA_DIR} is a new installation."
            )
        require_known(loader, applied, "database")
        print(json.dumps({"format": FORMAT, "version": VERSION, "migrations": applied}), file=lines)
        for label, model in _tables(loader, applied).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            print(json.dumps({"table": label, "columns": columns}), file=lines)
            table = model._base_manager.order_by("pk").values_list(*columns)
            for row in table.iterator(_rows_at_once(model)):
                print(json.dumps(row, default=_as_text, sort_keys=True), file=lines)
                rows += 1
    return rows


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _binary_columns(model: type[Model]) -> list[str]:
    fields = model._meta.concrete_fields
    return [field.attname for field in fields if isinstance(field, BinaryField)]


def _rows_at_once(model: type[Model]) -> int:
    """A row that holds a picture can weigh megabytes."""
    return 1 if _binary_columns(model) else BATCH


def write_to_data_folder(occasion: str) -> Path:
    path = _safety_copy_path(occasion, "warledger")
    write(path)
    return path


def set_sqlite_aside() -> Path:
    """For a database that this release cannot read, and so cannot back up."""
    connection.close()
    database = connection.settings_dict["NAME"]
    kept = _safety_copy_path("restoring", "sqlite3")
    for ending in ("", "-wal", "-shm"):
        if Path(f"{database}{ending}").exists():
            shutil.move(f"{database}{ending}", f"{kept}{ending}")
    data_folder.private_file(Path(database))
    return kept


def _safety_copy_path(occasion: str, extension: str) -> Path:
    folder = backup_folder.path()
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.{extension}"


def check(path: Path) -> Migrations:
    """Read the file to its end, and give the migrations that it was made at."""
    try:
        lines = _lines(path)
        header = next(lines, None)
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise BackupError(f"{path} is not a Warledger backup.")
        for _ in lines:
            pass
    except gzip.BadGzipFile as error:
        raise BackupError(
            f"{path} is not a Warledger backup, or is damaged. "
            "If it was unpacked, give the gzipped file instead."
        ) from error
    except (EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"{path} is cut short or damaged.") from error
    try:
        if header["version"] > VERSION:
            raise BackupError(f"{path} is from a later release. Upgrade Warledger first.")
        applied = [(app, name) for app, name in header["migrations"]]
    except UNFIT as error:
        raise BackupError(f"The first line of {path} is damaged.") from error
    require_known(MigrationLoader(None), applied, "backup")
    return applied


def restore(path: Path, applied: Migrations) -> None:
    """Replace a migrated database's contents, in one transaction."""
    # SQLite can change its schema in a transaction only if this was turned off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        with connection.schema_editor() as editor:
            for table in [*connection.introspection.django_table_names(True), "django_migrations"]:
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        executor = MigrationExecutor(connection)
        executor.migrate(_latest(executor.loader, applied))
        tables = _tables(executor.loader, applied)
        if connection.vendor == "postgresql":
            # Adding a foreign key leaves it checked at once, and tables are loaded in any order.
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
        _load(islice(_lines(path), 1, None), tables)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
        call_command("migrate", verbosity=0, interactive=False)


def _load(lines: Iterable[Any], tables: dict[str, type[Model]]) -> None:
    for model, rows in groupby(_rows(lines, tables), lambda row: row._meta.model):
        for some in batches(rows, _rows_at_once(model)):
            try:
                model._base_manager.bulk_create(some)
            except (DataError, IntegrityError, ValidationError, *UNFIT) as error:
                message = f"A row of {model._meta.db_table} does not fit: {error}"
                raise BackupError(message) from error


def _rows(lines: Iterable[Any], tables: dict[str, type[Model]]) -> Iterator[Model]:
    heading: dict[str, Any] = {}
    for number, line in enumerate(lines, 2):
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
    with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def require_known(loader: MigrationLoader, applied: Migrations, what: str) -> None:
    if any(key not in loader.graph for key in applied):
        raise LaterRelease(f"The {what} is from a later release of Warledger than this one.")


def _latest(loader: MigrationLoader, applied: Migrations) -> Migrations:
    """The applied migrations on which no other applied one depends."""
    children = {
        key: {child.key for child in loader.graph.node_map[key].children} for key in applied
    }
    return [key for key in applied if children[key].isdisjoint(applied)]


def _tables(loader: MigrationLoader, applied: Migrations) -> dict[str, type[Model]]:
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
