"""A reported result: a player confirms or disputes it, and an officer upholds or voids it.

An answer changes no total. A disputed battle counts as it was reported until an officer rules.
"""

from uuid import uuid4

from crusade.engine import facts
from crusade.models import Battle, BattleSide
from crusade.services.battles.sides import notify_players, reload_forces, require_force_id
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
    """Confirm or dispute. Given the `verdict` that the player read, it refuses a changed result."""
    with writing(actor, side.battle.campaign_id, [require_force_id(side)], options) as writer:
        writer.role.require_acts_for(side.seat_id)
        if side.battle_id not in writer.state.battles:
            raise Refused.outright("no-result", "This battle has no result to confirm or dispute.")
        current = Battle.objects.get(pk=side.battle_id).verdict
        if verdict and verdict != current:
            message = f"The result has changed, so nothing was confirmed. It is now: {current}."
            raise Refused.outright("preview-changed", message)
        stage_answer(writer, side, agrees=agrees, note=note)
        return writer.commit().map(lambda rows: rows.battles[side.battle_id]).showing(current)


def uphold(
    *, actor: Actor, battle: Battle, options: WriteOptions = COMMIT, seen: int | None = None
) -> WriteResult[Battle]:
    """Rule that the result stands as reported, whoever has disputed or not confirmed it."""
    with writing(actor, battle.campaign_id, lambda: reload_forces(battle), options) as writer:
        writer.role.require_officer()
        _require_unchanged(writer, battle, seen)
        header = writer.state.battles.get(battle.pk)
        if header is None:
            raise Refused.outright("no-result", "This battle has no result to keep.")
        writer.write(header.model_copy(update={"settled": True}), f"Upheld: {headline(header)}")
        void_answers(writer, battle)
        return writer.commit().map(lambda rows: rows.battles[battle.pk])


def void(
    *, actor: Actor, battle: Battle, options: WriteOptions, seen: int | None = None
) -> WriteResult[Battle]:
    """Void the header. Its halves stay in the ledger, and count for nothing without it."""
    with writing(actor, battle.campaign_id, lambda: reload_forces(battle), options) as writer:
        require_correctable(writer, battle)
        _require_unchanged(writer, battle, seen)
        header = writer.state.battles.get(battle.pk)
        if header is None:
            raise Refused.outright("battle-void", "This battle is already void.")
        writer.void(battle.pk, f"Voided: {headline(header)}")
        if not options.dry_run:
            notify_players(writer.role, battle, f"{writer.role.seat} voided {battle}.")
        return writer.commit().map(lambda rows: rows.battles[battle.pk])


def stage_answer(writer: Writer, side: BattleSide, *, agrees: bool, note: str) -> None:
    fact = facts.ResultAnswered(
        id=uuid4(), force=require_force_id(side), battle=side.battle_id, agrees=agrees, note=note
    )
    verb = "confirmed" if agrees else "disputed"
    opponents = " and ".join(other.name for other in side.opponents)
    summary = f"{side} {verb} the result against {opponents}"
    writer.write(fact, f"{summary}: {note}" if note else summary)


def dispute_note(claimed: facts.Result) -> str:
    """The note for a side that disputes the header by reporting another result."""
    return f"It was a {facts.RESULT_NAMES[claimed].lower()} for us."


def void_answers(writer: Writer, battle: Battle) -> None:
    for fact in writer.facts_of(facts.ResultAnswered):
        if fact.battle == battle.pk:
            writer.void(fact.id)


def require_correctable(writer: Writer, battle: Battle) -> None:
    writer.require_correction()
    if not battle.recorded:
        raise Refused.outright("not-reported", "This battle has not been reported yet.")


def _require_unchanged(writer: Writer, battle: Battle, seen: int | None) -> None:
    """For a one-tap ruling. `seen` is the ledger's last sequence when the desk was shown."""
    fact_ids = [battle.pk, *(side.pk for side in battle.armies)]
    entries = writer.campaign.entries.filter(fact__in=fact_ids)
    if seen is not None and entries.filter(sequence__gt=seen).exists():
        message = f"{battle} has changed since the desk was opened. Look at it again."
        raise Refused.outright("preview-changed", message)
