"""One selection of a force, with all that is under it, as a unit."""

import re
from collections import Counter
from collections.abc import Iterable

from warledger import datasheets
from warledger.core.stats import Edition
from warledger.datasheets import Enhancement
from warledger.datasheets.names import normalise
from warledger.rosters.ranks import without_rank
from warledger.rosters.roster import MAX_NAME, MAX_NOTES, RosterUnit, check_models
from warledger.rosters.trees.figures import price, signed_count, total_cost
from warledger.rosters.trees.models import is_weapon, models_of
from warledger.rosters.trees.service_records import Kind, ServiceRecordReader
from warledger.rosters.trees.stat_blocks import read_stat_block
from warledger.rosters.trees.tree import Node
from warledger.rosters.wargear import counts_of, implied_size, is_wargear

_ENHANCEMENT_HEADINGS = ("enhancement", "enhancements")
# `Enhancements::Awakened Dynasty` or `Necron Enhancements`, but not `Weapon Enhancements`.
_ENHANCEMENT_GROUP = re.compile(
    r"(?:^|::)Enhancement|(?<!Weapon) Enhancements(?:$|::)", re.IGNORECASE
)
# Both ends of `Enhancement: Symphonic Payload (Upgrade)`.
_ENHANCEMENT_TAGS = re.compile(r"^Enhancement: | \(Upgrade\)$", re.IGNORECASE)
# `2x Twin gauss flayer`.
_COUNTED = re.compile(r"(?P<number>[1-9][0-9]?)x (?P<name>.+)")
# Categories that only steer the builder.
_NOT_A_KEYWORD = re.compile(
    r"FACTION:.*|WARLORD|ALLIED UNITS|UNCATEGORI[SZ]ED|NO FORCE ORG SLOT|.* WEAPON"
)


def read_unit(
    node: Node, faction: str, edition: Edition, *, has_enhancements: bool
) -> tuple[RosterUnit, list[str]]:
    """The unit, and what it holds that was not understood."""
    name = without_rank(node.name)
    datasheet = datasheets.find(name, faction)
    model_counts = models_of(node, datasheet)
    models = list(model_counts)
    size = sum(model_counts.values())
    check_models(name, size)
    keywords = _keywords([node, *models], datasheet.keywords if datasheet else ())

    contents = _Contents(
        node,
        models,
        faction,
        has_enhancements=has_enhancements,
        is_character="CHARACTER" in keywords,
    )
    contents.sort(node)
    service = contents.service_record.finish()
    wargear = {item: count for item, count in contents.wargear.items() if count > 0}

    lists_no_models = models == [node] and node.type == "unit" and size == 1
    if lists_no_models and datasheet and datasheet.min_models > 1:
        size = implied_size(wargear, price(node), datasheet) or datasheet.min_models

    notes = _notes(node)
    unread = contents.unread + contents.service_record.unread
    for model in models:
        if model.number < 0:
            unread.append(f"a count of {signed_count(model)} for {model.name}")
    if len(notes) > MAX_NOTES:
        unread.append(f"notes past the limit of {MAX_NOTES:,} characters")

    weapons = tuple(item for item in wargear if item in contents.weapons)
    unit_and_models = list(dict.fromkeys([node, *models]))
    unit = RosterUnit(
        name=name,
        points=price(node),
        models=max(size, 1),
        warlord=contents.warlord,
        enhancement=contents.enhancement,
        enhancement_priced=contents.enhancement_priced,
        keywords=keywords,
        wargear=tuple(f"{count}x {item}" for item, count in wargear.items()),
        weapons=weapons,
        weapon_counts=counts_of(weapons, wargear, size),
        stat_block=read_stat_block(
            unit_and_models,
            contents.wargear_names,
            edition,
            has_awards=bool(service and service.awards),
        ),
        datasheet=datasheet,
        custom_name=node.custom_name[:MAX_NAME],
        notes=notes[:MAX_NOTES],
        service=service,
    )
    return unit, [f"{name}: {text}" for text in unread]


def annotation(node: Node) -> str:
    """What the player wrote on a selection, under its name. Empty if they wrote nothing."""
    if not (node.custom_name or node.notes):
        return ""
    name = f"{node.name} “{node.custom_name}”" if node.custom_name else node.name
    return f"{name}: {node.notes}" if node.notes else name


def _notes(unit: Node) -> str:
    overlong_name = unit.custom_name if len(unit.custom_name) > MAX_NAME else ""
    notes = [overlong_name, unit.notes, *map(annotation, unit.descendants())]
    return "\n".join(note for note in notes if note)


