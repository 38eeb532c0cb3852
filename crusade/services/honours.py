"""The choices that a battle leaves a unit: an honour to pick, or a failed test to pay for.

The app's dice are stored against the award or the battle that they are for. A choice that is taken
back and made again therefore finds the same roll.
"""

from collections.abc import Sequence
from itertools import count
from uuid import UUID, uuid4, uuid5

from crusade.engine import facts, out_of_action, picks
from crusade.engine.held_weapons import WeaponIndex
from crusade.engine.state import Card, Force
from crusade.engine.tables import Award, Relic, Scar
from crusade.models import CrusadeCard
from crusade.services import stat_blocks
from crusade.services.ledger import Writer, card_in, writing_for
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

SCAR_ROLL = "scar"


def take(
    *,
    actor: Actor,
    card: CrusadeCard,
    pick: facts.Pick,
    replaces: UUID | None = None,
    chosen: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[CrusadeCard]:
    """Give a unit an honour. The app rolls any dice that the pick lacks.

    `chosen` says that its dice were not rolled, but picked from the table.
    """
    with writing_for(actor, card.force, options) as (writer, force):
        unit = card_in(force, card.pk)
        if not (options.override or options.corrects):
            _require_fitting_weapon(card, force, pick)
        fact_id = writer.new_id(facts.HonourTaken, facts.HonourDeclined)
        award = _next_award(writer, unit, fact_id)
        with_dice = _settle_dice(writer, unit, pick, award, chosen)

        by_app = with_dice != pick
        unearned = not unit.pending_honours
        corrected = writer.versions[fact_id].fact if options.corrects else None
        if isinstance(corrected, facts.HonourTaken):
            by_app = by_app or (corrected.by_app and corrected.pick == pick)
            unearned = unearned and corrected.unearned

        fact = facts.HonourTaken(
            id=fact_id,
            force=force.id,
            card=card.pk,
            pick=with_dice,
            by_app=by_app,
            chosen=chosen,
            award=award,
            replaces=replaces,
            unearned=unearned,
        )
        return _commit(writer, card, fact)


def decline(
    *, actor: Actor, card: CrusadeCard, options: WriteOptions = COMMIT
) -> WriteResult[CrusadeCard]:
    with writing_for(actor, card.force, options) as (writer, force):
        return _commit(writer, card, facts.HonourDeclined(id=uuid4(), force=force.id, card=card.pk))


def settle_test(
    *,
    actor: Actor,
    card: CrusadeCard,
    consequence: facts.Consequence,
    options: WriteOptions = COMMIT,
) -> WriteResult[CrusadeCard]:
    """Choose what the unit's oldest unpaid Out of Action failure costs it."""
    with writing_for(actor, card.force, options) as (writer, force):
        unit = card_in(force, card.pk)
        failure = next(iter(unit.failed_tests), None)
        if failure is None or failure.occasion.battle is None:
            raise Refused.outright(
                "no-failed-test", f"{card} has no failed Out of Action test to resolve."
            )
        battle_id = failure.occasion.battle

        if isinstance(consequence, facts.BattleScar):
            open_scars = [scar for scar in failure.scars if scar not in unit.scars]
            consequence = _settle_scar(writer, force, unit, battle_id, consequence, open_scars)
        elif consequence.honour is None and len(failure.honours) > 1:
            raise Refused.outright("blow-needs-honour", "Name the honour that is lost.")

        fact = facts.ConsequenceChosen(
            id=writer.new_id(facts.ConsequenceChosen),
            force=force.id,
            card=card.pk,
            battle=battle_id,
            consequence=consequence,
        )
        return _commit(writer, card, fact)


def weapon_index_of(card: CrusadeCard) -> WeaponIndex:
    return WeaponIndex(stat_blocks.shown([card])[card.pk])


def _require_fitting_weapon(card: CrusadeCard, force: Force, pick: facts.Pick) -> None:
    """The fold cannot check this, since a card's stats are outside the ledger."""
    entry: Relic | Award
    match pick:
        case facts.RelicChoice() if pick.relic in force.rules.relic:
            entry = force.rules.relic[pick.relic].relic
        case facts.AwardChoice() if pick.award in force.rules.award:
            entry = force.rules.award[pick.award]
        case _:
            return
    if entry.is_weapon and not weapon_index_of(card).may_take(pick.weapon, entry.changes):
        message = (
            f"{entry.name} is for a {entry.changes.weapons} weapon, and not the {pick.weapon}."
        )
        raise Refused.outright("weapon-kind", message)


def _next_award(writer: Writer, unit: Card, fact_id: UUID) -> int:
    """The lowest award number that none of the unit's other honours has."""
    taken = {
        honour.award
        for honour in writer.facts_of(facts.HonourTaken)
        if honour.card == unit.id and honour.id != fact_id
    }
    return next(number for number in count() if number not in taken)


def _settle_dice(
    writer: Writer, unit: Card, pick: facts.Pick, award: int, chosen: bool
) -> facts.Pick:
    """The pick with its dice, as typed or rolled now. A dry run rolls nothing."""
    options = writer.options
    if picks.has_dice(pick):
        if not (chosen or options.corrects):
            dice.accept_typed(writer.campaign, options.override)
        return pick
    if chosen:
        raise Refused.outright("choice-needed", "Give the die roll of the result that you chose.")
    if options.dry_run:
        return pick

    occasion = uuid5(unit.id, f"honour {award}")
    rolls = dice.rolls(writer.campaign, unit.id, pick.kind, occasion)
    rolled = picks.with_dice(unit, pick, rolls)
    dice.spend([unit.id], [pick.kind], occasion)
    return rolled


def _settle_scar(
    writer: Writer,
    force: Force,
    unit: Card,
    battle_id: UUID,
    choice: facts.BattleScar,
    open_scars: Sequence[Scar],
) -> facts.BattleScar:
    """The scar that was chosen, typed or is rolled now. A dry run rolls nothing."""
    options = writer.options
    if choice.roll and not options.corrects:
        dice.accept_typed(writer.campaign, options.override)
    if options.dry_run:
        return out_of_action.name_scar(force.rules, choice, open_scars, None)

    rolls = dice.rolls(writer.campaign, unit.id, SCAR_ROLL, battle_id)
    scar = out_of_action.name_scar(force.rules, choice, open_scars, rolls)
    dice.spend([unit.id], [SCAR_ROLL], battle_id)
    return scar


def _commit(writer: Writer, card: CrusadeCard, fact: facts.CardFact) -> WriteResult[CrusadeCard]:
    """The fact is staged twice, because its line in the log is what the fold says of it."""
    writer.write(fact)
    lines = writer.state_after().forces[fact.force].lines
    texts = [line.text for line in lines if line.occasion.fact == fact.id]
    writer.write(fact, f"{card}: {'; '.join(texts)}")
    return writer.commit().map(lambda rows: rows.cards[card.pk])
