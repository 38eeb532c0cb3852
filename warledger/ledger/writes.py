"""How a write to the ledger is asked for, and what it answers."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar
from uuid import UUID

from warledger.core.facts import Problem
from warledger.ledger.projection import Change

Row = TypeVar("Row", covariant=True)
OtherRow = TypeVar("OtherRow")
ANY_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class WriteOptions:
    # Answer as the write would, and store nothing.
    dry_run: bool = False
    # An officer's reason for setting a refusal aside.
    override: str = ""
    # Why the past is being changed.
    reason: str = ""
    # The fact that an officer's write takes the place of.
    corrects: UUID | None = None
    # Whether a dry run takes the lock too, so that its answer holds until its transaction ends.
    locks: bool = False
    # For a line in the log that changes nothing.
    even_frozen: bool = False


COMMIT = WriteOptions()
PREVIEW = WriteOptions(dry_run=True)


@dataclass(frozen=True)
class WriteResult(Generic[Row]):
    """What a write made or changed, the columns that moved, and the flags that it raised."""

    row: Row
    changes: Sequence[Change] = ()
    flags: Sequence[Problem] = ()
    log_lines: Sequence[str] = ()
    # Whatever else its preview shows.
    shown: Sequence[object] = ()

    def map(self, pick: Callable[[Row], OtherRow]) -> "WriteResult[OtherRow]":
        """The same result with another row, such as one card of all that were projected."""
        return WriteResult(pick(self.row), self.changes, self.flags, self.log_lines, self.shown)

    def showing(self, *values: object) -> "WriteResult[Row]":
        """The same result, with more for its digest to cover."""
        return replace(self, shown=[*self.shown, *values])

    @property
    def digest(self) -> str:
        """The same for two dry runs only if their previews are."""
        changes = [
            (str(change.row), change.field, change.before, change.after) for change in self.changes
        ]
        flags = [flag.message for flag in self.flags]
        preview = [changes, flags, *self.log_lines, *self.shown]
        text = json.dumps(preview, default=str, sort_keys=True)
        # Each run makes up its own ids for what it would add.
        without_ids = ANY_ID.sub("", text)
        return hashlib.sha256(without_ids.encode()).hexdigest()
