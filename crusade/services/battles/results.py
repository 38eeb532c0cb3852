from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles.sides import forces_in, notify_players
from crusade.services.fact_descriptions import headline
from crusade.services.ledger import Writer, writing
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


def answer(
    *,
    actor: Actor,
    side: BattleSide,
    agrees: bool,
    note: str = "",
    options: WriteOptions = COMMIT,
    verdict: str = "",
) -> WriteResult[Battle]:
    """With the `verdict` that its player read, it is refused if the result has changed since."""
    with writing(actor, side.battle.campaign_id, forces_of(side), options) as writer:
        writer.role.require_acts_for(side.seat_id)
        if side.battle_id not in writer.state.battles:
            raise Refused.outright("no-result", "This battle has no result to confirm or dispute.")
        now = Battle.objects.get(pk=side.battle_id).verdict
        if verdict not in ("", now):
            message = f"The result has changed, so nothing was confirmed. It is now: {now}."
            raise Refused.outright("preview-changed", message)
        stage_answer(writer, side, agrees, note)
        return writer.commit().map(lambda books: books.battles[side.battle_id]).showing(now)


def stage_answer(writer: Writer, side: BattleSide, agrees: bool, note: str) -> None:
    (force_id,) = forces_of(side)
    fact = facts.ResultAnswered(
        id=uuid4(), force=force_id, battle=side.battle_id, agrees=agrees, note=note
    )
    against = " and ".join(other.name for other in side.opponents)
    verb = "confirmed" if agrees else "disputed"
    writer.write(fact, f"{side} {verb} the result against {against}{f': {note}' if note else ''}")


def forces_of(side: BattleSide) -> list[UUID]:
    if side.force_id is None:
        raise Refused.outright("guest-side", "A guest has nothing to report or confirm.")
    return [side.force_id]


def uphold(
    *, actor: Actor, battle: Battle, options: WriteOptions = COMMIT, seen: int | None = None
) -> WriteResult[Battle]:
    """Rule that the result stands as reported, whoever has disputed or not confirmed it."""
    with writing(actor, battle.campaign_id, lambda: forces_in(battle), options) as writer:
        writer.role.require_officer()
        _require_unchanged(writer, battle, seen)
        if (header := writer.state.battles.get(battle.pk)) is None:
            raise Refused.outright("no-result", "This battle has no result to uphold.")
        writer.write(header.model_copy(update={"settled": True}), f"Upheld: {headline(header)}")
        drop_answers(writer, battle)
        return writer.commit().map(lambda books: books.battles[battle.pk])


def void(
    *, actor: Actor, battle: Battle, options: WriteOptions, seen: int | None = None
) -> WriteResult[Battle]:
    with writing(actor, battle.campaign_id, lambda: forces_in(battle), options) as writer:
        require_correctable(writer, battle)
        _require_unchanged(writer, battle, seen)
        if battle.pk not in writer.state.battles:
            raise Refused.outright("battle-void", "This battle is already void.")
        writer.void(battle.pk, f"Voided: {headline(writer.state.battles[battle.pk])}")
        if not options.dry_run:
            notify_players(writer.role, battle, f"{writer.role.seat} voided {battle}.")
        return writer.commit().map(lambda books: books.battles[battle.pk])


def _require_unchanged(writer: Writer, battle: Battle, seen: int | None) -> None:
    """For a ruling in one tap. `seen` is the ledger's last sequence when the desk was shown."""
    parts = [battle.pk, *(side.pk for side in battle.armies)]
    entries = writer.campaign.entries.filter(fact__in=parts)
    if seen is not None and entries.filter(sequence__gt=seen).exists():
        message = f"{battle} has changed since the desk was opened. Look at it again."
        raise Refused.outright("preview-changed", message)


def drop_answers(writer: Writer, battle: Battle) -> None:
    for answer in writer.facts_of(facts.ResultAnswered):
        if answer.battle == battle.pk:
            writer.void(answer.id)


def require_correctable(writer: Writer, battle: Battle) -> None:
    writer.require_correction()
    if not battle.recorded:
        raise Refused.outright("not-reported", "This battle has not been reported yet.")
