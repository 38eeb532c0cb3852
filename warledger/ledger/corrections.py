"""Changing the past, for any game.

No entry is ever edited or deleted, and no later roll or choice is lost.

1. Stage a new version of the fact: void, kept by a ruling, or as it was before.
2. Commit it like any other write, so that the whole story is folded again.
3. A later fact that no longer fits still counts, and is flagged until an officer rules on it.

To edit a fact, call the service that wrote it with `WriteOptions.corrects`.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any

from warledger.access import Actor
from warledger.core.facts import Fact, Refused
from warledger.ledger.flags import Flag
from warledger.ledger.games import game_of
from warledger.ledger.records import Record
from warledger.ledger.versions import Version
from warledger.ledger.writer import Writer
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign

AnyWriter = Writer[Any, Any]


def void(*, actor: Actor, record: Record, options: WriteOptions) -> WriteResult[Any]:
    with _correcting(actor, record, options) as (writer, version):
        record.game.corrections.void(writer, version.fact, f"Voided: {record.title}")
        return writer.commit()


def keep(*, actor: Actor, record: Record, rule: str, options: WriteOptions) -> WriteResult[Any]:
    """Rule that a flagged fact stands."""
    with _correcting(actor, record, options) as (writer, version):
        summary = f"Kept by ruling: {_open_flag(record, rule).message}"
        writer.stage(replace(version, waived=(*version.waived, rule)), summary)
        return writer.commit()


def choose_again(
    *, actor: Actor, record: Record, rule: str, options: WriteOptions
) -> WriteResult[Any]:
    """Take a flagged choice back, so that it waits for its player again."""
    with _correcting(actor, record, options) as (writer, version):
        flag = _open_flag(record, rule)
        if not flag.may_choose_again:
            raise Refused.outright("not-a-choice", "That is not a choice that can be made again.")
        summary = f"To choose again: {flag.message}"
        record.game.corrections.choose_again(writer, version.fact, flag.about, summary)
        return writer.commit()


def restore(
    *, actor: Actor, record: Record, action: int, options: WriteOptions
) -> WriteResult[Any]:
    """Put a record back as it stood after an earlier action."""
    versions = record.as_of(action)
    facts = [record.fact, *(version.fact for version in versions)]
    with writing_about(facts, record.campaign, actor, options) as writer:
        writer.require_correction()
        differing = [
            version for version in versions if writer.versions.get(version.fact.id) != version
        ]
        if not differing:
            raise Refused.outright("nothing-to-restore", "That is already the current version.")
        stage_together(writer, differing, f"Restored an earlier version of: {record.title}")
        record.game.corrections.complete_restore(writer)
        return writer.commit()


def writing_about(
    facts: Sequence[Fact], campaign: Campaign, actor: Actor, options: WriteOptions
) -> AbstractContextManager[AnyWriter]:
    """The ledger of everyone on whom these facts bear."""
    game = game_of(campaign)
    return game.writing(campaign.pk, actor, options, lambda: game.corrections.subjects_of(facts))


def stage_together(writer: AnyWriter, versions: Sequence[Version], summary: str) -> None:
    """Stage them all, with one line in the log."""
    first, *others = versions
    writer.stage(first, summary)
    for version in others:
        writer.stage(version)


@contextmanager
def _correcting(
    actor: Actor, record: Record, options: WriteOptions
) -> Iterator[tuple[AnyWriter, Version]]:
    with writing_about([record.fact], record.campaign, actor, options) as writer:
        writer.require_correction()
        version = writer.version_of(record.fact.id)
        if version.void:
            raise Refused.outright("already-void", "This is already void.")
        yield writer, version


def _open_flag(record: Record, rule: str) -> Flag:
    for flag in record.flags:
        if flag.fact == record.fact.id and flag.rule == rule:
            return flag
    raise Refused.outright("not-flagged", "That flag has already been dealt with.")
