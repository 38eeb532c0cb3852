"""One game that each side has reported as a battle of its own. Two such battles are twins.

A merge keeps the earlier battle and voids the later one. Each half of the later one is written
again under the earlier one's header, in its old place in the story, so no roll or choice is lost.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from uuid import uuid4

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles import steps
from crusade.services.battles.results import dispute_note
from crusade.services.battles.sides import reload_forces, require_taking_part
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.pictures import services as pictures

# A game that ends late is often reported by one side the next day.
DAYS_APART = 1


def twins(battles: Iterable[Battle]) -> Iterator[tuple[Battle, Battle]]:
    """Pairs with the same forces on about the same day, of which no force has reported both."""
    by_forces = defaultdict(list)
    for battle in _oldest_first(battles):
        forces = frozenset(side.force_id for side in battle.armies)
        by_forces[forces].append(battle)
    for group in by_forces.values():
        for first, second in combinations(group, 2):
            days_apart = abs(first.played_on - second.played_on).days
            if days_apart <= DAYS_APART and _reported_by_different_forces(first, second):
                yield first, second


def twin_of(battle: Battle) -> Battle | None:
    if battle.void or all(side.reported for side in battle.armies if side.force_id):
        return None
    half_reported = Battle.objects.filter(
        campaign=battle.campaign_id,
        recorded=True,
        void=False,
        sides__reported=False,
        sides__force__isnull=False,
        sides__void=False,
    )
    for first, second in twins(half_reported.distinct().listed()):
        if battle == first:
            return second
        if battle == second:
            return first
    return None


def merge(*, actor: Actor, battle: Battle, options: WriteOptions = COMMIT) -> WriteResult[Battle]:
    with writing(actor, battle.campaign_id, lambda: reload_forces(battle), options) as writer:
        require_taking_part(writer.role, battle)
        twin = twin_of(battle)
        if twin is None:
            raise Refused.outright("no-twin", "No other report of this game was found.")

        earlier, later = _oldest_first([battle, twin])
        source = writer.state.battles[later.pk]
        target = _filled_in(writer.state.battles[earlier.pk], source)
        writer.write(target, f"Merged two reports: {headline(target)}")
        writer.void(source.id)
        for half in writer.facts_of(facts.HalfReported):
            if half.battle == source.id:
                _move_half(writer, half, source, target)
        if not options.dry_run:
            pictures.move(writer.campaign, source=source.id, target=target.id)
        return writer.commit().map(lambda rows: rows.battles[target.id])


def move_choices(writer: Writer, *, source: facts.HalfReported, target: facts.HalfReported) -> None:
    """What a force chose for its failed tests and its steps follows its half to another battle."""
    for choice in writer.facts_of(facts.ConsequenceChosen):
        if choice.force == source.force and choice.battle == source.battle:
            writer.write(choice.model_copy(update={"battle": target.battle}))
    steps.move(writer, source, target)


def _filled_in(target: facts.BattleFought, source: facts.BattleFought) -> facts.BattleFought:
    """The header that is kept takes its twin's mission and territory, if it names none."""
    if not target.mission:
        target = target.model_copy(update=source.model_dump(include={"mission", "mission_id"}))
    return target.model_copy(update={"territory": target.territory or source.territory})


def _oldest_first(battles: Iterable[Battle]) -> list[Battle]:
    return sorted(battles, key=lambda battle: battle.created)


def _reported_by_different_forces(first: Battle, second: Battle) -> bool:
    first_reporters = {side.force_id for side in first.armies if side.reported}
    second_reporters = {side.force_id for side in second.armies if side.reported}
    if not (first_reporters and second_reporters):
        return False
    return first_reporters.isdisjoint(second_reporters)


def _move_half(
    writer: Writer, half: facts.HalfReported, source: facts.BattleFought, target: facts.BattleFought
) -> None:
    old_side = source.side(half.id)
    if old_side is None:
        return
    new_side = next(side for side in target.sides if side.force == half.force)

    moved = half.model_copy(update={"id": new_side.id, "battle": target.id})
    writer.write(moved, place=writer.versions[half.id].place)
    writer.void(half.id)
    if not writer.options.dry_run:
        narrative = BattleSide.objects.get(pk=old_side.id).story
        BattleSide.objects.filter(pk=new_side.id, story="").update(story=narrative)

    notes = []
    if old_side.result != new_side.result:
        notes.append(dispute_note(old_side.result))
    if source.mission and source.mission_id != target.mission_id:
        notes.append(f"The mission was {source.mission}.")
    if source.territory and source.territory != target.territory:
        territory = writer.campaign.territories.filter(pk=source.territory).first()
        notes.append(f"It was fought for {territory or 'another territory'}.")
    if notes:
        dispute = facts.ResultAnswered(
            id=uuid4(), force=half.force, battle=target.id, agrees=False, note=" ".join(notes)
        )
        writer.write(dispute)
    move_choices(writer, source=half, target=moved)
