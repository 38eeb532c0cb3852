"""Reads an archive a part at a time. As objects, the whole would take ten times its size."""

import codecs
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

import ijson
from pydantic import ValidationError

from warledger.ledger.archives.document import (
    FORMAT,
    MAX_BYTES,
    VERSION,
    ArchivedEntry,
    Head,
    bad,
    damaged,
    first_faults,
)

# Longer than any text in a campaign, however it is escaped.
BLOCK = 500_000
# Keys, values and brackets in one entry, or in one other part of the archive.
MOST_IN_A_PART = 300_000
# The words hold every unit of every player at an event.
MOST_IN_THE_WORDS = 600_000
DEEPEST = 50
CHANGE_OF_DEPTH = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
NOT_AN_ARCHIVE = "This is not a Warledger campaign archive."
Event = tuple[str, Any]


def read(file: IO[bytes], entries: IO[bytes]) -> Head:
    """Check an archive's shape, and copy its entries to another file, one to a line."""
    try:
        return _read(_events(file), entries)
    except ValidationError as error:
        raise damaged(first_faults(error)) from error
    except UnicodeError as error:
        raise bad("This is not Unicode text. An archive has to be saved as UTF-8.") from error
    except ijson.JSONError as error:
        # The parser gives the cause, the text around it, and then a line that points at it.
        cause, *around = (line.strip(". ") for line in str(error).splitlines()[:2])
        near = f", near “{around[0]}”" if any(around) else ""
        raise bad(f"This is not a whole JSON archive: {cause:.100}{near}.") from error


def _read(events: Iterator[Event], entries: IO[bytes]) -> Head:
    if next(events) != ("start_map", None):
        raise bad(NOT_AN_ARCHIVE)
    parts: dict[str, Any] = {}
    for kind, name in events:
        if kind == "end_map":
            continue
        if name in parts or name not in (*Head.model_fields, "entries"):
            unexpected = damaged(f"It has an unexpected part, called “{name:.100}”.")
            raise unexpected if "format" in parts else bad(NOT_AN_ARCHIVE)
        if name == "entries":
            parts[name] = _copy_entries(events, entries)
        else:
            parts[name] = _part(events, MOST_IN_THE_WORDS if name == "words" else MOST_IN_A_PART)
        _require_readable(parts)
    if "format" not in parts:
        raise bad(NOT_AN_ARCHIVE)
    if parts.pop("entries", None) is None:
        raise damaged("It has no list of entries.")
    return Head.model_validate(parts)


def _require_readable(parts: dict[str, Any]) -> None:
    if parts.get("format", FORMAT) != FORMAT:
        raise bad(NOT_AN_ARCHIVE)
    version = parts.get("version", VERSION)
    if isinstance(version, str):
        raise bad("The archive’s version is a text, and should be a number.")
    if version not in range(1, VERSION + 1):
        raise bad(
            f"This site reads archives up to version {VERSION}, "
            "and this one is different. Upgrade Warledger."
        )


def _copy_entries(events: Iterator[Event], entries: IO[bytes]) -> int:
    """Gives their number."""
    if next(events) != ("start_array", None):
        raise damaged("It has no list of entries.")
    count = 0
    while (first := next(events)) != ("end_array", None):
        count += 1
        try:
            entry = ArchivedEntry.model_validate(_part(chain([first], events), MOST_IN_A_PART))
        except ValidationError as error:
            raise damaged(f"In entry {count:,}: {first_faults(error)}") from error
        entries.write(entry.model_dump_json().encode() + b"\n")
    return count


def _part(events: Iterator[Event], most: int) -> Any:
    """The next whole value."""
    builder = ijson.ObjectBuilder()
    depth = 0
    for kind, value in islice(events, most):
        if isinstance(value, str) and "\0" in value:
            raise damaged("It holds a null character, which cannot be stored.")
        builder.event(kind, value)
        depth += CHANGE_OF_DEPTH.get(kind, 0)
        if depth == 0:
            return builder.value
        if depth > DEEPEST:
            break
    raise damaged("A part of it is larger, or more deeply nested, than any campaign’s.")


def _events(file: IO[bytes]) -> Iterator[Event]:
    size = file.seek(0, 2)
    if size > MAX_BYTES:
        raise bad(f"An archive is at most {MAX_BYTES // 1_000_000} MB.")
    file.seek(0)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))()
    file.seek(0)

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    while block := file.read(BLOCK):
        parser.send(decoder.decode(block, final=file.tell() == size).encode())
        # The parser would begin an unfinished text again with every block.
        if not events and len(block) == BLOCK:
            raise damaged("It holds a text longer than any in a campaign.")
        yield from events
        events.clear()
    parser.close()
    yield from events
