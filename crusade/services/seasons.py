"""Sets up the next season: the same rules and, if they carry over, the same forces."""

from collections.abc import Iterator, Mapping
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.carry_over import facts_for, trackers_for
from crusade.models import CrusadeCard, OrderOfBattle, pack_of, plays_codexes, rules_of
from crusade.services import forces, house_rules, ledger, packs, stat_blocks
from crusade.services.fixtures import availability
from crusade.services.war import seasons as war_seasons
from warledger.access import Actor
from warledger.core.facts import Problem, Severity
from warledger.ledger.writes import COMMIT, WriteOptions
from warledger.models import Campaign, Seat
from warledger.pictures import services as pictures


def unsettled(campaign: Campaign) -> Iterator[Problem]:
    """What carrying the forces over now would lose."""
    for force in campaign.forces.filter(void=False, seat__removed=False).with_cards():
        if failed := [card.name for card in force.serving if card.pending_tests]:
            message = f"Resolve the failed Out of Action tests first: {', '.join(failed)}."
            yield Problem("failed-tests", message, Severity.IMPOSSIBLE)
        if force.proposals:
            yield Problem("unsettled", f"{force} is waiting for your answer at the desk.")
        if force.steps_open:
            yield Problem("unsettled", f"{force} has questions to answer, and would lose them.")
        fought = force.sides.filter(void=False, battle__void=False, battle__recorded=True)
        if fought.filter(reported=False).exists():
            yield Problem("unsettled", f"{force} has a battle to report, and would lose its XP.")
        elif campaign.packs and ledger.read_force(force).mustered:
            message = f"{force} has mustered for a battle. Have it reported or called off."
            yield Problem("unsettled", message)


def set_up(
    actor: Actor, old: Campaign, new: Campaign, seats: Mapping[UUID, Seat], carry_over: bool
) -> None:
    with ledger.writing(actor, new.pk, None, COMMIT) as writer:
        packs.stage_choice(writer, packs.book_copy(old), plays_codexes(old))
        if old.house_rules:
            same_rules = facts.HouseRulesSet(id=uuid4(), pack=pack_of(old))
            writer.write(same_rules, f"House rules carried over from {old}", house_rules.THE_START)
        writer.commit()
    availability.carry_over(seats)
    force_ids = _carry_forces(actor, old, new, seats) if carry_over else {}
    war_seasons.carry_over(actor, old, new, force_ids)


def _carry_forces(
    actor: Actor, old: Campaign, new: Campaign, seats: Mapping[UUID, Seat]
) -> dict[UUID, UUID]:
    """Gives their new ids, by the old."""
    base = max(old.chapters.filter(void=False).values_list("base_supply", flat=True), default=0)
    if base > rules_of(old).force.supply_limit:
        house_rules.begin_chapter(actor=actor, campaign=new, name=new.name, base_supply=base)
    playing = old.forces.filter(void=False, seat__in=seats)
    return {force.pk: _carry(actor, force, seats[force.seat_id]).pk for force in playing}


def _carry(actor: Actor, old: OrderOfBattle, seat: Seat) -> OrderOfBattle:
    state = ledger.read_force(old)
    force = forces.found(
        actor=actor,
        seat=seat,
        name=old.name,
        faction=old.faction,
        lore=old.lore,
        colour=old.colour,
        last_season=state,
    ).row
    card_ids = {card_id: uuid4() for card_id in state.cards}
    with ledger.writing_for(actor, force, WriteOptions(override="Carried over")) as (writer, _):
        stat_blocks.carry_over(old, force, card_ids)
        balance, *units = facts_for(state, force.pk, card_ids, uuid4)
        writer.write(balance, f"{force} carried over from {old.campaign}")
        for fact in units:
            writer.write(fact)
        writer.write(trackers_for(state, force.pk, card_ids, uuid4()))
        writer.commit()
    described = [
        CrusadeCard(pk=card_ids[row.pk], lore=row.lore) for row in old.all_cards if row.lore
    ]
    CrusadeCard.objects.bulk_update(described, ["lore"])
    serving_ids = {card.pk: card_ids[card.pk] for card in old.serving}
    pictures.carry_over(old.campaign, seat.campaign, {old.pk: force.pk} | serving_ids)
    return force
