"""The one write path: lock the campaign, fold, check, append, then update the rows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from warledger.campaigns.access import Actor, Role
from warledger.campaigns.games import Game, Rows, State, Subjects, Waivers
from warledger.campaigns.models import Campaign, Entry
from warledger.campaigns.projection import Change
from warledger.facts import Fact, Problem, Refused, Severity

Row = TypeVar("Row", covariant=True)
Part = TypeVar("Part")


@dataclass(frozen=True)
class Terms:
    """How a write is asked for. A dry run answers as the write would, and stores nothing."""

    dry_run: bool = False
    override: str = ""
    reason: str = ""


COMMIT = Terms()
PREVIEW = Terms(dry_run=True)


@dataclass(frozen=True)
class Outcome(Generic[Row]):
    """What a write made or changed, the columns that moved, and the flags that it raised."""

    row: Row
    changes: Sequence[Change] = ()
    flags: Sequence[Problem] = ()

    def of(self, pick: Callable[[Row], Part]) -> "Outcome[Part]":
        return Outcome(pick(self.row), self.changes, self.flags)


@dataclass(frozen=True)
class Version:
    """The entry that counts for a fact, as much of it as a fold needs."""

    fact: Fact
    place: float
    void: bool = False
    waived: tuple[str, ...] = ()


@dataclass
class Ledger(Generic[State, Rows]):
    """A campaign's entries about some subjects (or all of them), for reading."""

    game: Game[State, Rows]
    campaign: Campaign
    subjects: Subjects = None

    @cached_property
    def versions(self) -> dict[UUID, Version]:
        entries = Entry.objects.filter(campaign=self.campaign)
        if self.subjects is not None:
            entries = entries.filter(self.game.entries_about(self.subjects))
        latest = {
            row[0]: row[1:]
            for row in entries.values_list("fact", "payload", "place", "void", "waived")
        }
        return {
            fact_id: Version(self.game.parse(payload), place, void, tuple(waived))
            for fact_id, (payload, place, void, waived) in latest.items()
        }

    @cached_property
    def state(self) -> State:
        return self._fold(self.versions)

    def before(self, place: float) -> State:
        """The state as it stood at an earlier place in the story."""
        return self._fold({key: v for key, v in self.versions.items() if v.place < place})

    def project(self) -> Rows:
        return self.game.project(self.campaign, self.state, self.subjects, _waivers(self.versions))

    def _fold(self, versions: dict[UUID, Version]) -> State:
        # The sort is stable, so facts that share a place stay in the order first written.
        story = sorted(versions.values(), key=lambda version: version.place)
        return self.game.fold(self.campaign, [v.fact for v in story if not v.void])


@dataclass(kw_only=True)
class Writer(Ledger[State, Rows]):
    """One action's new entries. Nothing is stored before `commit`."""

    role: Role
    terms: Terms
    staged: dict[UUID, Version] = field(default_factory=dict)
    summaries: dict[UUID, str] = field(default_factory=dict)

    def write(self, fact: Fact, summary: str = "", place: float | None = None) -> None:
        """Add a fact at the end of the story, or correct the one with its id in its place."""
        earlier = self.versions.get(fact.id)
        if place is None:
            place = earlier.place if earlier else self.campaign.last_sequence + 1
        self.staged[fact.id] = Version(fact, place, waived=earlier.waived if earlier else ())
        self.summaries[fact.id] = summary

    def void(self, fact_id: UUID, summary: str = "") -> None:
        earlier = self.versions[fact_id]
        self.staged[fact_id] = Version(earlier.fact, earlier.place, True, earlier.waived)
        self.summaries[fact_id] = summary

    def preview(self) -> State:
        return self._fold(self.versions | self.staged)

    def check(self) -> tuple[State, list[Problem]]:
        """Fold with the staged facts, refusing what they break. Gives the new flags too."""
        state = self.preview()
        known, waivers = set(self.state.problems), _waivers(self.versions)
        new = [p for p in state.problems if p not in known and (p.fact, p.rule) not in waivers]
        refusal = Refused(p for p in new if p.stops_a_write and p.fact in self.staged)
        if refusal.problems and not (self.terms.override and refusal.overridable):
            raise refusal
        return state, [p for p in new if p.severity is not Severity.WARNING]

    def commit(self) -> Outcome[Rows]:
        seat = self.role.require_seat()
        state, problems = self.check()
        flags = [p for p in problems if not (p.stops_a_write and p.fact in self.staged)]
        for fact_id, version in self.staged.items():
            overridden = {p.rule for p in problems if p.fact == fact_id and p.stops_a_write}
            waived = tuple(sorted({*version.waived, *overridden}))
            self.staged[fact_id] = Version(version.fact, version.place, version.void, waived)

        waivers = _waivers(self.versions | self.staged)
        rows = self.game.project(self.campaign, state, self.subjects, waivers)
        if not self.terms.dry_run:
            self._append(seat.pk)
            rows.save()
        return Outcome(rows, [change for change in rows.changes if change.label], flags)

    def _append(self, seat_id: UUID) -> None:
        action = self.campaign.last_sequence + 1
        Entry.objects.bulk_create(
            Entry(
                campaign=self.campaign,
                sequence=sequence,
                action=action,
                place=version.place,
                fact=fact_id,
                subject=version.fact.subject,
                kind=version.fact.kind,
                payload=version.fact.model_dump(mode="json"),
                void=version.void,
                waived=list(version.waived),
                seat_id=seat_id,
                summary=self.summaries[fact_id],
                reason=" ".join(filter(None, [self.terms.reason, self.terms.override])),
            )
            for sequence, (fact_id, version) in enumerate(self.staged.items(), action)
        )
        self.campaign.last_sequence += len(self.staged)
        self.campaign.save(update_fields=["last_sequence"])


def _waivers(versions: dict[UUID, Version]) -> Waivers:
    return {(key, rule) for key, version in versions.items() for rule in version.waived}


@contextmanager
def locked(campaign_id: UUID) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign."""
    with transaction.atomic():
        yield get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)


@contextmanager
def writing(
    game: Game[State, Rows], campaign_id: UUID, actor: Actor, terms: Terms, subjects: Subjects
) -> Iterator[Writer[State, Rows]]:
    def writer(campaign: Campaign) -> Writer[State, Rows]:
        role = actor.role_in(campaign)
        role.require_seat()
        if terms.override:
            role.require_officer()
        return Writer(game, campaign, subjects, role=role, terms=terms)

    if terms.dry_run:
        yield writer(get_object_or_404(Campaign, pk=campaign_id))
    else:
        with locked(campaign_id) as campaign:
            yield writer(campaign)
