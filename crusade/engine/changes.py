"""Which cards and battles differ between two folds, so that a write reads only their rows.

Reading every row of the forces instead makes a write take between half as long again and twice
as long. `warledger verify` reads them all, and so would show anything that this misses.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID

from crusade.engine.state import Card, Crusade, Force, Line

K = TypeVar("K")
# The card or the battle that a line belongs to.
OwnerOf = Callable[[Line], UUID | None]


@dataclass
class Touched:
    cards: set[UUID] = field(default_factory=set)
    battles: set[UUID] = field(default_factory=set)
    requisitions: bool = False


def between(before: Crusade, after: Crusade) -> Touched:
    touched = Touched()
    touched.battles |= _differing(before.battles, after.battles)
    touched.battles |= _differing(before.chapter_of, after.chapter_of)
    for force in (before.forces | after.forces).values():
        empty = Force(force.id, force.rules, force.occasion)
        old = before.forces.get(force.id, empty)
        new = after.forces.get(force.id, empty)
        _add_differences(old, new, touched)
    return touched


def _add_differences(old: Force, new: Force, touched: Touched) -> None:
    start = _first_difference(old.lines, new.lines)

    def whose_lines_differ(owner: OwnerOf) -> set[UUID]:
        return _differing(_by_owner(old.lines[start:], owner), _by_owner(new.lines[start:], owner))

    touched.cards |= _differing(_with_positions(old), _with_positions(new))
    touched.cards |= whose_lines_differ(lambda line: line.card)

    halves = old.halves | new.halves
    touched.battles |= {halves[side].battle for side in _differing(old.halves, new.halves)}
    touched.battles |= _differing(old.answers, new.answers)
    touched.battles |= whose_lines_differ(lambda line: line.occasion.battle)

    # A requisition's row points at its card.
    if old.requisitions != new.requisitions or old.cards.keys() != new.cards.keys():
        touched.requisitions = True


def _first_difference(old: Sequence[Line], new: Sequence[Line]) -> int:
    if new[: len(old)] == old:
        return len(old)
    for position, (old_line, new_line) in enumerate(zip(old, new, strict=False)):
        if old_line != new_line:
            return position
    return min(len(old), len(new))


def _with_positions(force: Force) -> dict[UUID, tuple[int, Card]]:
    return {card.id: (position, card) for position, card in enumerate(force.cards.values())}


def _by_owner(lines: Sequence[Line], owner: OwnerOf) -> dict[UUID, list[Line]]:
    groups = defaultdict(list)
    for line in lines:
        if key := owner(line):
            groups[key].append(line)
    return groups


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> set[K]:
    if old == new:
        return set()
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
