"""A tree as a roster: each force's units, detachments and settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from warledger.core.stats import Edition
from warledger.datasheets.names import normalise
from warledger.rosters.armies import named_factions
from warledger.rosters.ranks import without_rank
from warledger.rosters.roster import (
    MAX_NAME,
    MAX_POINTS,
    MAX_UNITS,
    NO_UNITS,
    TOO_MANY_UNITS,
    Roster,
    RosterError,
    RosterUnit,
)
from warledger.rosters.trees.figures import count, price, total_cost
from warledger.rosters.trees.order_of_battle import is_standing, read_standing
from warledger.rosters.trees.profiles import TOO_MANY_PROFILES
from warledger.rosters.trees.tree import Document, Node, one_line
from warledger.rosters.trees.units import annotation, read_unit
from warledger.rosters.trees.wrappers import unwrapped

# In a game system's name, such as `Warhammer 40,000 9th Edition`.
_THIS_GAME = re.compile(r"40[,. ]?000|40k", re.IGNORECASE)
_SPIN_OFF = re.compile(r"kill ?team|apocalypse|epic", re.IGNORECASE)
_EDITION_WITHOUT_ENHANCEMENTS = re.compile(r"\b[1-9]th\b")
# Between the parts of `Imperium - Adeptus Astartes - Deathwatch` or `Chaos: Daemons`.
_CATALOGUE_SEPARATOR = re.compile(r" [-–] |: ")

# These three are for normalised names, in which `Detachment Choice` is `detachmentchoice`.
_CATEGORIES_WITHOUT_UNITS = {"configuration", "stratagems", "reference"}
_DETACHMENT = re.compile(r"detachments?(?:choices?)?")
# Selections that set up the builder or the game, and say nothing about the army.
_SETTING = re.compile(
    r"battlesize|missionruleset|gametype|show.*|.*reference|(?:force)?dispositions?"
    r"|detachment(?:cp|commandcost)"
)


@dataclass
class _Force:
    faction: str
    is_crusade_army: bool
    units: list[RosterUnit] = field(default_factory=list)
    detachments: list[str] = field(default_factory=list)


def read(document: Document) -> Roster:
    tree = document.tree
    game = tree.source
    if game and (not _THIS_GAME.search(game) or _SPIN_OFF.search(game)):
        raise RosterError(f"This list is for {game}, not for Warhammer 40,000.")

    edition = _edition(game)
    reader = _ForceReader(edition, has_enhancements=not _EDITION_WITHOUT_ENHANCEMENTS.search(game))
    forces = [reader.read(node, faction) for node, faction in _with_factions(tree, "")]
    units = _units(forces)
    if not units:
        raise RosterError(NO_UNITS)
    if document.has_too_many_profiles:
        units = [replace(unit, stat_block=None) for unit in units]
        reader.unread.append(TOO_MANY_PROFILES)

    declared_points = tree.costs.get("pts")
    if declared_points is not None and not 0 <= declared_points <= MAX_POINTS:
        declared_points = None
        reader.unread.append(f"The list’s total, which is not a number from 0 to {MAX_POINTS:,}")
    detachments = [name for force in forces for name in force.detachments]
    unread_lines = [one_line(row) for text in reader.unread for row in text.splitlines()]
    return Roster(
        name=tree.name[:MAX_NAME],
        faction=max(forces, key=_claim_to_be_the_main_force).faction,
        detachments=tuple(dict.fromkeys(detachments)),
        points=None if declared_points is None else round(declared_points),
        units=tuple(units),
        unread=tuple(line for line in unread_lines if line),
        standing=read_standing(reader.standing),
        edition=edition,
    )


def _edition(game: str) -> Edition:
    words = game.casefold().replace("(", " ").replace(")", " ").split()
    if "10th" in words:
        return "10th"
    return "11th" if "11th" in words else ""


class _ForceReader:
    """Reads one force at a time, and collects what belongs to the whole roster."""

    def __init__(self, edition: Edition, *, has_enhancements: bool) -> None:
        self.unread: list[str] = []
        self.standing: list[Node] = []
        self._edition = edition
        self._has_enhancements = has_enhancements
        self._units_seen = 0

    def read(self, node: Node, faction: str) -> _Force:
        force = _Force(faction, is_crusade_army=normalise(node.name) == "crusadearmy")
        self.unread.append(annotation(node))
        for selection in unwrapped(node.selections):
            if _is_unit(selection):
                self._add_unit(force, selection)
            else:
                self._add_other(force, selection)
        return force

    def _add_unit(self, force: _Force, selection: Node) -> None:
        self._units_seen += 1
        if self._units_seen > MAX_UNITS:
            raise RosterError(TOO_MANY_UNITS)
        if not count(selection) or not 0 < len(without_rank(selection.name)) <= MAX_NAME:
            self.unread.append(_describe(selection))
            return
        unit, unread = read_unit(
            selection, force.faction, self._edition, has_enhancements=self._has_enhancements
        )
        force.units.append(unit)
        self.unread += unread

    def _add_other(self, force: _Force, selection: Node) -> None:
        name = normalise(selection.name)
        is_understood = True
        if _DETACHMENT.fullmatch(name):
            force.detachments += _detachments_under(selection)
        elif _DETACHMENT.fullmatch(normalise(selection.group)) and selection.name:
            force.detachments.append(selection.name[:MAX_NAME])
        elif is_standing(selection):
            self.standing.append(selection)
        else:
            is_understood = bool(_SETTING.fullmatch(name))

        if not is_understood or total_cost(selection):
            self.unread.append(_describe(selection))
        self.unread += map(annotation, selection.walk())


def _with_factions(node: Node, faction: str) -> Iterator[tuple[Node, str]]:
    """The roster itself, then every force at any depth, each with its faction."""
    yield node, faction
    for force in node.forces:
        yield from _with_factions(force, _faction(force.source) or faction)


def _faction(catalogue_name: str) -> str:
    """The most specific faction in a path such as `Imperium - Adeptus Astartes - Deathwatch`."""
    parts = [part for part in _CATALOGUE_SEPARATOR.split(catalogue_name) if part != "Library"]
    if factions := named_factions(part.removesuffix(" Library") for part in parts):
        return factions[-1].name
    return parts[-1][:MAX_NAME] if parts else ""


def _units(forces: list[_Force]) -> list[RosterUnit]:
    """A Crusade force holds the army for its next game as a force of its own."""
    armies = [force for force in forces if force.is_crusade_army]
    mustered = [unit for army in armies for unit in army.units]
    # Units move to the army. One that was copied there instead is known by its own name.
    copied = {unit for unit in mustered if unit.custom_name}
    units = []
    for force in forces:
        if force.is_crusade_army or not mustered:
            units += force.units
        else:
            units += [replace(unit, benched=True) for unit in force.units if unit not in copied]
    return units


def _claim_to_be_the_main_force(force: _Force) -> tuple[bool, ...]:
    """Allies come as further forces, which may be listed first."""
    has_warlord = any(unit.warlord for unit in force.units)
    return bool(force.faction), has_warlord, bool(force.detachments), bool(force.units)


def _is_unit(selection: Node) -> bool:
    if normalise(selection.primary_category) in _CATEGORIES_WITHOUT_UNITS or is_standing(selection):
        return False
    has_models = any(node.type == "model" or node.statlines for node in selection.walk())
    if has_models or total_cost(selection):
        return True
    name = normalise(selection.name)
    return selection.type == "unit" and not (
        _SETTING.fullmatch(name) or _DETACHMENT.fullmatch(name)
    )


def _detachments_under(selection: Node) -> list[str]:
    return [
        choice.name[:MAX_NAME]
        for choice in selection.selections
        if choice.name and "disposition" not in f"{choice.group} {choice.name}".casefold()
    ]


def _describe(selection: Node) -> str:
    words = selection.name or "A selection without a name"
    if total_cost(selection) > 0:
        words += f" ({price(selection)} points)"
    choices = [choice.name for choice in selection.selections if choice.name]
    return f"{words}: {', '.join(choices)}" if choices else words
