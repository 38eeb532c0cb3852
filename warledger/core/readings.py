"""Taps reach a sheet once each and in order, however often a bad signal makes a phone send them."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from warledger.core.facts import Refused
from warledger.core.formulas import Marks, Spreadsheet, words
from warledger.core.taps import Rules, Tap

MOST_AT_ONCE = 200
MOST_ON_A_SHEET = 5_000


class Tapped(Protocol):
    """A stored sheet, as `warledger.models.Tapped` has it."""

    revision: Any
    taps_seen: Any


@dataclass(frozen=True)
class Reading:
    """All that a phone needs to bring its page up to date."""

    revision: str
    # Changes with the rules or the words around them, when the phone must fetch the page again.
    shape: str
    cells: Marks
    rules: Rules
    # Why a tap that was just sent had no effect, by its id.
    refused: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def sums(self) -> Spreadsheet:
        return self.rules.over(self.cells)

    def figure(self, name: str) -> str:
        return str(self.sums.value(words(name), {}))

    def for_a_phone(self) -> dict[str, Any]:
        """The rules come once, with the page."""
        return {part: getattr(self, part) for part in ("revision", "shape", "cells", "refused")}


def shape_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def receive(sheet: Tapped, taps: Sequence[Tap], apply: Callable[[Tap], None]) -> dict[str, str]:
    """Call it under the sheet's lock, then save. One refused tap does not hold up the rest."""
    seen = sheet.taps_seen
    for tap in (tap for tap in taps if tap.id not in seen):
        if len(seen) >= MOST_ON_A_SHEET:
            raise Refused.outright("sheet-full", f"A sheet takes {MOST_ON_A_SHEET:,} taps.")
        try:
            apply(tap)
            seen[tap.id] = ""
        except Refused as refusal:
            seen[tap.id] = str(refusal)
        sheet.revision += 1
    return {tap.id: seen[tap.id] for tap in taps if seen[tap.id]}
