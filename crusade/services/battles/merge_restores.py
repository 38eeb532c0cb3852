"""Restoring an earlier version of a battle that has been merged with its twin.

A merged half is in the ledger twice: as its original, and as the copy in the other battle. At
most one of them may count. So a restore of either battle takes the whole merge back, or makes it
again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, permutations
from typing import NamedTuple
from uuid import UUID

from crusade.engine import facts
from crusade.models import BattleSide
from crusade.services.battles.duplicates import move_choices
from crusade.services.ledger import Writer
from warledger.core.facts import Fact
from warledger.ledger.versions import Version


@dataclass(frozen=True)
class MovedHalf:
    """One half that a merge moved, as that action wrote it."""

    original: facts.HalfReported
    copy: facts.HalfReported
    # The answers that the merge wrote for the half's force.
    disputes: list[UUID]
    action: int


class _Written(NamedTuple):
    fact: Fact
    void: bool


def complete_restore(writer: Writer) -> None:
    """Stage the rest of each merge that the staged restore has touched."""
    for moved in list(_moved_halves(writer)):
        original_returns = _is_returning(writer, moved.original.id)
        copy = _latest(writer, moved.copy.id)
        if original_returns and copy.void:
            move_choices(writer, source=moved.copy, target=moved.original)
        elif original_returns or _is_being_voided(writer, moved.copy.id):
            _unmerge(writer, moved)
        elif _is_returning(writer, moved.copy.id) and copy.fact == moved.copy:
            _merge_again(writer, moved)


def _moved_halves(writer: Writer) -> Iterator[MovedHalf]:
    """The moves in every action that has written one of the staged halves."""
    entries = writer.campaign.entries
    actions = entries.filter(fact__in=writer.staged, kind="half-reported").values("action")
    for action, group in groupby(entries.filter(action__in=actions), lambda entry: entry.action):
        written = [
            _Written(writer.game.read(entry.payload, entry.format), entry.void) for entry in group
        ]
        yield from _moves_in(action, written)


def _moves_in(action: int, written: list[_Written]) -> Iterator[MovedHalf]:
    """Only a merge voids a battle with a force's half, and writes another half for that force."""
    voided = {fact.id for fact, void in written if void}
    halves = [fact for fact, _ in written if isinstance(fact, facts.HalfReported)]
    answers = [fact for fact, _ in written if isinstance(fact, facts.ResultAnswered)]
    for original, copy in permutations(halves, 2):
        original_went = original.id in voided and original.battle in voided
        if original_went and copy.id not in voided and original.force == copy.force:
            disputes = [answer.id for answer in answers if answer.force == copy.force]
            yield MovedHalf(original, copy, disputes, action)


def _unmerge(writer: Writer, moved: MovedHalf) -> None:
    _stage_void(writer, [moved.original.battle, moved.original.id], void=False)
    _stage_void(writer, [moved.copy.id, *moved.disputes], void=True)
    move_choices(writer, source=moved.copy, target=moved.original)
    _remove_copied_words(writer, moved)


def _merge_again(writer: Writer, moved: MovedHalf) -> None:
    _stage_void(writer, [moved.original.battle, moved.original.id], void=True)
    _stage_void(writer, [moved.copy.id, *moved.disputes], void=False)
    move_choices(writer, source=moved.original, target=moved.copy)


def _remove_copied_words(writer: Writer, moved: MovedHalf) -> None:
    """The mission, territory and narrative that the merge copied, unless edited since."""
    battle_id = moved.copy.battle
    *earlier_headers, latest_header = writer.campaign.entries.filter(fact=battle_id)
    if battle_id not in writer.staged and latest_header.action == moved.action:
        before_merge = earlier_headers[-1]
        writer.write(writer.game.read(before_merge.payload, before_merge.format))
    if not writer.options.dry_run:
        narrative = BattleSide.objects.get(pk=moved.original.id).story
        BattleSide.objects.filter(pk=moved.copy.id, story=narrative).update(story="")


def _stage_void(writer: Writer, fact_ids: list[UUID], *, void: bool) -> None:
    for fact_id in fact_ids:
        version = replace(_latest(writer, fact_id), void=void)
        writer.stage(version, writer.summaries.get(fact_id, ""))


def _latest(writer: Writer, fact_id: UUID) -> Version:
    return writer.staged.get(fact_id) or writer.versions[fact_id]


def _is_returning(writer: Writer, fact_id: UUID) -> bool:
    return writer.versions[fact_id].void and not _latest(writer, fact_id).void


def _is_being_voided(writer: Writer, fact_id: UUID) -> bool:
    return _latest(writer, fact_id).void and not writer.versions[fact_id].void
