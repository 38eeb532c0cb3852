"""Keeps phones in step with a stored sheet: they send it taps, and get back a `Reading`.

Each tap counts once and in order, however often a bad signal makes a phone send it.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from warledger.core.facts import Refused
from warledger.core.formulas import Marks, Sums, as_text
from warledger.core.taps import Rules, Tap

MOST_AT_ONCE = 200
MOST_ON_A_SHEET = 5_000


class Tapped(Protocol):
    """A stored sheet, as `warledger.models.Tapped` has it."""

    revision: Any
    # By the id of each tap received: why it was refused, or empty if it counted.
    taps_seen: Any


@dataclass(frozen=True)
class Reading:
    """All that a phone needs to bring its page up to date."""

    revision: str
    # A digest of the page's rules and wording. When it changes, the phone fetches the page again.
    shape: str
    cells: Marks
    rules: Rules
    # Why a tap that was just sent had no effect, by its id.
    refused: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def sums(self) -> Sums:
        return self.rules.over(self.cells)

    def figure(self, name: str) -> str:
        """A mark or a formula, as the page prints it."""
        return as_text(self.sums[name])

    def for_a_phone(self) -> dict[str, Any]:
        """The rules are left out, because the phone has them from the page."""
        return {
            "revision": self.revision,
            "shape": self.shape,
            "cells": self.cells,
            "refused": self.refused,
        }


def shape_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


# For a sheet that has gone. Its shape has the phone fetch the page again, and be redirected.
NO_SHEET = Reading("", shape_of(), {}, Rules())


def receive(sheet: Tapped, taps: Sequence[Tap], apply: Callable[[Tap], None]) -> dict[str, str]:
    """Apply the taps that are new, and return why any were refused, by id.

    A refused tap does not hold up the rest. Call this under the sheet's lock, and then save it.
    """
    seen = sheet.taps_seen
    for tap in taps:
        if tap.id in seen:
            continue
        if len(seen) >= MOST_ON_A_SHEET:
            raise Refused.outright(
                "sheet-full", f"This sheet has reached its limit of {MOST_ON_A_SHEET:,} taps."
            )
        try:
            apply(tap)
            seen[tap.id] = ""
        except Refused as refusal:
            seen[tap.id] = str(refusal)
        sheet.revision += 1
    return {tap.id: seen[tap.id] for tap in taps if seen[tap.id]}
