"""The one write path: lock the campaign, fold, check, append, then update the rows."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, TypeVar
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.http import Http404
from django.shortcuts import get_object_or_404

from warledger.campaigns.access import Actor, Role
from warledger.campaigns.games import Game, Rows, State, Subjects, Waivers
from warledger.campaigns.models import Campaign, Entry
from warledger.campaigns.projection import Change
from warledger.campaigns.versions import Version, latest
from warledger.facts import Fact, Problem, Refused, Severity

Row = TypeVar("Row", covariant=True)
Part = TypeVar("Part")
F = TypeVar("F", bound=Fact)
ANY_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Terms:
    """How a write is asked for. A dry run answers as the write would, and stores nothing."""

    dry_run: bool = False
    override: str = ""
    reason: str = ""
    # The fact that an officer's write takes the place of.
    corrects: UUID | None = None
    # Whether a dry run takes the lock too, so that its answer holds until its transaction ends.
    locks: bool = False


COMMIT = Terms()
PREVIEW = Terms(dry_run=True)


@dataclass(frozen=True)
class Outcome(Generic[Row]):
    """What a write made or changed, the columns that moved, and the flags that it raised."""

    row: Row
    changes: Sequence[Change] = ()
    flags: Sequence[Problem] = ()
    log_lines: Sequence[str] = ()
    # Whatever else its preview shows.
    shown: Sequence[object] = ()

    def of(self, pick: Callable[[Row], Part]) -> "Outcome[Part]":
        return Outcome(pick(self.row), self.changes, self.flags, self.log_lines, self.shown)

    def showing(self, *values: object) -> "Outcome[Row]":
        return replace(self, shown=[*self.shown, *values])

    @property
    def digest(self) -> str:
        """The same for two dry runs only if their previews are."""
        changes = [(str(c.row), c.field, c.before, c.after) for c in self.changes]
        flags = [flag.message for flag in self.flags]
        text = json.dumps(
            [changes, flags, *self.log_lines, *self.shown], default=str, sort_keys=True
        )
        # Each run makes up its own ids for what it would add.
        return hashlib.sha256(ANY_ID.sub("", text).encode()).hexdigest()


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
        return latest(entries, self.game.parse)

    @cached_property
    def state(self) -> State:
        return self._fold(self.versions)

    def before(self, place: float) -> State:
        """The state as it stood at an earlier place in the story."""
        earlier = {k: v for k, v in self.versions.items() if v.place < place or v.fact.reaches_back}
        return self._fold(earlier)

    def before_fact(self, fact_id: UUID) -> State:
        story = [version.fact.id for version in _in_order(self.versions)]
        later = set(story[story.index(fact_id) :])
        earlier = {k: v for k, v in self.versions.items() if k not in later or v.fact.reaches_back}
        return self._fold({key: version for key, version in earlier.items() if key != fact_id})

    def live(self, kind: type[F]) -> list[F]:
        """The facts of a kind that count, in story order."""
        story = _in_order(self.versions)
        return [v.fact for v in story if isinstance(v.fact, kind) and not v.void]

    def version_of(self, fact_id: UUID, *kinds: type[Fact]) -> Version:
        version = self.versions.get(fact_id)
        if version is None or not isinstance(version.fact, kinds or Fact):
            raise Refused.outright("unknown-fact", "There is no such record of that kind here.")
        return version

    def place_before(self, fact_id: UUID) -> float:
        """A place just ahead of a fact, which can be any subject's."""
        entries = self.campaign.entries
        if (entry := entries.filter(fact=fact_id).last()) is None:
            raise Refused.outright("unknown-fact", "There is no such record to go before.")
        previous = entries.filter(place__lt=entry.place).aggregate(last=Max("place"))["last"]
        return (float(previous or 0) + entry.place) / 2

    def project(self) -> Rows:
        return self.game.project(self.campaign, self.state, self.subjects, _waivers(self.versions))

    def _fold(self, versions: dict[UUID, Version]) -> State:
        return self.game.fold(self.campaign, [v.fact for v in _in_order(versions) if not v.void])


