"""Which cards an army list's units already are. Lists have no ids, so likeness decides."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import product
from typing import NamedTuple
from uuid import UUID

from crusade.engine import paper
from crusade.engine.state import Card
from warledger.core.names import name_key, slugify
from warledger.rosters import RosterUnit, ServiceRecord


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


# A unit and a card match if each of three keys gives the same value for both, and it is not empty.
Key = Callable[[Likeness], Hashable]

# Each list goes from the surest key to the least sure.
SAME_DATASHEET: list[Key] = [
    lambda unit: unit.datasheet,
    lambda unit: unit.listed_as,
]
SAME_UNIT: list[Key] = [
    lambda unit: unit.name,
    lambda unit: unit.honours,
    lambda unit: True,
]
TIE_BREAKS: list[Key] = [
    lambda unit: (unit.models, unit.wargear, unit.xp, unit.copy),
    lambda unit: (unit.models, unit.wargear, unit.xp) if unit.xp else None,
    lambda unit: (unit.models, unit.wargear, unit.copy),
    lambda unit: (unit.models, unit.wargear),
    lambda unit: unit.xp,
    lambda unit: (unit.models, unit.copy),
    lambda unit: unit.models,
    lambda unit: unit.copy,
    lambda unit: True,
]


def datasheet_name(unit: RosterUnit) -> str:
    return unit.datasheet.name if unit.datasheet else unit.name


def copy_numbers(units: Sequence[RosterUnit]) -> list[int]:
    """For each unit, 1 if it is the first of its name in the list, 2 if the second, and so on."""
    seen: Counter[str] = Counter()
    numbers = []
    for unit in units:
        slug = slugify(unit.name)
        seen[slug] += 1
        numbers.append(seen[slug])
    return numbers


def match(
    units: Sequence[RosterUnit],
    cards: Sequence[Card],
    wanted: Collection[int] | None = None,
    without: Collection[int] = (),
) -> dict[int, UUID]:
    """The card of each wanted unit that has one, by the unit's index.

    Units that are not `wanted` are matched too, so that a wanted unit cannot take a card that is
    more like one of them. The units in `without` are known to be none of these cards.
    """
    wanted = set(range(len(units)) if wanted is None else wanted)
    copies = copy_numbers(units)
    wanted_first = sorted(range(len(units)), key=lambda index: index not in wanted)
    free_units = {
        index: _unit_likeness(units[index], copies[index])
        for index in wanted_first
        if index not in without
    }
    free_cards = {card.id: _card_likeness(card) for card in cards}

    matched = {}
    for keys in product(SAME_DATASHEET, SAME_UNIT, TIE_BREAKS):
        for index, card_id in _pair_up(free_units, free_cards, keys).items():
            matched[index] = card_id
            del free_units[index]
            del free_cards[card_id]
    return {index: matched[index] for index in sorted(matched) if index in wanted}


def _pair_up(
    units: dict[int, Likeness], cards: dict[UUID, Likeness], keys: Sequence[Key]
) -> dict[int, UUID]:
    """Give each unit, in order, the first card left that agrees with it on all the keys."""
    cards_by_values: defaultdict[Hashable, deque[UUID]] = defaultdict(deque)
    for card_id, card in cards.items():
        values = tuple(key(card) for key in keys)
        if all(values):
            cards_by_values[values].append(card_id)

    pairs = {}
    for index, unit in units.items():
        values = tuple(key(unit) for key in keys)
        if alike := cards_by_values.get(values):
            pairs[index] = alike.popleft()
    return pairs


def _unit_likeness(unit: RosterUnit, copy: int) -> Likeness:
    service = unit.service or ServiceRecord()
    return Likeness(
        datasheet=_datasheet_key(datasheet_name(unit)),
        listed_as=_datasheet_key(unit.name),
        name=name_key(unit.custom_name),
        honours=frozenset(
            paper.match_key(honour.weapon or honour.name) for honour in service.honours
        ),
        xp=service.xp,
        models=unit.models,
        wargear=tuple(sorted(unit.wargear)),
        copy=copy,
    )


def _card_likeness(card: Card) -> Likeness:
    profile = card.profile
    return Likeness(
        datasheet=_datasheet_key(profile.datasheet),
        listed_as=_datasheet_key(profile.listed_as or profile.datasheet),
        name=name_key(card.name),
        honours=frozenset(paper.match_key(honour.weapon or honour.name) for honour in card.honours),
        xp=card.xp,
        models=profile.models,
        wargear=tuple(sorted(profile.wargear)),
        copy=profile.listed_copy,
    )


def _datasheet_key(name: str) -> str:
    return slugify(name) or name
