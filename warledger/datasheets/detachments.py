"""Each faction's Enhancements by detachment, and which units may take them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from warledger.datasheets.faction_names import CODEX_NAMES
from warledger.datasheets.names import normalise

Item = Mapping[str, Any]


@dataclass(frozen=True)
class DetachmentEnhancement:
    id: str
    name: str
    detachment: str
    points: int
    upgrade: bool  # may go on a unit that is not a CHARACTER
    # Its bearer has every keyword of one of these groups, and none that is excluded. Normalised.
    keyword_groups: tuple[frozenset[str], ...]
    excluded_keywords: frozenset[str]

    def suits(self, keywords: Collection[str]) -> bool:
        return (
            (self.upgrade or "character" in keywords)
            and any(group.issubset(keywords) for group in self.keyword_groups)
            and self.excluded_keywords.isdisjoint(keywords)
        )


class Detachments:
    def __init__(self, dataset: Mapping[str, list[Item]]) -> None:
        faction_names = {
            item["id"]: CODEX_NAMES.get(item["name"]) or item["name"]
            for item in dataset["factions"]
        }
        self._army_keywords = {
            faction_names[item["id"]]: _normalised(item["keywords"]) for item in dataset["factions"]
        }

        detachment_names = {item["id"]: item["name"] for item in dataset["detachments"]}
        enhancements = {
            item["id"]: _enhancement(item, detachment_names.get(item["detachment_id"], ""))
            for item in dataset["enhancements"]
        }
        self._by_faction: dict[str, list[DetachmentEnhancement]] = defaultdict(list)
        for item in sorted(dataset["detachments"], key=lambda item: item["name"]):
            if item.get("game_modes") != ["combat-patrol"]:
                own = [enhancements[id_] for id_ in item["enhancement_ids"] if id_ in enhancements]
                self._by_faction[faction_names[item["faction_id"]]] += own

        self._grants: dict[str, list[_Grant]] = defaultdict(list)
        for unit in dataset["units"]:
            for grant in unit.get("conditional_keywords", ()):
                self._grants[normalise(unit["name"])].append(_grant(grant, detachment_names))

    def enhancements_for(
        self, faction: str, datasheet: str, keywords: Iterable[str], faction_keywords: Iterable[str]
    ) -> list[DetachmentEnhancement]:
        """Those that a unit may take, in the order of their detachments' names."""
        army_keywords = self._army_keywords.get(faction, frozenset())
        own_faction = _normalised(faction_keywords)
        own = own_faction | _normalised([datasheet, *keywords])
        # A Captain has his army's chapter as a keyword. An ally does not.
        if own_faction <= army_keywords:
            own |= army_keywords
        grants = self._grants.get(normalise(datasheet), [])

        def keywords_in(detachment: str) -> frozenset[str]:
            granted = [grant for grant in grants if grant.applies(detachment, army_keywords)]
            return own | {grant.keyword for grant in granted}

        return [
            enhancement
            for enhancement in self._by_faction.get(faction, [])
            if enhancement.suits(keywords_in(enhancement.detachment))
        ]


@dataclass(frozen=True)
class _Grant:
    """A keyword that a unit has only in one detachment or one army, such as DEATHWING."""

    keyword: str
    detachment: str
    army_keyword: str

    def applies(self, detachment: str, army_keywords: Collection[str]) -> bool:
        in_the_army = not self.army_keyword or self.army_keyword in army_keywords
        return in_the_army and self.detachment in ("", detachment)


def _grant(item: Item, detachment_names: Mapping[str, str]) -> _Grant:
    detachment_id = item.get("required_detachment_id", "")
    return _Grant(
        keyword=normalise(item["keyword"]),
        detachment=detachment_names.get(detachment_id, detachment_id),
        army_keyword=normalise(item.get("required_faction_keyword", "")),
    )


def _enhancement(item: Item, detachment: str) -> DetachmentEnhancement:
    groups = item.get("keyword_restriction_groups") or [item.get("keyword_restrictions") or []]
    return DetachmentEnhancement(
        id=item["id"],
        name=item["name"].removesuffix(" (Upgrade)"),
        detachment=detachment,
        points=item["cost"],
        upgrade=bool(item.get("upgrade_tag")),
        keyword_groups=tuple(map(_normalised, groups)),
        excluded_keywords=_normalised(item.get("exclusion_keywords") or []),
    )


def _normalised(keywords: Iterable[str]) -> frozenset[str]:
    return frozenset(map(normalise, keywords))