@dataclass(kw_only=True)
class Writer(Ledger[State, Rows]):
    """One action's new entries. Nothing is stored before `commit`."""

    role: Role
    terms: Terms
    staged: dict[UUID, Version] = field(default_factory=dict)
    summaries: dict[UUID, str] = field(default_factory=dict)
    undoes: int | None = None

    @property
    def end(self) -> float:
        """The place at the end of the story."""
        return self.campaign.last_sequence + 1

    def new_id(self, *kinds: type[Fact]) -> UUID:
        """The id for this write's fact: its own, or that of the one of these kinds it corrects."""
        return (
            self.version_of(self.terms.corrects, *kinds).fact.id if self.terms.corrects else uuid4()
        )

    def as_it_stood(self) -> State:
        """The state that this write's fact follows on from."""
        if self.terms.corrects is None:
            return self.state
        return self.before_fact(self.version_of(self.terms.corrects).fact.id)

    def write(self, fact: Fact, summary: str = "", place: float | None = None) -> None:
        """Add a fact at the end of the story, or correct the one with its id in its place."""
        earlier = self.versions.get(fact.id)
        if place is None:
            stands = earlier and (not earlier.void or fact.id == self.terms.corrects)
            place = earlier.place if earlier and stands else self.end
        if fact.id == self.terms.corrects:
            summary = f"Corrected: {summary}"
        self.stage(Version(fact, place, waived=earlier.waived if earlier else ()), summary)

    def void(self, fact_id: UUID, summary: str = "") -> None:
        self.stage(replace(self.versions[fact_id], void=True), summary)

    def stage(self, version: Version, summary: str = "") -> None:
        self.staged[version.fact.id] = version
        self.summaries[version.fact.id] = summary

    def require_correction(self) -> None:
        self.role.require_officer()
        if not (self.terms.reason or self.terms.dry_run):
            raise Refused.outright("reason-needed", "Give a reason for the correction.", "reason")

    def preview(self, *also: Fact) -> State:
        """The state with the staged facts, and with any that are `also` to be tried after them."""
        tried = {fact.id: Version(fact, self.end) for fact in also}
        return self._fold(self.versions | self.staged | tried)

    def check(self) -> tuple[State, list[Problem]]:
        """Fold with the staged facts, refusing what they break. Gives the new flags too."""
        state = self.preview()
        known = set(self.state.problems)
        waivers = _waivers(self.staged)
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
            self.staged[fact_id] = replace(version, waived=waived)
        self._reopen_rulings(flags)

        if not self.terms.dry_run and self.game.follow_up(self, state):
            state = self.preview()
        waivers = _waivers(self.versions | self.staged)
        rows = self.game.project(self.campaign, state, self.subjects, waivers, self.state)
        if not self.terms.dry_run:
            self._append(seat.pk, rows.owners)
            rows.save()
        return Outcome(rows, rows.compared(), flags, [*filter(None, self.summaries.values())])

    def _reopen_rulings(self, flags: Sequence[Problem]) -> None:
        """A ruling covers a problem as it stood. Once the problem changes, it needs a new one."""
        for flag in flags:
            version = flag.fact and (self.staged.get(flag.fact) or self.versions.get(flag.fact))
            if version and flag.rule in version.waived:
                waived = tuple(rule for rule in version.waived if rule != flag.rule)
                self.stage(replace(version, waived=waived), self.summaries.get(version.fact.id, ""))

    def _append(self, seat_id: UUID, owners: Mapping[UUID | None, UUID]) -> None:
        action = self.campaign.last_sequence + 1
        everyone = {owners.get(version.fact.subject) for version in self.staged.values()}
        one_line = sum(map(bool, self.summaries.values())) == 1

        def for_seats(fact: Fact) -> list[str]:
            """An action's only line in the log speaks for all of it, and any other for itself."""
            own = owners.get(fact.subject)
            seats = everyone if one_line or own is None else {own}
            return sorted(str(seat) for seat in seats - {None, seat_id})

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
                for_seats=for_seats(version.fact),
                undoes=self.undoes,
                summary=self.summaries[fact_id],
                reason=" ".join(filter(None, [self.terms.reason, self.terms.override])),
            )
            for sequence, (fact_id, version) in enumerate(self.staged.items(), action)
        )
        self.campaign.last_sequence += len(self.staged)
        self.campaign.save(update_fields=["last_sequence"])


def _in_order(versions: dict[UUID, Version]) -> list[Version]:
    # The sort is stable, so facts that share a place stay in the order first written.
    return sorted(versions.values(), key=lambda version: version.place)


def _waivers(versions: dict[UUID, Version]) -> Waivers:
    return {(key, rule) for key, version in versions.items() for rule in version.waived}


@contextmanager
def locked(campaign_id: UUID, *, even_frozen: bool = False) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign."""
    with transaction.atomic():
        campaign = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
        if not even_frozen:
            require_open(campaign)
        yield campaign


def require_open(campaign: Campaign) -> None:
    if campaign.frozen:
        message = (
            f"{campaign} is finished and frozen. Its {campaign.game.officer_title} can reopen it."
        )
        raise Refused.outright("campaign-frozen", message)


@contextmanager
def writing(
    game: Game[State, Rows],
    campaign_id: UUID,
    actor: Actor,
    terms: Terms,
    subjects: Subjects | Callable[[], Subjects],
) -> Iterator[Writer[State, Rows]]:
    """Subjects that depend on stored rows are given as a function, to be called under the lock."""

    def writer(campaign: Campaign) -> Writer[State, Rows]:
        role = actor.role_in(campaign)
        role.require_seat()
        if campaign.system != game.slug:
            raise Http404
        if terms.override:
            role.require_officer()
        require_open(campaign)
        whose = subjects() if callable(subjects) else subjects
        opened = Writer(game, campaign, whose, role=role, terms=terms)
        if terms.corrects:
            opened.require_correction()
        return opened

    if terms.dry_run and not terms.locks:
        yield writer(get_object_or_404(Campaign, pk=campaign_id))
    else:
        with locked(campaign_id) as campaign:
            yield writer(campaign)
