"""Keeps a battle's steps with it as it is mustered, called off, voided, restored or merged.

A `Mustered` takes effect before its battle has a header, so the fold cannot tell a battle that is
under way from one that is gone. Whatever takes a battle away therefore voids its musters too.
"""

from dataclasses import replace
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import BattleSide
from crusade.services.ledger import Writer
from warledger.ledger.versions import Version


def stage_muster(writer: Writer, side: BattleSide, force_id: UUID, plan: facts.Plan) -> None:
    """A changed army keeps its fact, and so the answers that were given for it."""
    earlier = _muster_of(writer, force_id, side.battle_id)
    mustered = facts.Mustered(
        id=earlier.id if earlier else uuid4(),
        force=force_id,
        battle=side.battle_id,
        units=tuple(unit.card for unit in plan.units),
        warlord=plan.warlord,
        points_limit=side.battle.points_limit,
        mission_id=side.battle.mission_id,
    )
    if earlier and writer.versions[earlier.id].void:
        earlier = None
    if mustered != earlier:
        opponents = " and ".join(other.name for other in side.opponents)
        # At the end of the story, since it may field a unit that has joined in the meantime.
        writer.write(mustered, f"{side} mustered against {opponents}", place=writer.end)


def void_musters(writer: Writer, battle_id: UUID) -> None:
    for mustered in writer.facts_of(facts.Mustered):
        if mustered.battle == battle_id:
            writer.void(mustered.id)


def follow_headers(writer: Writer) -> None:
    """A muster counts while its force is in a battle that counts.

    An undo is left out: it puts back all that its action wrote, and a battle whose report is
    undone is under way again.
    """
    if writer.undoes:
        return
    for header_version in list(writer.staged.values()):
        header = header_version.fact
        if not isinstance(header, facts.BattleFought) or header.id not in writer.versions:
            continue
        fighting = set() if header_version.void else {side.force for side in header.sides}
        for version in _latest(writer):
            fact = version.fact
            if isinstance(fact, facts.Mustered) and fact.battle == header.id:
                void = fact.force not in fighting
                if void != version.void:
                    writer.stage(replace(version, void=void))


def move(writer: Writer, source: facts.HalfReported, target: facts.HalfReported) -> None:
    """A half's muster and steps follow it to another battle, with their answers.

    A force that has mustered for both battles keeps each muster where it is.
    """
    causes = {source.id: target.id}
    mustered = _muster_of(writer, source.force, source.battle)
    if mustered and not _muster_of(writer, target.force, target.battle):
        causes[mustered.id] = mustered.id
        moved = mustered.model_copy(update={"battle": target.battle})
        writer.stage(replace(writer.versions[mustered.id], fact=moved))

    for step in writer.facts_of(facts.StepTaken):
        if step.cause in causes:
            moment = step.moment
            if moment.battle:
                moment = moment.model_copy(update={"battle": target.battle})
            writer.write(step.model_copy(update={"cause": causes[step.cause], "moment": moment}))


def _muster_of(writer: Writer, force_id: UUID, battle_id: UUID) -> facts.Mustered | None:
    """Even if it is void."""
    for version in _latest(writer):
        fact = version.fact
        if isinstance(fact, facts.Mustered) and (fact.force, fact.battle) == (force_id, battle_id):
            return fact
    return None


def _latest(writer: Writer) -> list[Version]:
    return list((writer.versions | writer.staged).values())
