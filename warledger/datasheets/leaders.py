"""Which units each Leader can lead, from the dataset's `leader_attachments`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from warledger.datasheets.names import normalise, stem, without_loadout

Item = Mapping[str, Any]


@dataclass(frozen=True)
class Bodyguards:
    """The units that a Leader can lead."""

    # Datasheets, by their normalised names.
    names: frozenset[str] = frozenset()
    # A unit also qualifies if it has every keyword of one of these groups.
    keyword_groups: tuple[frozenset[str], ...] = ()

    def include(self, datasheet: str, keywords: Collection[str]) -> bool:
        by_keywords = any(group.issubset(keywords) for group in self.keyword_groups)
        return by_keywords or normalise(datasheet) in self.names


class Leaders:
    def __init__(self, dataset: Mapping[str, list[Item]]) -> None:
        units = _Units(dataset["units"])
        attachments = defaultdict(list)
        for attachment in dataset["leader_attachments"]:
            attachments[attachment["leader_id"]].append(attachment)

        self._by_datasheet: dict[tuple[str, frozenset[str]], Bodyguards] = {}
        for unit in dataset["units"]:
            key = _key(unit["name"], unit["faction_keywords"])
            if unit["id"] in attachments:
                own = units.own_attachments(unit, attachments[unit["id"]])
                self._by_datasheet[key] = units.bodyguards(own)
            elif not unit.get("attachment_role"):
                self._by_datasheet.setdefault(key, _NOBODY)

        self._by_enhancement = {
            normalise(item["name"]): Bodyguards(units.names(item["attachment_bodyguard_ids"]))
            for item in dataset["enhancements"]
            if item.get("attachment_bodyguard_ids")
        }

    def of_datasheet(self, name: str, faction_keywords: Iterable[str]) -> Bodyguards | None:
        """None if the dataset does not say whom it leads."""
        return self._by_datasheet.get(_key(name, faction_keywords))

    def of_enhancement(self, name: str) -> Bodyguards:
        """The units that an Enhancement lets its bearer lead as well."""
        return self._by_enhancement.get(normalise(name), _NOBODY)


_NOBODY = Bodyguards()


def _key(name: str, faction_keywords: Iterable[str]) -> tuple[str, frozenset[str]]:
    return name, _capitals(faction_keywords)


def _capitals(keywords: Iterable[str]) -> frozenset[str]:
    return frozenset(keyword.upper() for keyword in keywords)


class _Units:
    """The dataset's units, as its attachments refer to them."""

    def __init__(self, units: Iterable[Item]) -> None:
        self._names_by_id: dict[str, set[str]] = defaultdict(set)
        self._ids_by_faction: dict[str, set[str]] = defaultdict(set)
        # `Eradicator Squad` is the keyword of `Eradicator Squad with Heavy Bolters` too.
        self._ids_by_keyword: dict[str, set[str]] = defaultdict(set)
        for unit in units:
            self._names_by_id[unit["id"]].add(normalise(unit["name"]))
            self._ids_by_faction[unit["faction_id"]].add(unit["id"])
            self._ids_by_keyword[stem(without_loadout(unit["name"]))].add(unit["id"])

    def names(self, ids: Iterable[str]) -> frozenset[str]:
        return frozenset(name for unit_id in ids for name in self._names_by_id[unit_id])

    def own_attachments(self, leader: Item, attachments: list[Item]) -> list[Item]:
        """An attachment names no faction, and three have a `sorcerer`. Its bodyguards say whose."""
        own_ids = self._ids_by_faction[leader["faction_id"]]

        def own_share(attachment: Item) -> float:
            ids = attachment["eligible_bodyguard_ids"]
            return len(own_ids.intersection(ids)) / max(len(ids), 1)

        best = max(map(own_share, attachments))
        return [attachment for attachment in attachments if own_share(attachment) == best]

    def bodyguards(self, attachments: Iterable[Item]) -> Bodyguards:
        ids: set[str] = set()
        keyword_groups = []
        for attachment in attachments:
            ids.update(attachment["eligible_bodyguard_ids"])
            keywords = attachment.get("eligible_bodyguard_keywords", ())
            if keywords:
                keyword_groups.append(_capitals(keywords))
            # A keyword may be a datasheet's name, which the dataset leaves out of its keywords.
            for keyword in keywords:
                ids.update(self._ids_by_keyword.get(stem(keyword), ()))
        return Bodyguards(self.names(ids), tuple(keyword_groups))
