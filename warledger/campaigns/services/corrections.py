"""Changing the past, for any game. Each change is a new entry, and the fold runs again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import Http404

from warledger.campaigns.access import Actor
from warledger.campaigns.games import Flag
from warledger.campaigns.ledger import COMMIT, Outcome, Terms, Writer, writing
from warledger.campaigns.models import Campaign, Entry
from warledger.campaigns.versions import Version
from warledger.facts import Fact, Problem, Refused, Severity


@dataclass(frozen=True)
class Record:
    """A fact with those that belong to it, such as a battle with its halves, in every version."""

    campaign: Campaign
    fact: Fact
    entries: list[Entry]

    @classmethod
    def of(cls, campaign: Campaign, fact_id: UUID) -> "Record":
        if (latest := campaign.entries.filter(fact=fact_id).last()) is None:
            raise Http404
        fact = campaign.game.parse(latest.payload)
        entries = campaign.entries.filter(fact__in={fact_id, *campaign.game.past.record_of(fact)})
        return cls(campaign, fact, list(entries.select_related("seat")))

    @property
    def title(self) -> str:
        told = self.campaign.game.past.tell(self.campaign, [self.fact])[0]
        return told[0].rstrip(".")

    @property
    def void(self) -> bool:
        return [entry for entry in self.entries if entry.fact == self.fact.id][-1].void

    @property
    def actions(self) -> list[list[Entry]]:
        return [list(entries) for _, entries in groupby(self.entries, lambda entry: entry.action)]

    def as_of(self, action: int) -> list[Version]:
        """A part that a later correction added is void. One that its own player added stays."""
        then = _versions(self.campaign, (entry for entry in self.entries if entry.action <= action))
        seen = {version.fact.id for version in then}
        for entries in self.actions:
            added = [entry for entry in entries if entry.fact not in seen]
            if then and len(added) < len(entries):
                then += [replace(version, void=True) for version in _versions(self.campaign, added)]
            seen.update(entry.fact for entry in entries)
        return then

    @property
    def flags(self) -> list[Flag]:
        facts = {entry.fact for entry in self.entries}
        return [flag for flag in self.campaign.game.past.flags(self.campaign) if flag.fact in facts]


def _versions(campaign: Campaign, entries: Iterable[Entry]) -> list[Version]:
    latest = {entry.fact: entry for entry in entries}.values()
    return [
        Version(campaign.game.parse(e.payload), e.place, e.void, tuple(e.waived)) for e in latest
    ]


@contextmanager
def _changing(
    actor: Actor, campaign: Campaign, facts: Sequence[Fact], terms: Terms
) -> Iterator[Writer[Any, Any]]:
    with writing(
        campaign.game, campaign.pk, actor, terms, lambda: campaign.game.past.subjects_of(facts)
    ) as writer:
        yield writer


@contextmanager
def _correcting(
    actor: Actor, record: Record, terms: Terms
) -> Iterator[tuple[Writer[Any, Any], Version]]:
    with _changing(actor, record.campaign, [record.fact], terms) as writer:
        writer.require_correction()
        if (version := writer.version_of(record.fact.id)).void:
            raise Refused.outright("already-void", "This is already void.")
        yield writer, version


def void(*, actor: Actor, record: Record, terms: Terms) -> Outcome[Any]:
    with _correcting(actor, record, terms) as (writer, version):
        writer.game.past.void(writer, version.fact, f"Voided: {record.title}")
        return writer.commit()


def keep(*, actor: Actor, record: Record, rule: str, terms: Terms) -> Outcome[Any]:
    """Rule that a flagged fact stands."""
    with _correcting(actor, record, terms) as (writer, version):
        summary = f"Kept by ruling: {_flag(record, rule).message}"
        writer.stage(replace(version, waived=(*version.waived, rule)), summary)
        return writer.commit()


def choose_again(*, actor: Actor, record: Record, rule: str, terms: Terms) -> Outcome[Any]:
    """Take a flagged choice back, so that it waits for its player again."""
    with _correcting(actor, record, terms) as (writer, version):
        if not (flag := _flag(record, rule)).may_choose_again:
            raise Refused.outright("not-a-choice", "That is not a choice that can be made again.")
        writer.game.past.choose_again(
            writer, version.fact, flag.about, f"To choose again: {flag.message}"
        )
        return writer.commit()


def _flag(record: Record, rule: str) -> Flag:
    for flag in record.flags:
        if (flag.fact, flag.rule) == (record.fact.id, rule):
            return flag
    raise Refused.outright("not-flagged", "That flag has already been settled.")


def restore(*, actor: Actor, record: Record, action: int, terms: Terms) -> Outcome[Any]:
    """Put a record back as it stood after an earlier action."""
    versions = record.as_of(action)
    with _changing(
        actor, record.campaign, [record.fact, *(v.fact for v in versions)], terms
    ) as writer:
        writer.require_correction()
        differing = [
            version for version in versions if writer.versions.get(version.fact.id) != version
        ]
        if not differing:
            raise Refused.outright("nothing-to-restore", "That is how it already stands.")
        _revert(writer, differing, f"Restored an earlier version of: {record.title}")
        writer.game.past.restored(writer)
        return writer.commit()


def _revert(writer: Writer[Any, Any], versions: Sequence[Version], summary: str) -> None:
    for version in versions:
        writer.stage(version, summary)
        summary = ""


def undo(
    *, actor: Actor, campaign: Campaign, action: int | None = None, terms: Terms = COMMIT
) -> Outcome[Any]:
    """Take back one's own latest action. An officer can name any that nothing is built on."""
    role = actor.role_in(campaign)
    latest = role.require_seat().entries.last()
    if role.is_officer and action:
        latest = campaign.entries.filter(action=action).first()
    if latest is None or latest.undoes or action not in (None, latest.action):
        raise Refused.outright(
            "nothing-to-undo", "Only your latest action can be undone, and only once."
        )
    entries = list(campaign.entries.filter(action=latest.action))
    done = [version.fact for version in _versions(campaign, entries)]
    earlier = campaign.entries.filter(fact__in=[fact.id for fact in done], action__lt=latest.action)
    # A void that an officer made goes back to being void. One left by an undo was a draft.
    stood = {
        key for key, undoes in dict(earlier.values_list("fact", "undoes")).items() if not undoes
    }
    was = {version.fact.id: version for version in _versions(campaign, earlier)}

    with _changing(actor, campaign, [*done, *(v.fact for v in was.values())], terms) as writer:
        made = {fact.id for fact in done} - stood
        if not (facts := writer.game.past.undoable(writer, done, made)):
            raise _built_upon("An opponent has answered it.")
        since = campaign.entries.filter(action__gt=latest.action)
        if (
            since.filter(fact__in=[fact.id for fact in facts]).exists()
            or since.filter(subject__in=[fact.subject for fact in facts if fact.subject]).exists()
        ):
            raise _built_upon("Something has been entered on top of it.")
        writer.undoes = latest.action
        undone = [
            was.get(fact.id) or replace(writer.versions[fact.id], void=True) for fact in facts
        ]
        _revert(writer, undone, f"Undone: {next((e.summary for e in entries if e.summary), '')}")
        if broken := [
            p for p in writer.check()[1] if p.stops_a_write and p.fact not in writer.staged
        ]:
            raise _built_upon(broken[0].message)
        outcome = writer.commit()
        if not terms.dry_run:
            writer.game.past.undone([v.fact for v in undone if v.void and v.fact.id in made])
        return outcome


def _built_upon(why: str) -> Refused:
    message = f"That cannot be undone now. {why} Ask for a correction instead."
    return Refused([Problem("built-upon", message, Severity.IMPOSSIBLE)])
