"""Keeps a battle's steps with it as it is mustered, called off, voided, restored or merged.

A `Mustered` takes effect before its battle has a header, so the fold cannot tell a battle that is
under way from one that is gone. Whatever takes a battle away therefore voids its musters too.
"""

from dataclasses import replace
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles.sides import reload_forces
from crusade.services.ledger import Writer, writing
from warledger.access import Actor
from warledger.ledger.versions import Version
from warledger.ledger.writes import COMMIT
from warledger.models import Campaign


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


def follow_mission(actor: Actor, battle: Battle) -> None:
    """The armies that have mustered take their steps again, for the battle's new mission."""
    with writing(actor, battle.campaign_id, lambda: reload_forces(battle), COMMIT) as writer:
        for mustered in writer.facts_of(facts.Mustered):
            if mustered.battle == battle.pk:
                writer.write(mustered.model_copy(update={"mission_id": battle.mission_id}))
        if writer.staged:
            writer.summarise(f"The mission of {battle} is {battle.mission or 'not chosen'}")
            writer.commit()


def void_musters(writer: Writer, battle_id: UUID) -> None:
    for mustered in writer.facts_of(facts.Mustered):
        if mustered.battle == battle_id:
            writer.void(mustered.id)


def void_musters_without_a_battle(campaign: Campaign) -> None:
    """An archive holds the muster of a battle that nobody has reported, but not the battle."""
    battle_ids = set(campaign.battles.filter(void=False).values_list("pk", flat=True))
    musters = campaign.entries.filter(kind="mustered")
    pairs = musters.values_list("payload__force", "payload__battle")
    force_ids = {UUID(force) for force, battle in pairs if UUID(battle) not in battle_ids}
    chief = Actor(seat=campaign.seats.get(is_officer=True))
    for force_id in force_ids:
        with writing(chief, campaign.pk, [force_id], COMMIT) as writer:
            for mustered in writer.facts_of(facts.Mustered):
                if mustered.battle not in battle_ids:
                    writer.void(mustered.id)
            if writer.staged:
                writer.summarise("Took back a muster, since the archive does not hold its battle")
                writer.commit()


def follow_headers(writer: Writer) -> None:
    """A muster counts while its force is in a battle that counts.

    An undo is left out: it puts back all that its action wrote, and a battle whose report is
    undone is under way again.
    """
    if writer.undoes:
        return
    for version in list(writer.staged.values()):
        earlier = writer.versions.get(version.fact.id)
        if earlier is None or not isinstance(version.fact, facts.BattleFought):
            continue
        fighting = _forces_in(version)
        for force_id in fighting ^ _forces_in(earlier):
            if mustered := _muster_of(writer, force_id, version.fact.id):
                _stage_void(writer, mustered.id, void=force_id not in fighting)


def _forces_in(header: Version) -> set[UUID]:
    if header.void or not isinstance(header.fact, facts.BattleFought):
        return set()
    return {side.force for side in header.fact.sides if side.force}


def _stage_void(writer: Writer, fact_id: UUID, void: bool) -> None:
    version = writer.staged.get(fact_id) or writer.versions[fact_id]
    if version.void != void:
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
    for version in (writer.versions | writer.staged).values():
        fact = version.fact
        if isinstance(fact, facts.Mustered) and (fact.force, fact.battle) == (force_id, battle_id):
            return fact
    return None
