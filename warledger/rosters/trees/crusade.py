"""Crusade records, which the builders keep as selections among a unit's wargear."""

import re
from collections import defaultdict
from enum import Enum, auto

from warledger.rosters.names import fold
from warledger.rosters.roster import MAX_NAME, Service, Standing
from warledger.rosters.trees.figures import MAX_COUNT, cost, count, whole
from warledger.rosters.trees.tree import Node

RANK = re.compile(
    r" ?[(\[](Battle.?ready|Blooded|Battle.?hardened|Heroic|Legendary)[)\]]", re.IGNORECASE
)


class Kind(Enum):
    RECORD = auto()
    HONOUR = auto()
    TRAIT = auto()
    RELIC = auto()
    MODIFICATION = auto()
    SCAR = auto()


# Books put their own name first, as in `Pariah Nexus Battle Traits`.
_HEADING = re.compile(
    r"(?P<RECORD>^crusade(card|record|options|rules)?|(battle|combat)tall(y|ies))$"
    r"|(?P<HONOUR>battlehonou?rs?)$"
    r"|(?P<TRAIT>battletraits?)$"
    r"|(?P<RELIC>(crusade|artificer|antiquity|legendary)relics?)$"
    r"|(?P<MODIFICATION>weapon(modification|enhancement)s?)$"
    r"|(?P<SCAR>battlescars?)$"
)
_INNER_HEADINGS = {"traits": Kind.TRAIT, "relics": Kind.RELIC, "scars": Kind.SCAR}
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
_TOTALS = {
    "supplylimit": "supply_limit",
    "requisitionpoints": "requisition_points",
    "battletally": "battle_tally",
    "battlesplayed": "battle_tally",
    "victories": "wins",
    "battleswon": "wins",
    "wins": "wins",
}


class Record:
    """Collects one unit's record, a selection at a time."""

    def __init__(self, unit: Node) -> None:
        self.unread: list[str] = []
        self._unit = unit
        self._titanic = "titanic" in map(str.casefold, unit.categories)
        self._tallies: dict[str, int] = {}
        self._named: defaultdict[Kind, list[str]] = defaultdict(list)
        self._modified: defaultdict[str, list[str]] = defaultdict(list)
        self._seen = False

    def take(self, node: Node, inside: Kind | None, weapon: str) -> Kind | None:
        """Keep a Crusade selection, and say what those under it are. None for any other."""
        kind = inside
        for label in node.group.split("::") if node.group else ():
            kind = _heading(label, kind) or kind
        if tally := _TALLIES.get(fold(node.name)):
            self._tallies[tally] = self._tallies.get(tally, 0) + count(node)
            kind = Kind.RECORD
        elif heading := _heading(node.name, kind):
            kind = heading
        else:
            label, _, rest = node.name.partition(": ")
            labelled = _heading(label, kind) if rest else None
            kind = labelled or kind
            if kind in (None, Kind.RECORD, Kind.HONOUR):
                kind = self._by_marks(node, kind)
            if kind is None:
                return None
            is_subheading = node.selections and not (node.profile_types or any(node.costs.values()))
            if labelled or not is_subheading:
                self._keep(rest if labelled else node.name, kind, weapon, node)
        self._seen = True
        return kind

    def service(self) -> Service | None:
        rank = RANK.search(self._unit.name)
        if "xp" not in self._tallies and (xp := cost(self._unit, "crusade: experience")):
            self._tallies["xp"] = whole(xp, f"The experience of {self._unit.name}", MAX_COUNT)
        if rank and "xp" not in self._tallies and fold(rank[1]) != "battleready":
            self.unread.append(f"{rank[1]}, without Experience Points")
        if not (self._seen or self._tallies or rank):
            return None
        return Service(
            **self._tallies,
            traits=tuple(self._named[Kind.TRAIT]),
            relics=tuple(self._named[Kind.RELIC]),
            modifications=tuple((weapon, tuple(names)) for weapon, names in self._modified.items()),
            scars=tuple(self._named[Kind.SCAR]),
        )

    def _by_marks(self, node: Node, kind: Kind | None) -> Kind | None:
        """BattleScribe writes no group names, which leaves profiles and costs to go by."""
        for label in (*sorted(node.profile_types), *node.categories):
            if (marked := _heading(label, kind)) and marked is not Kind.RECORD:
                kind = marked
        if kind not in (None, Kind.RECORD, Kind.HONOUR):
            return kind
        worth = node.costs.get("crusade points", 0)
        if fold(node.name) == "legendaryveterans":
            return Kind.RECORD
        if node.costs.get("crusade: weapon modifications", 0) > 0:
            return Kind.MODIFICATION
        if worth < 0:
            return Kind.SCAR
        if kind is Kind.HONOUR or worth > 0 or node.costs.get("crusade: battle honours", 0) > 0:
            return Kind.RELIC if worth > (2 if self._titanic else 1) else Kind.TRAIT
        return kind

    def _keep(self, name: str, kind: Kind, weapon: str, node: Node) -> None:
        if kind is Kind.RECORD or not 0 < len(name) <= MAX_NAME:
            self.unread.append(counted(node))
        elif kind is not Kind.MODIFICATION:
            self._named[kind].append(name)
        elif weapon:
            self._modified[weapon].append(name)
        else:
            self.unread.append(f"{name}, a modification that names no weapon")


def is_standing(row: Node) -> bool:
    name = fold(row.name)
    return name == "orderofbattle" or name in _TOTALS


def read_standing(rows: list[Node]) -> tuple[Standing | None, list[str]]:
    """The force's totals, and what else its Order of Battle holds."""
    totals: dict[str, int] = {}
    unread = []
    for node in (node for row in rows for node in row.walk()):
        name = fold(node.name)
        total = _TOTALS.get(name)
        if total and totals.setdefault(total, count(node)) == count(node):
            continue
        if not node.selections and name != "orderofbattle":
            unread.append(f"Order of Battle: {counted(node)}")
    return Standing(**totals) if rows else None, unread


def counted(node: Node) -> str:
    return node.name if count(node) == 1 else f"{count(node)}x {node.name}"


def _heading(label: str, inside: Kind | None) -> Kind | None:
    key = fold(label)
    if (match := _HEADING.search(key)) and match.lastgroup:
        return Kind[match.lastgroup]
    return _INNER_HEADINGS.get(key) if inside else None
