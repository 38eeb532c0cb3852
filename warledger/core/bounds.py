"""How much input is taken at once, and how much is said about what is wrong with it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")

# An army list or a spreadsheet: as it is uploaded, and once it is unzipped.
MAX_FILE_BYTES = 10_000_000
MAX_PICTURE_BYTES = 25_000_000
MAX_UNPACKED_BYTES = 50_000_000
MOST_ERRORS = 100
# Keys and values. As objects, a megabyte of `{},` takes twenty-five.
MOST_JSON_PARTS = 200_000
# A string, which may be unfinished; the start of a list or an object; any other value.
JSON_PART = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{]|[^\s"\[\]{},:]++', re.DOTALL)


def load_json(text: str, most: int = MOST_JSON_PARTS) -> Any:
    """As `json.loads`, but the parts are counted before any is built."""
    if next(islice(JSON_PART.finditer(text), most, None), None):
        raise ValueError(f"it holds more than {most:,} keys and values")
    return json.loads(text, parse_constant=_not_json)


def _not_json(word: str) -> None:
    raise ValueError(f"{word} is not a number")


def stop_early(schema: object) -> None:
    """Make a pydantic schema's collections stop at their length, or else at their first fault."""
    if isinstance(schema, list):
        for part in schema:
            stop_early(part)
    elif isinstance(schema, dict):
        kind = schema.get("type")
        # pydantic checks a dictionary's length only after its items.
        if kind == "dict" or (kind in ("list", "tuple") and "max_length" not in schema):
            schema["fail_fast"] = True
        for key, part in schema.items():
            if key != "default":
                stop_early(part)


def capped(errors: list[T], error_saying: Callable[[str], T]) -> list[T]:
    """The errors, or the first of them and a last one that counts the rest."""
    if len(errors) <= MOST_ERRORS:
        return errors
    shown = errors[: MOST_ERRORS - 1]
    return [*shown, error_saying(f"{len(errors) - len(shown):,} more errors are not listed.")]


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
