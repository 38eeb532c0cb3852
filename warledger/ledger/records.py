from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import Http404

from warledger.core.facts import Fact
from warledger.ledger.flags import Flag
from warledger.ledger.games import Game, game_of
from warledger.ledger.versions import Version
from warledger.models import Campaign, Entry


@dataclass(frozen=True)
class Record:
    """A fact with those that belong to it, such as a battle with its halves, in every version."""

    campaign: Campaign
    fact: Fact
    entries: list[Entry]

    @classmethod
    def of(cls, campaign: Campaign, fact_id: UUID) -> "Record":
        latest = campaign.entries.filter(fact=fact_id).last()
        if latest is None:
            raise Http404
        game = game_of(campaign)
        fact = game.read(latest.payload, latest.format)
        entries = campaign.entries.filter(fact__in={fact_id, *game.corrections.record_of(fact)})
        return cls(campaign, fact, list(entries.select_related("seat")))

    @property
    def game(self) -> Game[Any, Any]:
        return game_of(self.campaign)

    @property
    def title(self) -> str:
        (lines,) = self.game.corrections.describe(self.campaign, [self.fact])
        return lines[0].rstrip(".")

    @property
    def void(self) -> bool:
        own = [entry for entry in self.entries if entry.fact == self.fact.id]
        return own[-1].void

    @property
    def actions(self) -> list[list[Entry]]:
        return [list(entries) for _, entries in groupby(self.entries, lambda entry: entry.action)]

    @property
    def flags(self) -> list[Flag]:
        facts = {entry.fact for entry in self.entries}
        return [flag for flag in self.game.corrections.flags(self.campaign) if flag.fact in facts]

    def as_of(self, action: int) -> list[Version]:
        """The versions that would put the record back as it stood after an action.

        A part that was added later is voided if a correction added it, which also changed other
        parts. It stays if it came alone, as when an opponent reported their half.
        """
        until_then = [entry for entry in self.entries if entry.action <= action]
        if not until_then:
            return []
        versions = latest_among(self.campaign, until_then)
        seen = {entry.fact for entry in until_then}
        for entries in self.actions:
            added = [entry for entry in entries if entry.fact not in seen]
            is_a_correction = len(added) < len(entries)
            if is_a_correction:
                for version in latest_among(self.campaign, added):
                    versions.append(replace(version, void=True))
            seen.update(entry.fact for entry in entries)
        return versions


def latest_among(campaign: Campaign, entries: Iterable[Entry]) -> list[Version]:
    """The last version that these entries hold of each fact."""
    latest = {entry.fact: entry for entry in entries}
    return [Version.of(entry, game_of(campaign).read) for entry in latest.values()]
