"""Armies drawn from the datasheets, and written out as different list builders would."""

from dataclasses import dataclass
from typing import NamedTuple

from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.names import stem


class Reading(NamedTuple):
    """What a reader must get right about a unit."""

    name: str
    points: int
    models: int
    warlord: bool
    enhancement: str | None


def reading(roster):
    return [
        Reading(unit.name, unit.points, unit.models, unit.warlord, _name_of(unit.enhancement))
        for unit in roster.units
    ]


def _name_of(enhancement):
    return enhancement.name if enhancement else None


@dataclass
class Unit:
    name: str
    points: int
    groups: list[tuple[int, str]]  # the count and name of each kind of model, in a squad
    weapon: str
    warlord: bool = False
    enhancement: str | None = None

    @property
    def size(self):
        return sum(count for count, _ in self.groups) or 1

    @property
    def extras(self):
        return ["Warlord"] if self.warlord else []

    def reading(self):
        return Reading(self.name, self.points, self.size, self.warlord, self.enhancement)


@dataclass
class Army:
    faction: str
    detachment: str
    units: list[Unit]

    @property
    def points(self):
        return sum(unit.points for unit in self.units)


def unit_of(datasheet, size):
    """A leader and the rest, if the datasheet has several models."""
    names = datasheet.model_names or (datasheet.name,)
    groups = [(1, names[0]), (size - 1, names[-1])] if size > 1 else []
    taken = set(map(stem, (datasheet.name, *names)))
    weapons = (name for name in datasheet.weapons if stem(name) not in taken and "," not in name)
    return Unit(datasheet.name, datasheet.points_for(size), groups, next(weapons, "Bolt pistol"))


def is_priced(datasheet):
    return datasheet.points_for(datasheet.min_models)


def is_lone_character(datasheet):
    return "CHARACTER" in datasheet.keywords and datasheet.max_models == 1


def draw_army(dice, size=6):
    factions = catalogue().factions
    playable = [faction for faction in factions if faction.datasheets and faction.detachments]
    faction = dice.choice(playable)
    detachment = dice.choice(sorted(faction.detachments))
    priced = list(filter(is_priced, faction.datasheets))

    warlord = unit_of(dice.choice(list(filter(is_lone_character, priced))), 1)
    warlord.warlord = True
    if enhancements := faction.detachments[detachment]:
        warlord.enhancement = dice.choice(enhancements).name

    units = [warlord]
    for datasheet in dice.choices(priced, k=size - 1):
        sizes = [datasheet.min_models, datasheet.max_models or datasheet.min_models]
        units.append(unit_of(datasheet, dice.choice(sizes)))
    return Army(faction.name, detachment, units)


# Each builder yields an army's lines. `title` puts a unit's name and price together.


def app(army, title):
    yield f"Muster ({army.points:,} Points)"
    yield ""
    yield army.faction
    yield f"{army.detachment} (3 Detachment Points)"
    yield "Strike Force (2,000 Points)"
    yield ""
    yield "OTHER DATASHEETS"
    for unit in army.units:
        yield ""
        yield title(unit.name, f"({unit.points} Points)")
        for extra in unit.extras:
            yield f"  • {extra}"
        for count, model in unit.groups:
            yield f"  • {count}x {model}"
            yield f"     ◦ {count}x {unit.weapon}"
        if not unit.groups:
            yield f"  • 1x {unit.weapon}"
        if unit.enhancement:
            yield f"  • Enhancements: {unit.enhancement}"
    yield ""
    yield "Exported with App Version: v2.3.0 (1), Data Version: v900"


def tournament(army, title):
    yield "+" * 20
    yield f"+ FACTION KEYWORD: {army.faction}"
    yield f"+ DETACHMENT: {army.detachment}"
    yield f"+ TOTAL ARMY POINTS: {army.points}pts"
    yield "+" * 20
    yield ""
    for number, unit in enumerate(army.units, start=1):
        role = f"Char{number}: " if unit.warlord else ""
        start = title(f"{role}{unit.size}x {unit.name}", f"({unit.points} pts)")
        yield f"{start}: {', '.join([*unit.extras, unit.weapon])}"
        if unit.enhancement:
            yield f"Enhancement: {unit.enhancement} (+15 pts)"


def markdown(army, title):
    yield f"{army.faction} - Muster - [{army.points} pts]"
    yield ""
    yield f"# ++ Army Roster ++ [{army.points} pts]"
    yield "## Configuration"
    yield f"Detachment: {army.detachment}"
    yield ""
    yield f"## Other [{army.points} pts]"
    for unit in army.units:
        gear = [] if unit.groups else [*unit.extras, unit.weapon]
        if unit.enhancement:
            gear.append(f"{unit.enhancement} [15 pts]")
        start = title(unit.name, f"[{unit.points} pts]")
        yield f"{start}: {', '.join(gear)}"
        for count, model in unit.groups:
            yield f"• {count}x {model}: {unit.weapon}"


def boxed(army, title):
    """A builder that the readers have no format for."""
    yield "═" * 20
    yield f"Muster | {army.faction}"
    yield f"{army.detachment} (3DP)"
    yield f"{army.points} / 2000 pts"
    yield "═" * 20
    for unit in army.units:
        name = f"{unit.name} [WARLORD]" if unit.warlord else unit.name
        yield ""
        yield title(name, f"[{unit.points} pts]")
        for count, model in unit.groups:
            yield f"{count}x {model}"
        yield f"Weapons: {unit.weapon} x{unit.size}"
        if unit.enhancement:
            yield f"Enhancement: {unit.enhancement}"


def typed(army, title):
    yield f"Army: {army.faction}"
    yield f"Detachment: {army.detachment}"
    yield ""
    for unit in army.units:
        name = f"{unit.size} {unit.name}" if unit.groups else unit.name
        yield title(name, f"- {unit.points}")
        for gear in (*unit.extras, unit.weapon):
            yield f" - {gear}"
        if unit.enhancement:
            yield f" - Enh: {unit.enhancement}"
    yield ""
    yield f"Total {army.points}"


BUILDERS = [app, tournament, markdown, boxed, typed]


def write(builder, army, title="{} {}".format):
    return "\n".join(builder(army, title))
