"""Which cards and battles differ between two folds, so that a write reads only their rows.

Reading every row of the forces instead makes a write take between half as long again and twice
as long. `warledger verify` reads them all, and so would show anything that this misses.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import TypeVar
from uuid import UUID

from crusade.engine.state import Card, Crusade, Force, Line

K = TypeVar("K")


@dataclass
class Touched:
    cards: set[UUID] = field(default_factory=set)
    battles: set[UUID] = field(default_factory=set)
    # The forces whose own history differs.
    histories: set[UUID] = field(default_factory=set)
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
    _add_differing_lines(old, new, touched)
    touched.cards |= _differing(_with_positions(old), _with_positions(new))

    halves = old.halves | new.halves
    touched.battles |= {halves[side].battle for side in _differing(old.halves, new.halves)}
    touched.battles |= _differing(old.answers, new.answers)

    # A requisition's row points at its card.
    if old.requisitions != new.requisitions or old.cards.keys() != new.cards.keys():
        touched.requisitions = True


def _add_differing_lines(old: Force, new: Force, touched: Touched) -> None:
    start = _first_difference(old.lines, new.lines)
    old_lines = _by_battle(old.lines[start:])
    new_lines = _by_battle(new.lines[start:])
    for battle in _differing(old_lines, new_lines):
        cards = _differing(_by_card(old_lines[battle]), _by_card(new_lines[battle]))
        touched.cards.update(card for card in cards if card)
        if battle:
            touched.battles.add(battle)
    if old.own_lines != new.own_lines:
        touched.histories.add(new.id)


def _first_difference(old: Sequence[Line], new: Sequence[Line]) -> int:
    if new[: len(old)] == old:
        return len(old)
    for position, (old_line, new_line) in enumerate(zip(old, new, strict=False)):
        if old_line != new_line:
            return position
    return min(len(old), len(new))


def _with_positions(force: Force) -> dict[UUID, tuple[int, Card]]:
    return {card.id: (position, card) for position, card in enumerate(force.cards.values())}


def _by_battle(lines: Sequence[Line]) -> defaultdict[UUID | None, list[Line]]:
    groups = defaultdict[UUID | None, list[Line]](list)
    for battle, run in groupby(lines, attrgetter("occasion.battle")):
        groups[battle] += run
    return groups


def _by_card(lines: Sequence[Line]) -> dict[UUID | None, list[Line]]:
    groups = defaultdict(list)
    for line in lines:
        groups[line.card].append(line)
    return groups


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> set[K]:
    if old == new:
        return set()
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
