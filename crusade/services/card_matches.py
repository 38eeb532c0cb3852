"""Which cards an army list's units already are."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import product
from typing import NamedTuple
from uuid import UUID

from crusade.engine import paper
from crusade.engine.state import Card
from warledger.core.names import name_key, slugify
from warledger.rosters import RosterUnit, Service


class Likeness(NamedTuple):
    """What a unit of a list and a card can have in common."""

    datasheet: str
    listed_as: str
    name: str
    honours: frozenset[str]
    xp: int
    models: int
    wargear: tuple[str, ...]
    copy: int | None


Test = Callable[[Likeness], Hashable]

SAME_DATASHEET: list[Test] = [lambda it: it.datasheet, lambda it: it.listed_as]
# From the surest to the least. An empty answer matches nothing.
SAME_UNIT: list[Test] = [lambda it: it.name, lambda it: it.honours, lambda it: True]
TIE_BREAKS: list[Test] = [
    lambda it: (it.models, it.wargear, it.xp, it.copy),
    lambda it: it.xp and (it.models, it.wargear, it.xp),
    lambda it: (it.models, it.wargear, it.copy),
    lambda it: (it.models, it.wargear),
    lambda it: it.xp,
    lambda it: (it.models, it.copy),
    lambda it: it.models,
    lambda it: it.copy,
    lambda it: True,
]


def datasheet_of(unit: RosterUnit) -> str:
    return unit.datasheet.name if unit.datasheet else unit.name


def copies(units: Sequence[RosterUnit]) -> list[int]:
    """Which copy of its kind each unit is, from 1."""
    seen: Counter[str] = Counter()
    numbers = []
    for unit in units:
        seen[slugify(unit.name)] += 1
        numbers.append(seen[slugify(unit.name)])
    return numbers


def match(
    units: Sequence[RosterUnit],
    cards: Sequence[Card],
    wanted: Collection[int] | None = None,
    without: Collection[int] = (),
) -> dict[int, UUID]:
    """The card of each wanted unit that has one, by index. Lists have no ids, so likeness decides.

    A unit that is not wanted still keeps its card from a wanted one that is less like it.
    Those `without` are known to be none of these cards.
    """
    wanted = set(range(len(units)) if wanted is None else wanted)
    listed = enumerate(map(_of_unit, units, copies(units)))
    unmatched = {
        index: likeness
        for index, likeness in sorted(listed, key=lambda pair: pair[0] not in wanted)
        if index not in without
    }
    free = {card.id: _of_card(card) for card in cards}
    matched = {}
    for tests in product(SAME_DATASHEET, SAME_UNIT, TIE_BREAKS):
        alike: defaultdict[Hashable, deque[UUID]] = defaultdict(deque)
        for card_id, card in free.items():
            if all(answers := tuple(test(card) for test in tests)):
                alike[answers].append(card_id)
        for index, unit in list(unmatched.items()):
            if candidates := alike.get(tuple(test(unit) for test in tests)):
                matched[index] = candidates.popleft()
                del unmatched[index], free[matched[index]]
    return {index: matched[index] for index in sorted(matched) if index in wanted}


def _of_unit(unit: RosterUnit, copy: int) -> Likeness:
    service = unit.service or Service()
    honours = [award for award in service.awards if award.kind not in ("ability", "scar")]
    return Likeness(
        datasheet=_key(datasheet_of(unit)),
        listed_as=_key(unit.name),
        name=name_key(unit.custom_name),
        honours=frozenset(paper.match_key(honour.weapon or honour.name) for honour in honours),
        xp=service.xp,
        models=unit.models,
        wargear=tuple(sorted(unit.wargear)),
        copy=copy,
    )


def _of_card(card: Card) -> Likeness:
    profile = card.profile
    return Likeness(
        datasheet=_key(profile.datasheet),
        listed_as=_key(profile.listed_as or profile.datasheet),
        name=name_key(card.name),
        honours=frozenset(paper.match_key(honour.weapon or honour.name) for honour in card.honours),
        xp=card.xp,
        models=profile.models,
        wargear=tuple(sorted(profile.wargear)),
        copy=profile.listed_copy,
    )


def _key(name: str) -> str:
    return slugify(name) or name