def _keywords(nodes: list[Node], on_the_datasheet: Iterable[str]) -> tuple[str, ...]:
    categories = [name.upper() for node in nodes for name in node.categories]
    keywords = [
        name for name in categories if len(name) <= MAX_NAME and not _NOT_A_KEYWORD.fullmatch(name)
    ]
    return tuple(dict.fromkeys([*keywords, *on_the_datasheet]))


class _Contents:
    """The selections under a unit, sorted by what they are."""

    def __init__(
        self,
        unit: Node,
        models: list[Node],
        faction: str,
        *,
        has_enhancements: bool,
        is_character: bool,
    ) -> None:
        self.warlord = "Warlord" in unit.categories
        self.enhancement: Enhancement | None = None
        self.enhancement_priced = True
        self.wargear: Counter[str] = Counter()
        self.wargear_names: dict[Node, str] = {}
        self.weapons: set[str] = set()
        self.service_record = ServiceRecordReader(unit)
        self.unread: list[str] = []
        self._models = set(models)
        self._faction = faction
        self._has_enhancements = has_enhancements
        self._is_character = is_character

    def sort(self, parent: Node, kind_above: Kind | None = None, weapon: str = "") -> None:
        """Sort all that is under `parent`, which may be under a Crusade heading or a weapon."""
        for node in parent.selections:
            if self._is_model(node):
                self.sort(node)
            elif not signed_count(node):
                self.sort(node, kind_above, weapon)
            elif self._has_enhancements and _is_marked_enhancement(node, parent):
                self._add_enhancement(node)
                self.sort(node, weapon=node.name if is_weapon(node) else weapon)
            elif kind := self.service_record.take(node, kind_above, weapon):
                self.sort(node, kind, weapon)
            else:
                own_weapon = self._add_other(node)
                self.sort(node, weapon=own_weapon or weapon)

    def _add_other(self, node: Node) -> str:
        """Keep a selection that is no model or honour, and return its name if it is a weapon."""
        key = normalise(node.name)
        if key in _ENHANCEMENT_HEADINGS:
            return ""
        if key == "warlord":
            self.warlord = True
        elif not 0 < len(node.name) <= MAX_NAME:
            self.unread.append(node.name or "a selection without a name")
        elif self._has_enhancements and self._is_unmarked_enhancement(node):
            self._add_enhancement(node)
        elif not self._is_wrapper(node):
            return self._add_wargear(node)
        return ""

    def _add_wargear(self, node: Node) -> str:
        name = node.name
        count = signed_count(node)
        if match := _COUNTED.fullmatch(name):
            name = match["name"]
            count *= int(match["number"])
        self.wargear[name] += count
        self.wargear_names[node] = name
        if not is_weapon(node):
            return ""
        self.weapons.add(name)
        return name

    def _add_enhancement(self, node: Node) -> None:
        name = _ENHANCEMENT_TAGS.sub("", node.name)
        if not name:
            self.unread.append(node.name)
            return
        if self.enhancement:
            self.unread.append(f"{node.name}, a second Enhancement")
            return
        published = datasheets.find_enhancement(name, self._faction) or Enhancement(name)
        points = price(node) if total_cost(node) else None
        self.enhancement_priced = bool(points)
        upgrade = published.upgrade or node.name.endswith("(Upgrade)")
        self.enhancement = Enhancement(name, points or published.points, upgrade=upgrade)

    def _is_model(self, node: Node) -> bool:
        return node in self._models or node.type == "model"

    def _is_wrapper(self, node: Node) -> bool:
        """Such as `Sword and pistol`, whose parts are listed under it."""
        holds_parts = any(self._is_model(child) or is_weapon(child) for child in node.selections)
        return holds_parts and not node.profile_types

    def _is_unmarked_enhancement(self, node: Node) -> bool:
        """In BattleScribe it is just a priced upgrade, and the dataset lacks many older ones."""
        is_priced = node.costs.get("pts", 0) > 0
        if not is_priced or self._is_wrapper(node):
            return False
        is_ordinary = is_wargear(node.name)
        if datasheets.find_enhancement(_ENHANCEMENT_TAGS.sub("", node.name), self._faction):
            return self._is_character or not is_ordinary
        return self._is_character and not (is_ordinary or node.group or is_weapon(node))


def _is_marked_enhancement(node: Node, parent: Node) -> bool:
    if normalise(node.name) in _ENHANCEMENT_HEADINGS or not 0 < len(node.name) <= MAX_NAME:
        return False
    return (
        node.costs.get("enhancements", 0) > 0
        or normalise(parent.name) in _ENHANCEMENT_HEADINGS
        or any(map(_ENHANCEMENT_GROUP.search, (node.group, *node.categories)))
    )
