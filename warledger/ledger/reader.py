"""Reading a ledger: from its entries to the state of the campaign.

Every total is a function of the story alone, so the same entries always give the same state.

1. Take the latest version of each fact.
2. Leave out the void ones, and sort the rest by place. That is the story.
3. The game folds the story into a state, and projects the state onto the rows that pages read.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar
from uuid import UUID

from django.db.models import Max

from warledger.core.facts import Fact, Refused
from warledger.ledger.game_facts import GameFacts, Rows, State, Subjects
from warledger.ledger.versions import Version, in_story_order, latest_versions, waivers_of
from warledger.models import Campaign, Entry

F = TypeVar("F", bound=Fact)


@dataclass
class Ledger(Generic[State, Rows]):
    """A campaign's entries about some subjects (or all of them), for reading."""

    game: GameFacts[State, Rows]
    campaign: Campaign
    subjects: Subjects = None

    @cached_property
    def versions(self) -> dict[UUID, Version]:
        entries = Entry.objects.filter(campaign=self.campaign)
        if self.subjects is not None:
            entries = entries.filter(self.game.entries_about(self.subjects))
        return latest_versions(entries, self.game.read)

    @cached_property
    def state(self) -> State:
        return self._fold(self.versions)

    def include(self, more: Collection[UUID]) -> None:
        """Read more subjects, which a write has turned out to bear on."""
        if self.subjects is None or set(more) <= set(self.subjects):
            return
        self.subjects = {*self.subjects, *more}
        vars(self).pop("versions", None)
        vars(self).pop("state", None)

    def state_before_place(self, place: float) -> State:
        earlier = {
            fact_id: version
            for fact_id, version in self.versions.items()
            if version.place < place or version.fact.reaches_back
        }
        return self._fold(earlier)

    def state_before_fact(self, fact_id: UUID) -> State:
        ordered = in_story_order(self.versions)
        position = [version.fact.id for version in ordered].index(fact_id)
        earlier = ordered[:position]
        earlier += [version for version in ordered[position + 1 :] if version.fact.reaches_back]
        return self._fold({version.fact.id: version for version in earlier})

    def facts_of(self, kind: type[F]) -> list[F]:
        """The facts of a kind that count, in story order."""
        return [fact for fact in story_of(self.versions) if isinstance(fact, kind)]

    def version_of(self, fact_id: UUID, *kinds: type[Fact]) -> Version:
        version = self.versions.get(fact_id)
        if version is None or not isinstance(version.fact, kinds or Fact):
            raise Refused.outright("unknown-fact", "There is no such record of that kind here.")
        return version

    def place_before(self, fact_id: UUID) -> float:
        """A place just ahead of a fact, which can be any subject's."""
        entries = self.campaign.entries
        entry = entries.filter(fact=fact_id).last()
        if entry is None:
            raise Refused.outright("unknown-fact", "There is no such record to go before.")
        previous = entries.filter(place__lt=entry.place).aggregate(last=Max("place"))["last"]
        return (float(previous or 0) + entry.place) / 2

    def project(self) -> Rows:
        waivers = waivers_of(self.versions)
        return self.game.project(self.campaign, self.state, self.subjects, waivers)

    def _fold(self, versions: Mapping[UUID, Version]) -> State:
        return self.game.fold(self.campaign, story_of(versions), self.subjects)


def story_of(versions: Mapping[UUID, Version]) -> list[Fact]:
    return [version.fact for version in in_story_order(versions) if not version.void]
