"""Taking back an action on which nothing has been built. It needs no officer and no reason."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from warledger.access import Actor, Role
from warledger.core.facts import Fact, Refused
from warledger.ledger.corrections import AnyWriter, stage_together, writing_about
from warledger.ledger.games import game_of
from warledger.ledger.records import latest_among
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign, Entry


def undo(
    *, actor: Actor, campaign: Campaign, action: int | None = None, options: WriteOptions = COMMIT
) -> WriteResult[Any]:
    """Take back one's own latest action. An officer can name any.

    Each of its facts goes back to the version before, or is voided if there was none.
    """
    corrections = game_of(campaign).corrections
    action = _action_to_undo(actor.role_in(campaign), action)
    entries = list(campaign.entries.filter(action=action))
    written = [version.fact for version in latest_among(campaign, entries)]
    earlier = campaign.entries.filter(fact__in=[fact.id for fact in written], action__lt=action)
    before = {version.fact.id: version for version in latest_among(campaign, earlier)}
    added = {fact.id for fact in written} - _on_the_record(earlier)

    concerned = [*written, *(version.fact for version in before.values())]
    with writing_about(concerned, campaign, actor, options) as writer:
        facts = corrections.undoable(writer, written, added)
        if not facts:
            raise _built_upon("An opponent has confirmed or disputed it.")
        _require_nothing_since(campaign, action, facts)

        undone = [
            before.get(fact.id) or replace(writer.versions[fact.id], void=True) for fact in facts
        ]
        summary = next((entry.summary for entry in entries if entry.summary), "")
        writer.undoes = action
        stage_together(writer, undone, f"Undone: {summary}")
        _require_nothing_broken(writer)
        result = writer.commit()

        if not options.dry_run:
            voided = [version.fact for version in undone if version.void]
            corrections.after_undo([fact for fact in voided if fact.id in added])
        return result


def _action_to_undo(role: Role, named: int | None) -> int:
    entry = role.require_seat().entries.last()
    if role.is_officer and named:
        entry = role.campaign.entries.filter(action=named).first()
    if entry is None or entry.undoes or named not in (None, entry.action):
        message = "Only your latest action can be undone, and only once."
        raise Refused.outright("nothing-to-undo", message)
    return entry.action


def _on_the_record(entries: QuerySet[Entry]) -> set[UUID]:
    """The facts of these entries, less any that ended by being undone, as if never written."""
    last_undid = dict(entries.values_list("fact", "undoes"))
    return {fact_id for fact_id, undid in last_undid.items() if not undid}


def _require_nothing_since(campaign: Campaign, action: int, facts: Sequence[Fact]) -> None:
    since = campaign.entries.filter(action__gt=action)
    same_facts = since.filter(fact__in=[fact.id for fact in facts])
    same_subjects = since.filter(subject__in=[fact.subject for fact in facts if fact.subject])
    if same_facts.exists() or same_subjects.exists():
        raise _built_upon("Something entered later depends on it.")


def _require_nothing_broken(writer: AnyWriter) -> None:
    """A correction would flag the later facts that it breaks. An undo is refused instead."""
    _, problems = writer.check()
    for problem in problems:
        if problem.stops_a_write and problem.fact not in writer.staged:
            raise _built_upon(problem.message)


def _built_upon(why: str) -> Refused:
    message = f"That cannot be undone now. {why} Ask for a correction instead."
    return Refused.outright("built-upon", message)
