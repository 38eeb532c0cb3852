"""Armies drawn from the datasheets, and written out as different list builders would."""

from dataclasses import dataclass

from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.names import stem


@dataclass
class Unit:
    name: str
    points: int
    groups: list[tuple[int, str]]  # empty for a single model
    weapon: str
    warlord: bool = False
    enhancement: str | None = None

    @property
    def size(self):
        return sum(count for count, _ in self.groups) or 1

    @property
    def extras(self):
        return ["Warlord"] * self.warlord

    def reading(self):
        return self.name, self.points, self.size, self.warlord, self.enhancement


@dataclass
class Army:
    faction: str
    detachment: str
    units: list[Unit]

    @property
    def points(self):
        return sum(unit.points for unit in self.units)


def unit_of(sheet, size):
    """A leader and the rest, if the datasheet has several models."""
    names = sheet.model_names or (sheet.name,)
    groups = [(1, names[0]), (size - 1, names[-1])] if size > 1 else []
    taken = set(map(stem, (sheet.name, *names)))
    weapons = (name for name in sheet.weapons if stem(name) not in taken and "," not in name)
    return Unit(sheet.name, sheet.points_for(size), groups, next(weapons, "Bolt pistol"))


def priced_sheets(faction):
    return [sheet for sheet in faction.datasheets if sheet.points_for(sheet.min_models)]


def draw_army(dice, units=6):
    faction = dice.choice([f for f in catalogue().factions if f.datasheets and f.detachments])
    detachment = dice.choice(sorted(faction.detachments))
    sheets = priced_sheets(faction)
    leaders = [s for s in sheets if "CHARACTER" in s.keywords and s.max_models == 1]
    leader = unit_of(dice.choice(leaders), 1)
    leader.warlord = True
    if offered := faction.detachments[detachment]:
        leader.enhancement = dice.choice(offered).name
    drawn = dice.choices(sheets, k=units - 1)
    rest = [unit_of(s, dice.choice([s.min_models, s.max_models or s.min_models])) for s in drawn]
    return Army(faction.name, detachment, [leader, *rest])


def app(army, title):
    yield from (f"Muster ({army.points:,} Points)", "", army.faction)
    yield from (f"{army.detachment} (3 Detachment Points)", "Strike Force (2,000 Points)", "")
    yield "OTHER DATASHEETS"
    for unit in army.units:
        yield from ("", title(unit.name, f"({unit.points} Points)"))
        yield from (f"  • {extra}" for extra in unit.extras)
        for count, model in unit.groups:
            yield from (f"  • {count}x {model}", f"     ◦ {count}x {unit.weapon}")
        if not unit.groups:
            yield f"  • 1x {unit.weapon}"
        if unit.enhancement:
            yield f"  • Enhancements: {unit.enhancement}"
    yield from ("", "Exported with App Version: v2.3.0 (1), Data Version: v900")


def tournament(army, title):
    yield from ("+" * 20, f"+ FACTION KEYWORD: {army.faction}", f"+ DETACHMENT: {army.detachment}")
    yield from (f"+ TOTAL ARMY POINTS: {army.points}pts", "+" * 20, "")
    for number, unit in enumerate(army.units, start=1):
        name = f"{f'Char{number}: ' * unit.warlord}{unit.size}x {unit.name}"
        yield f"{title(name, f'({unit.points} pts)')}: {', '.join([*unit.extras, unit.weapon])}"
        if unit.enhancement:
            yield f"Enhancement: {unit.enhancement} (+15 pts)"


def markdown(army, title):
    yield from (f"{army.faction} - Muster - [{army.points} pts]", "")
    yield from (f"# ++ Army Roster ++ [{army.points} pts]", "## Configuration")
    yield from (f"Detachment: {army.detachment}", "", f"## Other [{army.points} pts]")
    for unit in army.units:
        gear = [] if unit.groups else [*unit.extras, unit.weapon]
        gear += [f"{unit.enhancement} [15 pts]"] if unit.enhancement else []
        yield f"{title(unit.name, f'[{unit.points} pts]')}: {', '.join(gear)}"
        yield from (f"• {count}x {model}: {unit.weapon}" for count, model in unit.groups)


def boxed(army, title):
    """A builder that the readers have no format for."""
    yield from ("═" * 20, f"Muster | {army.faction}", f"{army.detachment} (3DP)")
    yield from (f"{army.points} / 2000 pts", "═" * 20)
    for unit in army.units:
        yield from ("", title(unit.name + " [WARLORD]" * unit.warlord, f"[{unit.points} pts]"))
        yield from (f"{count}x {model}" for count, model in unit.groups)
        yield f"Weapons: {unit.weapon} x{unit.size}"
        if unit.enhancement:
            yield f"Enhancement: {unit.enhancement}"


def typed(army, title):
    yield from (f"Army: {army.faction}", f"Detachment: {army.detachment}", "")
    for unit in army.units:
        yield title(f"{unit.size} {unit.name}" if unit.groups else unit.name, f"- {unit.points}")
        yield from (f" - {x}" for x in (*unit.extras, unit.weapon))
        if unit.enhancement:
            yield f" - Enh: {unit.enhancement}"
    yield from ("", f"Total {army.points}")


BUILDERS = [app, tournament, markdown, boxed, typed]


def write(builder, army, title="{} {}".format):
    return "\n".join(builder(army, title))


def reading(roster):
    return [
        (u.name, u.points, u.models, u.warlord, u.enhancement and u.enhancement.name)
        for u in roster.units
    ]
