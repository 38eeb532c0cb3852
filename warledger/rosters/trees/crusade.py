"""Crusade records, which the builders keep as selections among a unit's wargear.

New Recruit names the groups that a selection came from, such as
`Crusade::Battle Honours::Crusade Relics::Antiquity Relics`. BattleScribe does not, which leaves
its costs to go by: `Crusade Points` is its worth, and `Crusade: Battle Honours` marks an honour.
"""

import re
from dataclasses import replace
from enum import Enum, auto
from typing import Literal

from warledger.datasheets.names import normalise
from warledger.rosters.roster import MAX_AWARDS, MAX_NAME, Award, RosterError, ServiceRecord
from warledger.rosters.trees.figures import MAX_COUNT, cost, count, whole
from warledger.rosters.trees.tree import Node

RANK = re.compile(
    r" ?[(\[](Battle.?ready|Blooded|Battle.?hardened|Heroic|Legendary)[)\]]", re.IGNORECASE
)
MAX_WORTH = 999


class Kind(Enum):
    RECORD = auto()  # part of the record, and none of the kinds below
    HONOUR = auto()  # of a kind that is not known yet
    TRAIT = auto()
    RELIC = auto()
    MODIFICATION = auto()
    ABILITY = auto()
    SCAR = auto()


# Books put their own name first, as in `Pariah Nexus Battle Traits`.
_HEADING = re.compile(
    r"(?P<RECORD>^crusade(card|record|options|rules)?|(battle|combat)tall(y|ies)"
    r"|crusaderelicupgrades)$"
    r"|(?P<HONOUR>battlehonou?rs?)$"
    r"|(?P<TRAIT>battletraits?)$"
    r"|(?P<RELIC>(crusade|artificer|antiquity|legendary)relics?)$"
    r"|(?P<MODIFICATION>weapon(modification|enhancement)s?)$"
    r"|(?P<ABILITY>mightychampions?|crusadeabilit(y|ies))$"
    r"|(?P<SCAR>battlescars?)$"
)
# Headings that say nothing outside a record.
_INNER_HEADING = re.compile(r"(?P<TRAIT>traits)$|(?P<RELIC>relics)$|(?P<SCAR>scars)$")
_TIER = re.compile(r"(artificer|antiquity|legendary) relic", re.IGNORECASE)
# As in `Brutal (S+1)`.
_EFFECT = re.compile(r" ?\([^()]*\)$")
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
_WORTH = ("crusade points", "crusade: crusade points")
_AWARDS: dict[Kind, Literal["trait", "relic", "ability", "scar"]] = {
    Kind.TRAIT: "trait",
    Kind.RELIC: "relic",
    Kind.ABILITY: "ability",
    Kind.SCAR: "scar",
}


