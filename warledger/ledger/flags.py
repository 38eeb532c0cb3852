from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID


@dataclass(frozen=True)
class Remedy:
    """A game's own way to settle a flag, such as swapping the players of one round."""

    kind: str
    target: UUID


@dataclass(frozen=True)
class Flag:
    """A fact that no longer fits the rules, and that no officer has ruled on."""

    fact: UUID
    rule: str
    message: str
    where: str
    # The part of the fact that it concerns, such as one unit in a report.
    about: UUID | None = None
    may_choose_again: bool = False
    remedies: Sequence[Remedy] = ()
    # The one player whom it concerns, if there is one.
    seat_id: UUID | None = None
