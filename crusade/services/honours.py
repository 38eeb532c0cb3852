"""The choices that a battle leaves a unit: an honour to pick, or a failed test to pay for."""

from itertools import count
from uuid import UUID, uuid4, uuid5

from crusade.engine import facts, honours, out_of_action
from crusade.models import CrusadeCard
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
    with writing_for(actor, card.force, options) as (writer, force):
        unit, rolled = card_in(force, card.pk), pick
        fact_id = writer.new_id(facts.HonourTaken, facts.HonourDeclined)
        earlier = writer.versions[fact_id].fact if options.corrects else None
        taken = {
            f.award
            for f in writer.facts_of(facts.HonourTaken)
            if f.card == card.pk and f.id != fact_id
        }
        number = next(n for n in count() if n not in taken)
        if honours.has_dice(pick):
            if not (chosen or earlier):
                dice.accept_typed(writer.campaign, options.override)
        elif chosen:
            raise Refused.outright("choice-needed", "Give the faces of the die that you choose.")
        elif not options.dry_run:
            award = uuid5(card.pk, f"honour {number}")
            rolls = dice.rolls(writer.campaign, card.pk, pick.kind, award)
            rolled = honours.with_dice(unit, pick, rolls)
            dice.spend([card.pk], [pick.kind], award)
        fact = facts.HonourTaken(
            id=fact_id,
            force=force.id,
            card=card.pk,
            pick=rolled,
            by_app=rolled != pick
            or (isinstance(earlier, facts.HonourTaken) and earlier.by_app and earlier.pick == pick),
            chosen=chosen,
            award=number,
            replaces=replaces,
            unearned=not unit.pending_honours and getattr(earlier, "unearned", True),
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
        if not unit.failed_tests or (battle := unit.failed_tests[0].occasion.battle) is None:
            raise Refused.outright("no-failed-test", f"{card} has no failed test to settle.")
        failure = unit.failed_tests[0]
        if isinstance(consequence, facts.BattleScar):
            if consequence.roll and not options.corrects:
                dice.accept_typed(writer.campaign, options.override)
            rolls = (
                None if options.dry_run else dice.rolls(writer.campaign, card.pk, SCAR_ROLL, battle)
            )
            open_scars = [scar for scar in failure.scars if scar not in unit.scars]
            consequence = out_of_action.name_scar(force.rules, consequence, open_scars, rolls)
            if not options.dry_run:
                dice.spend([card.pk], [SCAR_ROLL], battle)
        elif consequence.honour is None and len(failure.honours) > 1:
            raise Refused.outright("blow-needs-honour", "Name the honour that is lost.")
        fact = facts.ConsequenceChosen(
            id=writer.new_id(facts.ConsequenceChosen),
            force=force.id,
            card=card.pk,
            battle=battle,
            consequence=consequence,
        )
        return _commit(writer, card, fact)


def _commit(writer: Writer, card: CrusadeCard, fact: facts.CardFact) -> WriteResult[CrusadeCard]:
    """Write a choice, summed up for the log in the words of the lines that it gives."""
    writer.write(fact)
    lines = writer.state_after().forces[fact.force].lines
    texts = [line.text for line in lines if line.occasion.fact == fact.id]
    writer.write(fact, f"{card}: {'; '.join(texts)}")
    return writer.commit().map(lambda books: books.cards[card.pk])
