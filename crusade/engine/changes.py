"""Which cards and battles differ between two folds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID

from crusade.engine.state import Crusade, Force, Line

K = TypeVar("K")


@dataclass
class Touched:
    cards: set[UUID] = field(default_factory=set)
    battles: set[UUID] = field(default_factory=set)
    requisitions: bool = False


def between(before: Crusade, after: Crusade) -> Touched:
    touched = Touched()
    touched.battles.update(_differing(before.battles, after.battles))
    touched.battles.update(_differing(before.chapter_of, after.chapter_of))
    for force in (before.forces | after.forces).values():
        nothing = Force(force.id, force.rules, force.occasion)
        _compare(before.forces.get(force.id, nothing), after.forces.get(force.id, nothing), touched)
    return touched


def _compare(was: Force, now: Force, touched: Touched) -> None:
    shared = (
        len(was.lines)
        if was.lines == now.lines[: len(was.lines)]
        else next(
            (
                n
                for n, (old, new) in enumerate(zip(was.lines, now.lines, strict=False))
                if old != new
            ),
            min(len(was.lines), len(now.lines)),
        )
    )

    def with_other_lines(key: Callable[[Line], UUID | None]) -> Iterator[UUID]:
        old, new = (_grouped(force.lines[shared:], key) for force in (was, now))
        return filter(None, _differing(old, new))

    old_cards, new_cards = (
        {card.id: (n, card) for n, card in enumerate(f.cards.values())} for f in (was, now)
    )
    touched.cards.update(_differing(old_cards, new_cards), with_other_lines(lambda line: line.card))
    halves = was.halves | now.halves
    touched.battles.update(
        (halves[side].battle for side in _differing(was.halves, now.halves)),
        _differing(was.answers, now.answers),
        with_other_lines(lambda line: line.occasion.battle),
    )
    touched.requisitions |= (
        was.requisitions != now.requisitions or was.cards.keys() != now.cards.keys()
    )


def _grouped(lines: Sequence[Line], key: Callable[[Line], K]) -> dict[K, list[Line]]:
    groups = defaultdict(list)
    for line in lines:
        groups[key(line)].append(line)
    return groups


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> list[K]:
    if old == new:
        return []
    return [
        key
        for key in old.keys() | new.keys()
        if (was := old.get(key)) is not new.get(key) and was != new.get(key)
    ]
