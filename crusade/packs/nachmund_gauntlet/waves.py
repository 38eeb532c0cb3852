"""Tactical Reserves: an army's stance and waves, and the units that never arrive."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crusade.engine.tables.trackers import MOST_RECORDS
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choice,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    Record,
    Records,
    sit_out,
)

STANCE = Choice("formation-stance")
WAVES = Records("waves")
SITE_BONUSES = Choices("site-bonuses")

PRIMARY = "primary"
REINFORCEMENTS = ("first", "second", "third", "fourth")
GIVES_A_FOURTH_WAVE = "bastion"
# An army has at least so many Reinforcement waves, and no more than this arrive.
WAVES_THAT_ARRIVE = 2
ON_PAPER = "on-paper"

# The units of each wave, by its id.
Waves = Mapping[str, Sequence[Card]]


class Limits(NamedTuple):
    primary: int
    reinforcement: int


# The book lets a battle size run past its usual points, up to these. Beyond them is Onslaught.
MOST_POINTS = {"incursion": 1250, "strike-force": 2500}
# By the battle size, and then the stance.
LIMITS = {
    "incursion": {
        "alpha": Limits(400, 300),
        "beta": Limits(500, 250),
        "gamma": Limits(600, 200),
    },
    "strike-force": {
        "alpha": Limits(900, 550),
        "beta": Limits(1000, 500),
        "gamma": Limits(1100, 450),
    },
    "onslaught": {
        "alpha": Limits(1400, 800),
        "beta": Limits(1500, 750),
        "gamma": Limits(1600, 700),
    },
}


def wave_names(holder: Holder) -> dict[str, str]:
    [column] = holder.rules.tracker[WAVES.id].columns
    return {option.id: option.name for option in column.options}


def ask_to_muster(muster: Muster, ask: Ask) -> bool:
    label = "Sort your units into waves here? If not, just say afterwards who never arrived"
    can_be_split = WAVES_THAT_ARRIVE < len(muster.army) <= MOST_RECORDS
    return can_be_split and ask.yes_no("muster-waves", label)


def muster_waves(force: Force, muster: Muster, ask: Ask) -> Effects:
    """It is one page, so that any of its answers can change until the waves fit."""
    names = wave_names(force)
    limits = LIMITS[_size(muster)]
    with ask.together():
        label = "Formation stance. Units that you put in no wave below are the Primary wave"
        stance = ask.choice("stance", label, _stances(force, limits))
        waves = {
            wave: ask.units_by_points(f"{wave}-wave", names[wave], muster.army)
            for wave in _reinforcements_allowed(force)
        }
        in_reserve = {card.id for cards in waves.values() for card in cards}
        waves = {PRIMARY: [card for card in muster.army if card.id not in in_reserve], **waves}
        if stance != ON_PAPER and (faults := list(_faults(waves, limits[stance], names))):
            ask.reject(" ".join(faults))
    if stance == ON_PAPER:
        return
    yield STANCE.set(force, stance, "Mustered")
    yield WAVES.set(force, _records(waves), _describe_points(waves, names))


def _reinforcements_allowed(force: Force) -> Sequence[str]:
    has_a_fourth = GIVES_A_FOURTH_WAVE in SITE_BONUSES.of(force)
    return REINFORCEMENTS if has_a_fourth else REINFORCEMENTS[:-1]


def _size(muster: Muster) -> str:
    fitting = (size for size, most in MOST_POINTS.items() if muster.points_limit <= most)
    return next(fitting, "onslaught")


def _stances(force: Force, limits: Mapping[str, Limits]) -> dict[str, str]:
    options = {}
    for stance, name in STANCE.options(force).items():
        primary, reinforcement = limits[stance]
        options[stance] = f"{name}: Primary {primary:,}, others {reinforcement}"
    return {ON_PAPER: "Keep the waves on paper"} | options


def _faults(waves: Waves, limits: Limits, names: Mapping[str, str]) -> Iterator[str]:
    placed = [card for cards in waves.values() for card in cards]
    places = Counter(card.id for card in placed)
    for name in sorted({card.name for card in placed if places[card.id] > 1}):
        yield f"{name} is in more than one wave."
    if sum(bool(waves.get(wave)) for wave in REINFORCEMENTS) < WAVES_THAT_ARRIVE:
        yield "Muster at least two Reinforcement waves."
    for wave, cards in waves.items():
        limit = limits.primary if wave == PRIMARY else limits.reinforcement
        if _points(cards) > limit:
            yield f"{names[wave]} has {_points(cards):,} points, and may have {limit:,}."


def _points(cards: Sequence[Card]) -> int:
    return sum(card.points for card in cards)


def _records(waves: Waves) -> Iterator[Record]:
    for wave, cards in waves.items():
        for card in cards:
            yield Record(name=card.profile.datasheet, unit=card.id, values={"wave": wave})


def _describe_points(waves: Waves, names: Mapping[str, str]) -> str:
    return ", ".join(
        f"{names[wave]} of {_points(cards):,} points" for wave, cards in waves.items() if cards
    )


def leave_out_the_absent(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in _never_arrived(force, battle, ask):
        yield sit_out(card, "its wave never arrived")


def _never_arrived(force: Force, battle: Battle, ask: Ask) -> list[Card]:
    waves = _reinforcements(force, battle)
    if not waves:
        label = "Which units never arrived? They gain no XP"
        return ask.some("absent-units", label, battle.army, most=len(battle.army) - 1)

    names = wave_names(force)
    options = {
        wave: f"{names[wave]}: {', '.join(card.name for card in cards)}"
        for wave, cards in waves.items()
    }
    label = "Which waves never arrived? Their units gain no XP"
    left_over = max(0, len(waves) - WAVES_THAT_ARRIVE)
    absent = ask.choices("absent-waves", label, options, most=len(waves), least=left_over)
    return [card for wave in absent for card in waves[wave]]


def _reinforcements(force: Force, battle: Battle) -> Waves:
    """Empty unless the waves that were mustered are this army's."""
    wave_of = {record.unit: record.option("wave") for record in WAVES.of(force)}
    if wave_of.keys() != set(battle.card_ids):
        return {}
    waves = {
        wave: [card for card in battle.army if wave_of[card.id] == wave] for wave in REINFORCEMENTS
    }
    return {wave: cards for wave, cards in waves.items() if cards}


def disband(force: Force, why: str) -> Effects:
    yield STANCE.clear(force, why)
    yield WAVES.clear(force, f"none ({why})")