class Record:
    """Collects one unit's record, a selection at a time."""

    def __init__(self, unit: Node) -> None:
        self.unread: list[str] = []
        self._unit = unit
        self._parents = {child: node for node in unit.walk() for child in node.selections}
        self._names = {node.name.casefold() for node in self._parents}
        self._costs = {name for node in unit.walk() for name in node.costs}
        # New Recruit leaves out a cost of zero, so no cost means zero only where others are given.
        self._has_costs = any(name.startswith("crusade") for name in self._costs)
        self._taken: set[Node] = set()
        self._tallies: dict[str, int] = {}
        self._awards: list[Award] = []
        self._counters: list[tuple[str, int]] = []
        self._legendary_veterans = False
        # The honour is counted on the unit, and its results are picked on each weapon.
        self._modifications_counted = 0
        self._modified: dict[tuple[Node, str], list[str]] = {}
        self._weapon_of_relic: dict[str, str] = {}

    def take(self, node: Node, inside: Kind | None, weapon: str) -> Kind | None:
        """Keep a Crusade selection, and say what those under it are. None for any other."""
        kind = inside
        for label in node.group.split("::"):
            kind = _heading(label, kind) or kind
        if kind := self._take(node, kind, weapon):
            self._taken.add(node)
        return kind

    def service(self) -> ServiceRecord | None:
        name = self._unit.name
        rank = RANK.search(name)
        if "xp" not in self._tallies and (xp := cost(self._unit, "crusade: experience")):
            self._tallies["xp"] = whole(xp, f"The experience of {name}", MAX_COUNT)
        if rank and "xp" not in self._tallies and normalise(rank[1]) != "battleready":
            self.unread.append(f"{rank[1]}, without Experience Points")
        if not (self._taken or self._tallies or rank):
            return None
        modifications = max(self._modifications_counted, len(self._modified))
        if len(self._awards) + modifications > MAX_AWARDS:
            raise RosterError(f"{name} has more than the limit of {MAX_AWARDS} honours and scars.")
        states_total = not self._costs.isdisjoint(_WORTH)
        return ServiceRecord(
            **self._tallies,
            awards=(*map(self._with_weapon, self._awards), *self._modifications()),
            legendary_veterans=self._legendary_veterans,
            counters=tuple(self._counters),
            crusade_points=sum(map(_worth, self._unit.walk())) if states_total else None,
        )

    def _take(self, node: Node, kind: Kind | None, weapon: str) -> Kind | None:
        key = normalise(node.name)
        upgraded = node.name.casefold().removesuffix(" upgrade")
        if tally := _TALLIES.get(key):
            self._tallies[tally] = self._tallies.get(tally, 0) + count(node)
        elif key == "legendaryveterans":
            self._legendary_veterans = True
        elif upgraded != node.name.casefold() and upgraded in self._names:
            # `Artificer Weapon upgrade` marks the weapon that the unit's Artificer Weapon is.
            self._weapon_of_relic[upgraded] = self._bearer(node, weapon)[1]
        elif heading := _heading(node.name, kind if node.selections else None):
            if heading is Kind.MODIFICATION and not node.selections:
                self._modifications_counted += count(node)
            return heading
        else:
            return self._take_entry(node, kind, weapon)
        return Kind.RECORD

    def _take_entry(self, node: Node, kind: Kind | None, weapon: str) -> Kind | None:
        label, _, name = node.name.partition(": ")
        labelled = _heading(label, kind) if name else None
        is_subheading = node.selections and not (node.profile_types or any(node.costs.values()))
        if labelled:
            kind = labelled
        elif is_subheading and kind not in (None, Kind.RECORD):
            return kind
        else:
            name = node.name
        if kind := self._by_marks(node, kind):
            self._keep(node, name, kind, weapon)
            return Kind.RECORD
        return None

    def _by_marks(self, node: Node, kind: Kind | None) -> Kind | None:
        """What a selection is, from its profiles and costs where its groups do not say."""
        if kind not in (None, Kind.RECORD, Kind.HONOUR):
            return kind
        for label in (*sorted(node.profile_types), *node.categories):
            if (marked := _heading(label, kind)) and marked is not Kind.RECORD:
                kind = marked
        if kind not in (None, Kind.RECORD, Kind.HONOUR):
            return kind
        worth = _worth(node)
        if node.costs.get("crusade: weapon modifications", 0) > 0:
            return Kind.MODIFICATION
        if worth < 0:
            return Kind.SCAR
        if node.costs.get("crusade: battle honours", 0) > 0:
            return Kind.RELIC if not node.group and worth > self._trait_worth() else Kind.TRAIT
        if kind is Kind.HONOUR:
            # Among the honours are tallies and badges, which cost nothing.
            return Kind.TRAIT if worth or not self._has_costs else Kind.RECORD
        return Kind.ABILITY if worth else kind

    def _trait_worth(self) -> int:
        return 2 if "titanic" in map(str.casefold, self._unit.categories) else 1

    def _keep(self, node: Node, name: str, kind: Kind, weapon: str) -> None:
        if not normalise(name) or len(name) > MAX_NAME:
            self.unread.append(name or "a selection without a name")
        elif kind is Kind.MODIFICATION:
            results = self._modified.setdefault(self._bearer(node, weapon), [])
            results.append(_EFFECT.sub("", name))
        elif kind in _AWARDS:
            tier = _TIER.search(node.group) if kind is Kind.RELIC else None
            worth = _worth(node) if self._has_costs else None
            self._awards.append(Award(_AWARDS[kind], name, worth, tier=tier[1] if tier else ""))
        else:
            self._counters.append((name, count(node)))

    def _bearer(self, node: Node, weapon: str) -> tuple[Node, str]:
        """The selection that this one was picked on, and its name if it is a weapon."""
        bearer = self._parents[node]
        while bearer in self._taken:
            bearer = self._parents[bearer]
        if bearer is self._unit or bearer.type == "model":
            return bearer, ""
        return bearer, weapon or bearer.name[:MAX_NAME]

    def _with_weapon(self, award: Award) -> Award:
        if award.kind != "relic":
            return award
        return replace(award, weapon=self._weapon_of_relic.get(award.name.casefold(), ""))

    def _modifications(self) -> list[Award]:
        awards = [
            Award("weapon-modification", " and ".join(results)[:MAX_NAME], weapon=weapon)
            for (_, weapon), results in self._modified.items()
        ]
        not_picked = self._modifications_counted - len(awards)
        return awards + [Award("weapon-modification", "Weapon Modification")] * not_picked


def _worth(node: Node) -> int:
    worth = sum(node.costs.get(name, 0) for name in _WORTH)
    if not abs(worth) <= MAX_WORTH:  # NaN fails every comparison
        raise RosterError(
            f"The Crusade points of {node.name or 'a selection'} are not a number "
            f"from -{MAX_WORTH} to {MAX_WORTH}."
        )
    return round(worth)


def _heading(label: str, inside: Kind | None) -> Kind | None:
    key = normalise(label)
    match = _HEADING.search(key) or (_INNER_HEADING.search(key) if inside else None)
    return Kind[match.lastgroup] if match and match.lastgroup else None
