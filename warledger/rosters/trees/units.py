"""One selection of a force, with all that is under it, as a unit."""

import re
from collections import Counter
from collections.abc import Iterable

from warledger import datasheets
from warledger.datasheets.catalogue import Enhancement, catalogue
from warledger.datasheets.names import normalise, stem
from warledger.rosters.roster import (
    MAX_MODELS,
    MAX_NAME,
    MAX_NOTES,
    RosterError,
    RosterUnit,
)
from warledger.rosters.trees.crusade import RANK, Kind, Record
from warledger.rosters.trees.figures import cost, price, signed_count
from warledger.rosters.trees.models import is_weapon, models_of
from warledger.rosters.trees.tree import Node
from warledger.rosters.wargear import implied_size

_ENHANCEMENT_HEADINGS = ("enhancement", "enhancements")
_ENHANCEMENT_GROUP = re.compile(r"(^|::)Enhancement|(?<!Weapon) Enhancements($|::)", re.IGNORECASE)
_ENHANCEMENT_TAGS = re.compile(r"^Enhancement: | \(Upgrade\)$", re.IGNORECASE)
_COUNTED = re.compile(r"([1-9][0-9]?)x (.+)")
# Categories that only steer the builder.
_NO_KEYWORD = re.compile(
    r"FACTION:.*|WARLORD|ALLIED UNITS|UNCATEGORI[SZ]ED|NO FORCE ORG SLOT|.* WEAPON"
)


def unit_name(node: Node) -> str:
    return RANK.sub("", node.name).strip()


def read_unit(node: Node, faction: str, *, has_enhancements: bool) -> tuple[RosterUnit, list[str]]:
    """The unit, and what it holds that was not understood."""
    name = unit_name(node)
    datasheet = datasheets.find(name, faction)
    counts = models_of(node, datasheet)
    models = list(counts)
    size = sum(counts.values())
    if size > MAX_MODELS:
        raise RosterError(f"{name} has more than the limit of {MAX_MODELS} models.")
    keywords = _keywords([node, *models], datasheet.keywords if datasheet else ())

    contents = _Contents(node, models, faction, has_enhancements, "CHARACTER" in keywords)
    service = contents.record.service()
    unread = contents.unread + contents.record.unread
    unread += [
        f"a count of {signed_count(model)} for {model.name}" for model in models if model.number < 0
    ]
    wargear = +contents.wargear
    lists_no_models = models == [node] and node.type == "unit" and size == 1
    if lists_no_models and datasheet and datasheet.min_models > 1:
        size = implied_size(wargear, price(node), datasheet) or datasheet.min_models
    notes = _notes(node)
    if len(notes) > MAX_NOTES:
        unread.append(f"notes past the limit of {MAX_NOTES:,} characters")

    unit = RosterUnit(
        name=name,
        points=price(node),
        models=max(size, 1),
        warlord=contents.warlord,
        enhancement=contents.enhancement,
        enhancement_priced=contents.enhancement_priced,
        keywords=keywords,
        wargear=tuple(f"{number}x {item}" for item, number in wargear.items()),
        weapons=tuple(item for item in wargear if item in contents.weapons),
        datasheet=datasheet,
        custom_name=node.custom_name[:MAX_NAME],
        notes=notes[:MAX_NOTES],
        service=service,
    )
    return unit, [f"{name}: {text}" for text in unread]


def annotation(node: Node) -> str:
    """What the player wrote on a selection, under its name."""
    named = f"{node.name} “{node.custom_name}”" if node.custom_name else node.name
    return f"{named}: {node.notes}" if node.notes else named if node.custom_name else ""


