"""The star system: generating its planets, and changing their Powers."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from crusade.steps import Ask, Choice, Effects, Flag, Force, Holder, Number, Record, Records

STAR_SYSTEM = Records("star-system")
TEMPERAMENT = Choice("inhabitants-temperament")
COLLAPSE_OF_FAITH = Flag("collapse-of-faith")
DIPLOMAT_POINTS = Number("diplomat-points")
MILITARY_POINTS = Number("military-points")

# A planet is known by its position in the system.
CORE_WORLD = 0


class Powers(NamedTuple):
    diplomat: int
    military: int


# Each in the order of the die.
COMMON = {
    "mining-world": Powers(3, 4),
    "civilian-world": Powers(3, 2),
    "military-base": Powers(4, 6),
    "agri-world": Powers(2, 2),
    "traders-hub": Powers(4, 4),
    "shrine-world": Powers(5, 2),
}
HIGH_VALUE = {
    "research-world": Powers(4, 3),
    "fleet-installation": Powers(4, 6),
    "political-centre": Powers(6, 3),
}


def generate(force: Force, ask: Ask) -> Effects:
    with ask.together():
        sizes = {size: f"{size} planets" for size in ("4", "6", "8")}
        size = int(ask.choice("planets", "The size of the new star system", sizes))
        face = ask.roll("temperament", "The inhabitants’ temperament")
    with ask.together():
        planets = [_roll_a_planet(ask, position) for position in range(size)]

    why = "A new star system"
    yield DIPLOMAT_POINTS.set(force, 0, why)
    yield MILITARY_POINTS.set(force, 0, why)
    yield COLLAPSE_OF_FAITH.clear(force, why)
    types = ", ".join(_type_of(force, planet) for planet in planets)
    yield STAR_SYSTEM.set(force, planets, types)
    temperament = list(TEMPERAMENT.options(force))[face - 1]
    yield TEMPERAMENT.set(force, temperament, why)
    yield from _apply_temperament(force, ask, temperament)


def _roll_a_planet(ask: Ask, position: int) -> Record:
    name = "Core World" if position == CORE_WORLD else f"Planet {position + 1}"
    roll = ask.dice(f"planet-{position + 1}", f"{name}: its table, then its type", "2D6")
    table_face, type_face = roll.dice
    type_id = list(COMMON)[type_face - 1]
    if table_face >= 5:
        type_id = list(HIGH_VALUE)[(type_face - 1) // 2]
    powers = (COMMON | HIGH_VALUE)[type_id]
    return Record(name=name, values={"type": type_id, **powers._asdict(), "state": "unconquered"})


def _apply_temperament(force: Force, ask: Ask, temperament: str) -> Effects:
    why = TEMPERAMENT.options(force)[temperament]
    match temperament:
        case "warlike":
            yield from shift(force, unconquered(force), "military", 1, why)
        case "ideologues":
            yield from shift(force, unconquered(force), "diplomat", 1, why)
        case "trade-contacts":
            yield from halve_one(force, ask, "diplomat", why)
        case "corrupt-and-decadent":
            yield from shift(force, [CORE_WORLD], "diplomat", 2, why)
        case "dictatorship":
            yield from shift(force, [CORE_WORLD], "military", 2, why)


def unconquered(force: Holder, *type_ids: str) -> list[int]:
    """The planets that are not taken yet: all, or those of some types."""
    positions = []
    for position, planet in enumerate(STAR_SYSTEM.of(force)):
        is_wanted = not type_ids or planet.option("type") in type_ids
        if is_wanted and planet.option("state") not in ("taken", "razed"):
            positions.append(position)
    return positions


def within_reach(force: Holder) -> list[int]:
    """The planets that may be taken next."""
    left = unconquered(force)
    return [position for position in left if position != CORE_WORLD] or left


def intact(force: Holder) -> list[int]:
    planets = enumerate(STAR_SYSTEM.of(force))
    return [position for position, planet in planets if planet.option("state") != "razed"]


def name_of(force: Holder, position: int) -> str:
    planet = STAR_SYSTEM.of(force)[position]
    return f"{planet.name} ({_type_of(force, planet)})"


def _type_of(force: Holder, planet: Record) -> str:
    columns = {column.id: column for column in force.rules.tracker[STAR_SYSTEM.id].columns}
    names = {option.id: option.name for option in columns["type"].options}
    return names.get(planet.option("type"), "no type")


def pick(
    force: Force, ask: Ask, label: str, among: Collection[int], most: int = 1, least: int = 0
) -> list[int]:
    options = {}
    for position in among:
        planet = STAR_SYSTEM.of(force)[position]
        powers = f"Diplomat {planet.number('diplomat')}, Military {planet.number('military')}"
        options[str(position + 1)] = f"{name_of(force, position)}: {powers}"
    return [int(number) - 1 for number in ask.choices("affected", label, options, most, least)]


def shift(force: Force, positions: Collection[int], power: str, by: int, why: str) -> Effects:
    yield from _change(force, positions, power, lambda value: max(1, value + by), why)


def weaken_some(
    force: Force, ask: Ask, among: Collection[int], power: str, most: int, why: str
) -> Effects:
    label = f"{why}: up to {most} of these lose 1 {power.title()} Power"
    yield from shift(force, pick(force, ask, label, among, most), power, -1, why)


def halve_one(force: Force, ask: Ask, power: str, why: str) -> Effects:
    label = f"{why}: which planet’s {power.title()} Power is halved?"
    chosen = pick(force, ask, label, unconquered(force), least=1)
    yield from _change(force, chosen, power, lambda value: (value + 1) // 2, why)


def swap_one(force: Force, ask: Ask, why: str) -> Effects:
    label = f"{why}: which planet, if any, swaps its two Powers?"
    for position in pick(force, ask, label, unconquered(force)):
        planet = STAR_SYSTEM.of(force)[position]
        swapped = planet.changed("diplomat", planet.number("military"))
        swapped = swapped.changed("military", planet.number("diplomat"))
        line = f"{name_of(force, position)} swaps its Powers ({why})"
        yield STAR_SYSTEM.put(force, position, swapped, line)


def _change(
    force: Force, positions: Collection[int], power: str, change: Callable[[int], int], why: str
) -> Effects:
    for position in positions:
        planet = STAR_SYSTEM.of(force)[position]
        value = change(planet.number(power))
        line = f"{name_of(force, position)} has {power.title()} Power {value} ({why})"
        yield STAR_SYSTEM.put(force, position, planet.changed(power, value), line)
