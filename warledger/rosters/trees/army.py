"""A tree as a roster."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.names import normalise, stem
from warledger.rosters.roster import (
    MAX_NAME,
    MAX_POINTS,
    MAX_UNITS,
    Roster,
    RosterError,
    RosterUnit,
)
from warledger.rosters.trees.figures import cost, count, price
from warledger.rosters.trees.models import has_statline
from warledger.rosters.trees.order_of_battle import is_standing, read_standing
from warledger.rosters.trees.tree import Node, one_line
from warledger.rosters.trees.units import annotation, read_unit, unit_name

_THIS_GAME = re.compile(r"40[,. ]?000|40k", re.IGNORECASE)
_SPIN_OFF = re.compile(r"kill ?team|apocalypse|epic", re.IGNORECASE)
_BEFORE_ENHANCEMENTS = re.compile(r"\b[1-9]th\b")

_NOT_UNITS = {"configuration", "stratagems", "reference"}
_DETACHMENT = re.compile(r"detachments?(choices?)?")
# Rows that set up the builder or the game, and say nothing about the army.
_SETTING = re.compile(
    r"battlesize|missionruleset|gametype|show.*|.*reference|(force)?dispositions?"
    r"|detachment(cp|commandcost)"
)


@dataclass
class _Force:
    faction: str
    is_crusade_army: bool
    units: list[RosterUnit] = field(default_factory=list)
    detachments: list[str] = field(default_factory=list)


def read(tree: Node) -> Roster:
    if tree.source and (not _THIS_GAME.search(tree.source) or _SPIN_OFF.search(tree.source)):
        raise RosterError(f"This list is for {tree.source}, not for Warhammer 40,000.")
    reader = _Reader(has_enhancements=not _BEFORE_ENHANCEMENTS.search(tree.source))
    forces = [reader.force(node, faction) for node, faction in _forces(tree, "")]
    units = _units(forces)
    if not units:
        raise RosterError("The list has no units.")

    unread = reader.unread
    declared = tree.costs.get("pts")
    if declared is not None and not 0 <= declared <= MAX_POINTS:
        declared = None
        unread.append(f"The list’s total, which is not a number from 0 to {MAX_POINTS:,}")
    return Roster(
        name=tree.name[:MAX_NAME],
        faction=max(forces, key=_precedence).faction,
        detachments=tuple(dict.fromkeys(name for force in forces for name in force.detachments)),
        points=None if declared is None else round(declared),
        units=units,
        unread=tuple(
            row for text in unread for row in filter(None, map(one_line, text.splitlines()))
        ),
        standing=read_standing(reader.standing),
    )


class _Reader:
    def __init__(self, *, has_enhancements: bool) -> None:
        self.unread: list[str] = []
        self.standing: list[Node] = []
        self._has_enhancements = has_enhancements
        self._units = 0

    def force(self, node: Node, faction: str) -> _Force:
        force = _Force(faction, is_crusade_army=normalise(node.name) == "crusadearmy")
        self.unread.append(annotation(node))
        for row in node.selections:
            if _is_unit(row):
                self._unit(row, force)
            else:
                self._other(row, force)
        return force

    def _unit(self, row: Node, force: _Force) -> None:
        self._units += 1
        if self._units > MAX_UNITS:
            raise RosterError(f"The list has more than the limit of {MAX_UNITS:,} units.")
        if not count(row) or not 0 < len(unit_name(row)) <= MAX_NAME:
            self.unread.append(_described(row))
            return
        unit, unread = read_unit(row, force.faction, has_enhancements=self._has_enhancements)
        force.units.append(unit)
        self.unread += unread

    def _other(self, row: Node, force: _Force) -> None:
        name = normalise(row.name)
        understood = True
        if _DETACHMENT.fullmatch(name):
            force.detachments += _detachments(row)
        elif _DETACHMENT.fullmatch(normalise(row.group)) and row.name:
            force.detachments.append(row.name[:MAX_NAME])
        elif is_standing(row):
            self.standing.append(row)
        else:
            understood = bool(_SETTING.fullmatch(name))
        if not understood or cost(row, "pts"):
            self.unread.append(_described(row))
        self.unread += filter(None, map(annotation, row.walk()))


def _forces(node: Node, faction: str) -> Iterator[tuple[Node, str]]:
    """The roster itself, then every force at any depth, each with its faction."""
    yield node, faction
    for force in node.forces:
        yield from _forces(force, _faction(force.source) or faction)


def _units(forces: list[_Force]) -> tuple[RosterUnit, ...]:
    """A Crusade force holds the army for its next game as a force of its own."""
    army = [unit for force in forces if force.is_crusade_army for unit in force.units]
    # Units move to the army. One that was copied there instead is known by its own name.
    copied = {unit for unit in army if unit.custom_name}
    units = []
    for force in forces:
        if force.is_crusade_army or not army:
            units += force.units
        else:
            units += [replace(unit, benched=True) for unit in force.units if unit not in copied]
    return tuple(units)


def _faction(catalogue_name: str) -> str:
    """The most specific whole part of a path such as `Imperium - Adeptus Astartes - Deathwatch`."""
    parts = [part for part in re.split(r" [-–] |: ", catalogue_name) if part != "Library"]
    for part in reversed(parts):
        if known := catalogue().faction_by_stem.get(stem(part.removesuffix(" Library"))):
            return known.name
    return parts[-1][:MAX_NAME] if parts else ""


def _precedence(force: _Force) -> tuple[bool, ...]:
    """Allies come as further forces, which may be listed first."""
    has_warlord = any(unit.warlord for unit in force.units)
    return bool(force.faction), has_warlord, bool(force.detachments), bool(force.units)


def _is_unit(row: Node) -> bool:
    if normalise(row.primary) in _NOT_UNITS:
        return False
    if cost(row, "pts") or any(node.type == "model" or has_statline(node) for node in row.walk()):
        return not is_standing(row)
    name = normalise(row.name)
    is_setting = _SETTING.fullmatch(name) or _DETACHMENT.fullmatch(name) or is_standing(row)
    return row.type == "unit" and not is_setting


def _detachments(row: Node) -> list[str]:
    return [
        choice.name[:MAX_NAME]
        for choice in row.selections
        if choice.name and "disposition" not in f"{choice.group} {choice.name}".casefold()
    ]


def _described(row: Node) -> str:
    choices = ", ".join(choice.name for choice in row.selections if choice.name)
    points = f" ({price(row)} points)" if cost(row, "pts") > 0 else ""
    name = (row.name or "A selection without a name") + points
    return f"{name}: {choices}" if choices else name