class _Contents:
    """The selections under a unit, sorted by what they are."""

    def __init__(
        self, unit: Node, models: list[Node], faction: str, has_enhancements: bool, character: bool
    ) -> None:
        self.warlord = "Warlord" in unit.categories
        self.enhancement: Enhancement | None = None
        self.enhancement_priced = True
        self.wargear: Counter[str] = Counter()
        self.weapons: set[str] = set()
        self.record = Record(unit)
        self.unread: list[str] = []
        self._models = set(models)
        self._faction = faction
        self._has_enhancements = has_enhancements
        self._character = character
        self._sort(unit, None, "")

    def _sort(self, parent: Node, inside: Kind | None, weapon: str) -> None:
        for node in parent.selections:
            if node in self._models or node.type == "model":
                self._sort(node, None, "")
            elif not signed_count(node):
                self._sort(node, inside, weapon)
            elif self._has_enhancements and _is_marked_enhancement(node, parent):
                self._enhance(node)
                self._sort(node, None, node.name if is_weapon(node) else weapon)
            elif kind := self.record.take(node, inside, weapon):
                self._sort(node, kind, weapon)
            else:
                self._sort(node, None, self._take(node) or weapon)

    def _take(self, node: Node) -> str:
        """Keep a selection, and give its name if it is a weapon."""
        key = normalise(node.name)
        if key == "warlord":
            self.warlord = True
        elif key in _ENHANCEMENT_HEADINGS:
            pass
        elif not 0 < len(node.name) <= MAX_NAME:
            self.unread.append(node.name or "a selection without a name")
        elif self._has_enhancements and self._is_unmarked_enhancement(node):
            self._enhance(node)
        elif not self._is_wrapper(node):
            match = _COUNTED.fullmatch(node.name)
            each, name = (int(match[1]), match[2]) if match else (1, node.name)
            self.wargear[name] += each * signed_count(node)
            if is_weapon(node):
                self.weapons.add(name)
                return name
        return ""

    def _is_wrapper(self, node: Node) -> bool:
        """Such as `Sword and pistol`, whose parts are listed under it."""
        return not node.profile_types and any(
            child.type == "model" or child in self._models or is_weapon(child)
            for child in node.selections
        )

    def _is_unmarked_enhancement(self, node: Node) -> bool:
        """In BattleScribe it is just a priced upgrade, and the dataset lacks many older ones."""
        if not node.costs.get("pts", 0) > 0 or self._is_wrapper(node):
            return False
        ordinary = stem(node.name) in catalogue().wargear_stems
        if datasheets.find_enhancement(_ENHANCEMENT_TAGS.sub("", node.name), self._faction):
            return self._character or not ordinary
        return self._character and not (ordinary or node.group or is_weapon(node))

    def _enhance(self, node: Node) -> None:
        name = _ENHANCEMENT_TAGS.sub("", node.name)
        if self.enhancement or not name:
            self.unread.append(f"{node.name}, a second Enhancement" if name else node.name)
            return
        known = datasheets.find_enhancement(name, self._faction) or Enhancement(name)
        points = price(node) if cost(node, "pts") else None
        self.enhancement_priced = bool(points)
        upgrade = known.upgrade or node.name.endswith("(Upgrade)")
        self.enhancement = Enhancement(name, points or known.points, upgrade=upgrade)


def _is_marked_enhancement(node: Node, parent: Node) -> bool:
    if normalise(node.name) in _ENHANCEMENT_HEADINGS or not 0 < len(node.name) <= MAX_NAME:
        return False
    return (
        node.costs.get("enhancements", 0) > 0
        or normalise(parent.name) in _ENHANCEMENT_HEADINGS
        or any(map(_ENHANCEMENT_GROUP.search, (node.group, *node.categories)))
    )


def _keywords(nodes: list[Node], known: Iterable[str]) -> tuple[str, ...]:
    listed = (name.upper() for node in nodes for name in node.categories)
    kept = (word for word in listed if len(word) <= MAX_NAME and not _NO_KEYWORD.fullmatch(word))
    return tuple(dict.fromkeys([*kept, *known]))


def _notes(unit: Node) -> str:
    too_long_a_name = unit.custom_name if len(unit.custom_name) > MAX_NAME else ""
    parts = (annotation(node) for node in unit.walk() if node is not unit)
    return "\n".join(filter(None, [too_long_a_name, unit.notes, *parts]))
