"""A unit's XP, honours and scars, which the builders keep as selections among its wargear.

New Recruit names the groups that a selection came from, such as
`Crusade::Battle Honours::Crusade Relics::Antiquity Relics`. BattleScribe does not, which leaves
its costs to go by: `Crusade Points` is its worth, and `Crusade: Battle Honours` marks an honour.
"""

import re
from dataclasses import replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from warledger.datasheets.names import normalise
from warledger.rosters.ranks import rank_in
from warledger.rosters.roster import MAX_AWARDS, MAX_NAME, Award, RosterError, ServiceRecord
from warledger.rosters.trees import figures
from warledger.rosters.trees.tree import Node


class Kind(Enum):
    """What a Crusade selection is, or what those under a heading are."""

    OTHER = auto()  # part of the service record, and none of the kinds below
    HONOUR = auto()  # of a kind that is not known yet
    TRAIT = auto()
    RELIC = auto()
    MODIFICATION = auto()
    ABILITY = auto()
    SCAR = auto()


_VAGUE_KINDS = (None, Kind.OTHER, Kind.HONOUR)

# How a normalised heading ends. Books put their own name first: `Pariah Nexus Battle Traits`.
_HEADINGS = {
    Kind.OTHER: re.compile(
        r"(?:^crusade(?:card|record|options|rules)?"
        r"|(?:battle|combat)tall(?:y|ies)"
        r"|crusaderelicupgrades)$"
    ),
    Kind.HONOUR: re.compile(r"battlehonou?rs?$"),
    Kind.TRAIT: re.compile(r"battletraits?$"),
    Kind.RELIC: re.compile(r"(?:crusade|artificer|antiquity|legendary)relics?$"),
    Kind.MODIFICATION: re.compile(r"weapon(?:modification|enhancement)s?$"),
    Kind.ABILITY: re.compile(r"(?:mightychampions?|crusadeabilit(?:y|ies))$"),
    Kind.SCAR: re.compile(r"battlescars?$"),
}
# Endings that say nothing outside a service record.
_INNER_HEADINGS = {Kind.TRAIT: "traits", Kind.RELIC: "relics", Kind.SCAR: "scars"}
_RELIC_TIER = re.compile(r"(?P<tier>artificer|antiquity|legendary) relic", re.IGNORECASE)
# The end of `Brutal (S+1)`.
_EFFECT = re.compile(r" ?\([^()]*\)$")
# Each normalised name, and its field in `ServiceRecord`.
_TALLIES = {
    "experiencepoints": "xp",
    "experience": "xp",
    "xp": "xp",
    "enemyunitsdestroyed": "kills",
    "unitsdestroyed": "kills",
    "battlesplayed": "battles_fought",
    "battlesfought": "battles_fought",
    "battlessurvived": "battles_survived",
}
_AWARD_KINDS: dict[Kind, Literal["trait", "relic", "ability", "scar"]] = {
    Kind.TRAIT: "trait",
    Kind.RELIC: "relic",
    Kind.ABILITY: "ability",
    Kind.SCAR: "scar",
}


class _Bearer(NamedTuple):
    """The selection that something was picked on."""

    node: Node
    weapon: str  # empty if it is the unit or a model


