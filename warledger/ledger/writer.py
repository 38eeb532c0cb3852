"""The one write path.

Entries are only ever added, and the rows that pages read always equal a fresh fold of them.
Both change in one transaction under the campaign's lock, or neither does.

    with game.writing(campaign.pk, actor, options, subjects=[force.pk]) as writer:  # lock
        writer.role.require_acts_for(force.seat_id)                                 # allow
        writer.write(fact, "A line for the log")                                    # stage
        return writer.commit()                                                      # store

A dry run takes the same steps with no lock, and stores nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from uuid import UUID, uuid4

from warledger.access import Role
from warledger.core.facts import Fact, Problem, Refused, Severity
from warledger.ledger.game_facts import Rows, State
from warledger.ledger.reader import Ledger, story_of
from warledger.ledger.versions import Version, waivers_of
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Entry


@dataclass(kw_only=True)
class Writer(Ledger[State, Rows]):
    """One action's new entries. Nothing is stored before `commit`."""

    role: Role
    options: WriteOptions
    # The game's `work_out`, `follow_up` and `posting`.
    work_out: Callable[["Writer[State, Rows]"], None]
    follow_up: Callable[["Writer[State, Rows]", State], bool]
    posting: Callable[["Writer[State, Rows]", State], AbstractContextManager[None]]
    staged: dict[UUID, Version] = field(default_factory=dict)
    summaries: dict[UUID, str] = field(default_factory=dict)
    # The action that this one takes back.
    undoes: int | None = None

    @property
    def end(self) -> float:
        """The place at the end of the story."""
        return self.campaign.last_sequence + 1

    def new_id(self, *kinds: type[Fact]) -> UUID:
        """The id for this write's fact. A correction keeps that of the fact that it corrects."""
        if self.options.corrects is None:
            return uuid4()
        return self.version_of(self.options.corrects, *kinds).fact.id

    def state_before(self) -> State:
        """The state that this write's fact follows on from: an earlier one, for a correction."""
        if self.options.corrects is None:
            return self.state
        corrected = self.version_of(self.options.corrects)
        return self.state_before_fact(corrected.fact.id)

    def state_after(self, *also: Fact) -> State:
        """The state with the staged facts, and with any that are `also` to be tried after them."""
        tried = {fact.id: Version(fact, self.end) for fact in also}
        return self._fold(self.versions | self.staged | tried)

    def story_after(self) -> list[Fact]:
        return story_of(self.versions | self.staged)

    def write(self, fact: Fact, summary: str = "", place: float | None = None) -> None:
        """Stage a new fact at the end of the story, or a new version of one in its old place."""
        earlier = self.versions.get(fact.id)
        is_correction = fact.id == self.options.corrects
        if place is None:
            place = self.end
            if earlier and (is_correction or not earlier.void):
                place = earlier.place
        if is_correction:
            summary = f"Corrected: {summary}"
        waived = earlier.waived if earlier else ()
        self.stage(Version(fact, place, waived=waived), summary)

    def void(self, fact_id: UUID, summary: str = "") -> None:
        self.stage(replace(self.versions[fact_id], void=True), summary)

    def stage(self, version: Version, summary: str = "") -> None:
        self.staged[version.fact.id] = version
        self.summaries[version.fact.id] = summary

    def summarise(self, summary: str) -> None:
        """Give a line in the log to the first staged fact that has none."""
        for fact_id, line in self.summaries.items():
            if not line:
                self.summaries[fact_id] = summary
                return

    def fork(self, options: WriteOptions | None = None) -> "Writer[State, Rows]":
        """A writer to try something on. It starts with what is staged, and changes nothing here."""
        # Read first, so that each fork does not read it again.
        _ = self.state
        forked = copy(self)
        forked.options = options or self.options
        forked.staged = dict(self.staged)
        forked.summaries = dict(self.summaries)
        return forked

    def adopt(self, forked: "Writer[State, Rows]") -> None:
        """Keep what was tried on a fork."""
        self.staged = forked.staged
        self.summaries = forked.summaries

    def require_correction(self) -> None:
        """Only an officer changes the past, and says why."""
        self.role.require_officer()
        if not (self.options.reason or self.options.dry_run):
            raise Refused.outright("reason-needed", "Give a reason for the correction.", "reason")

    def commit(self) -> WriteResult[Rows]:
        """Store the staged facts, or refuse them all.

        1. Let the game add the facts that are worked out from them, such as a pack's steps.
        2. Fold with them all, and refuse what they break.
        3. Note the rules that an officer has overridden, and reopen rulings that no longer apply.
        4. Let the game add what follows from them, such as draws.
        5. Append the entries, and set the rows that pages read.
        6. Let the game queue the news of it, if the campaign has a webhook.
        """
        seat = self.role.require_seat()
        dry_run = self.options.dry_run

        self.work_out(self)
        state, problems = self.check()
        overridden = [problem for problem in problems if self.refuses(problem)]
        flags = [problem for problem in problems if not self.refuses(problem)]

        self._waive(overridden)
        self._reopen_rulings(flags)

        if not dry_run and self.follow_up(self, state):
            state = self.state_after()

        waivers = waivers_of(self.versions | self.staged)
        rows = self.game.project(self.campaign, state, self.subjects, waivers, before=self.state)
        if not dry_run:
            with self.posting(self, state) if self.campaign.has_webhooks else nullcontext():
                self._append(seat.pk, rows.owners)
                rows.save()

        log_lines = [summary for summary in self.summaries.values() if summary]
        return WriteResult(rows, rows.compared(), flags, log_lines)

    def check(self) -> tuple[State, list[Problem]]:
        """The state with the staged facts, and its new problems. Raises if one is a refusal."""
        state = self.state_after()
        known = set(self.state.problems)
        waivers = waivers_of(self.staged)
        new = [
            problem
            for problem in state.problems
            if problem not in known and (problem.fact, problem.rule) not in waivers
        ]
        refusal = Refused(problem for problem in new if self.refuses(problem))
        if refusal.problems and not (self.options.override and refusal.overridable):
            raise refusal
        return state, [problem for problem in new if problem.severity is not Severity.WARNING]

    def refuses(self, problem: Problem) -> bool:
        """Only a staged fact can be refused. An older one that stops fitting is flagged."""
        return problem.stops_a_write and problem.fact in self.staged

    def _waive(self, overridden: Sequence[Problem]) -> None:
        for fact_id, version in self.staged.items():
            rules = {problem.rule for problem in overridden if problem.fact == fact_id}
            waived = tuple(sorted(rules.union(version.waived)))
            self.staged[fact_id] = replace(version, waived=waived)

    def _reopen_rulings(self, flags: Sequence[Problem]) -> None:
        """A ruling covers a problem as it stood. Once the problem changes, it needs a new one."""
        for flag in flags:
            if flag.fact is None:
                continue
            version = self.staged.get(flag.fact) or self.versions.get(flag.fact)
            if version and flag.rule in version.waived:
                waived = tuple(rule for rule in version.waived if rule != flag.rule)
                self.stage(replace(version, waived=waived), self.summaries.get(flag.fact, ""))

    def _append(self, author: UUID, owners: Mapping[UUID | None, UUID]) -> None:
        action = self.campaign.last_sequence + 1
        reason = " ".join(filter(None, [self.options.reason, self.options.override]))
        typed_for = self._typed_for(author, owners)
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
                format=self.game.format,
                void=version.void,
                waived=list(version.waived),
                seat_id=author,
                for_seats=typed_for[fact_id],
                undoes=self.undoes,
                summary=self.summaries[fact_id],
                reason=reason,
            )
            for sequence, (fact_id, version) in enumerate(self.staged.items(), start=action)
        )
        self.campaign.last_sequence += len(self.staged)
        self.campaign.save(update_fields=["last_sequence"])

    def _typed_for(self, author: UUID, owners: Mapping[UUID | None, UUID]) -> dict[UUID, list[str]]:
        """For each staged fact, the other players whom its line in the log names.

        That is the fact's owner. If the action has only one line, or the fact has no owner, it is
        the owner of every staged fact.
        """
        typed = [version.fact for version in self.staged.values() if not version.fact.is_worked_out]
        everyone = {owners.get(fact.subject) for fact in typed}
        log_lines = [summary for summary in self.summaries.values() if summary]
        typed_for = {}
        for fact_id, version in self.staged.items():
            owner = owners.get(version.fact.subject)
            covers_whole_action = len(log_lines) == 1 or owner is None
            seats = everyone if covers_whole_action else {owner}
            typed_for[fact_id] = sorted(str(seat) for seat in seats - {None, author})
        return typed_for