class ServiceRecordReader:
    """Collects one unit's service record, a selection at a time."""

    def __init__(self, unit: Node) -> None:
        self.unread: list[str] = []
        self._unit = unit
        self._parents = {child: node for node in unit.walk() for child in node.selections}
        self._selection_names = {node.name.casefold() for node in unit.descendants()}
        self._cost_names = {name for node in unit.walk() for name in node.costs}
        # New Recruit leaves out a cost of zero, so no cost means zero only where others are given.
        self._has_crusade_costs = any(name.startswith("crusade") for name in self._cost_names)

        self._taken: set[Node] = set()
        self._tallies: dict[str, int] = {}
        self._awards: list[Award] = []
        self._counters: list[tuple[str, int]] = []
        self._legendary_veterans = False
        self._weapon_of_relic: dict[str, str] = {}
        # A Weapon Modification is counted on the unit, and its results are picked on a weapon.
        self._modifications_counted = 0
        self._modification_results: dict[_Bearer, list[str]] = {}

    def take(self, node: Node, kind_above: Kind | None, weapon: str) -> Kind | None:
        """Keep a Crusade selection, and return the kind of those under it. None for any other.

        `weapon` names the weapon that the selection is under, if any.
        """
        kind = kind_above
        for group in node.group.split("::"):
            kind = _kind_of_heading(group, inside=kind) or kind
        kind_below = self._take(node, kind, weapon)
        if kind_below:
            self._taken.add(node)
        return kind_below

    def finish(self) -> ServiceRecord | None:
        """The service record, or None for a unit that has no Crusade selection, XP or rank."""
        unit = self._unit
        rank = rank_in(unit.name)
        if "xp" not in self._tallies:
            self._take_xp_from_costs(rank)
        if not (self._taken or self._tallies or rank):
            return None

        modifications = max(self._modifications_counted, len(self._modification_results))
        if len(self._awards) + modifications > MAX_AWARDS:
            raise RosterError(
                f"{unit.name} has more than the limit of {MAX_AWARDS} honours and scars."
            )
        states_a_total = not self._cost_names.isdisjoint(figures.CRUSADE_POINT_COSTS)
        total = sum(map(figures.crusade_points, unit.walk())) if states_a_total else None
        return ServiceRecord(
            **self._tallies,
            awards=(*map(self._with_its_weapon, self._awards), *self._modifications()),
            legendary_veterans=self._legendary_veterans,
            counters=tuple(self._counters),
            crusade_points=total,
        )

    def _take_xp_from_costs(self, rank: str) -> None:
        if xp := figures.total_cost(self._unit, "crusade: experience"):
            what = f"The experience of {self._unit.name}"
            self._tallies["xp"] = figures.checked(xp, what, figures.MAX_COUNT)
        elif rank and normalise(rank) != "battleready":
            self.unread.append(f"{rank}, without Experience Points")

    def _take(self, node: Node, kind: Kind | None, weapon: str) -> Kind | None:
        key = normalise(node.name)
        if tally := _TALLIES.get(key):
            self._tallies[tally] = self._tallies.get(tally, 0) + figures.count(node)
            return Kind.OTHER
        if key == "legendaryveterans":
            self._legendary_veterans = True
            return Kind.OTHER

        # `Artificer Weapon upgrade` marks the weapon that the unit's Artificer Weapon is.
        name = node.name.casefold()
        relic = name.removesuffix(" upgrade")
        if name.endswith(" upgrade") and relic in self._selection_names:
            self._weapon_of_relic[relic] = self._bearer(node, weapon).weapon
            return Kind.OTHER

        if heading := _kind_of_heading(node.name, inside=kind if node.selections else None):
            if heading is Kind.MODIFICATION and not node.selections:
                self._modifications_counted += figures.count(node)
            return heading
        return self._take_award_or_counter(node, kind, weapon)

    def _take_award_or_counter(self, node: Node, kind: Kind | None, weapon: str) -> Kind | None:
        name = node.name
        label, _, after_label = name.partition(": ")  # `Battle Scar: Fatigued`
        if after_label and (labelled_kind := _kind_of_heading(label, inside=kind)):
            kind = labelled_kind
            name = after_label
        elif _is_a_subheading(node) and kind not in (None, Kind.OTHER):
            return kind

        if kind in _VAGUE_KINDS:
            kind = _kind_by_profiles(node, kind)
        if kind in _VAGUE_KINDS:
            kind = self._kind_by_costs(node, kind)
        if kind is None:
            return None
        self._keep(node, name, kind, weapon)
        return Kind.OTHER

    def _kind_by_costs(self, node: Node, kind: Kind | None) -> Kind | None:
        points = figures.crusade_points(node)
        if node.costs.get("crusade: weapon modifications", 0) > 0:
            return Kind.MODIFICATION
        if points < 0:
            return Kind.SCAR
        if node.costs.get("crusade: battle honours", 0) > 0:
            is_titanic = "titanic" in map(str.casefold, self._unit.categories)
            points_of_a_trait = 2 if is_titanic else 1
            return Kind.RELIC if not node.group and points > points_of_a_trait else Kind.TRAIT
        if kind is Kind.HONOUR:
            # Among the honours are tallies and badges, which cost nothing.
            return Kind.TRAIT if points or not self._has_crusade_costs else Kind.OTHER
        return Kind.ABILITY if points else kind

    def _keep(self, node: Node, name: str, kind: Kind, weapon: str) -> None:
        if not normalise(name) or len(name) > MAX_NAME:
            self.unread.append(name or "a selection without a name")
        elif kind is Kind.MODIFICATION:
            results = self._modification_results.setdefault(self._bearer(node, weapon), [])
            results.append(_EFFECT.sub("", name))
        elif kind in _AWARD_KINDS:
            points = figures.crusade_points(node) if self._has_crusade_costs else None
            tier = _relic_tier(node) if kind is Kind.RELIC else ""
            self._awards.append(Award(_AWARD_KINDS[kind], name, points, tier=tier))
        else:
            self._counters.append((name, figures.count(node)))

    def _bearer(self, node: Node, weapon: str) -> _Bearer:
        parent = self._parents[node]
        while parent in self._taken:
            parent = self._parents[parent]
        if parent is self._unit or parent.type == "model":
            return _Bearer(parent, "")
        return _Bearer(parent, weapon or parent.name[:MAX_NAME])

    def _with_its_weapon(self, award: Award) -> Award:
        if award.kind != "relic":
            return award
        return replace(award, weapon=self._weapon_of_relic.get(award.name.casefold(), ""))

    def _modifications(self) -> list[Award]:
        awards = [
            Award("weapon-modification", " and ".join(results)[:MAX_NAME], weapon=bearer.weapon)
            for bearer, results in self._modification_results.items()
        ]
        not_picked = self._modifications_counted - len(awards)
        return awards + [Award("weapon-modification", "Weapon Modification")] * not_picked


def _kind_of_heading(text: str, inside: Kind | None) -> Kind | None:
    key = normalise(text)
    for kind, heading in _HEADINGS.items():
        if heading.search(key):
            return kind
    if inside:
        for kind, ending in _INNER_HEADINGS.items():
            if key.endswith(ending):
                return kind
    return None


def _kind_by_profiles(node: Node, kind: Kind | None) -> Kind | None:
    """A profile's type or a category may be a heading's name, such as `Battle Trait`."""
    for name in (*sorted(node.profile_types), *node.categories):
        named_kind = _kind_of_heading(name, inside=kind)
        if named_kind not in (None, Kind.OTHER):
            kind = named_kind
    return kind


def _is_a_subheading(node: Node) -> bool:
    return bool(node.selections) and not (node.profile_types or any(node.costs.values()))


def _relic_tier(node: Node) -> str:
    match = _RELIC_TIER.search(node.group)
    return match["tier"] if match else ""
