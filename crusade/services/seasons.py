"""Sets up the next season, so that a force plays on as it would have in one long one."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.requisitions import founding_hero_open
from crusade.engine.state import Card, Force
from crusade.models import CrusadeCard, OrderOfBattle, pack_of, rules_of
from crusade.services import forces, house_rules, ledger
from warledger.access import Actor
from warledger.core.facts import Problem, Severity
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign, Seat

KEPT = (*facts.TALLIES, "pending_honours", "enhancement", "legendary_veterans", "counters", "fate")


def unsettled(campaign: Campaign) -> Iterator[Problem]:
    """What carrying the forces over now would lose."""
    for force in campaign.forces.filter(void=False, seat__removed=False).with_cards():
        if failed := [card.name for card in force.serving if card.pending_tests]:
            message = f"Settle the failed tests first: {', '.join(failed)}."
            yield Problem("failed-tests", message, Severity.IMPOSSIBLE)
        if force.proposals:
            yield Problem("unsettled", f"{force} is waiting for your answer at the desk.")
        fought = force.sides.filter(void=False, battle__void=False, battle__recorded=True)
        if fought.filter(reported=False).exists():
            yield Problem("unsettled", f"{force} has a battle to report, and would lose its XP.")


def set_up(
    actor: Actor, old: Campaign, new: Campaign, seats: Mapping[UUID, Seat], carry_over: bool
) -> None:
    if old.house_rules:
        house_rules.change(
            actor=actor, campaign=new, edit=lambda _: pack_of(old).as_json(), from_the_start=True
        )
    if not carry_over:
        return
    base = max(old.chapters.filter(void=False).values_list("base_supply", flat=True), default=0)
    if base > rules_of(old).force.supply_limit:
        house_rules.begin_chapter(actor=actor, campaign=new, name=new.name, base_supply=base)
    for force in old.forces.filter(void=False, seat__in=seats):
        _carry(actor, force, seats[force.seat_id])


def _carry(actor: Actor, old: OrderOfBattle, seat: Seat) -> None:
    state = ledger.read_force(old)
    force = forces.found(
        actor=actor, seat=seat, name=old.name, faction=old.faction, lore=old.lore
    ).row
    forces.edit(actor=actor, force=force, version=None, team=old.team)
    ids = {card_id: uuid4() for card_id in state.cards}
    with ledger.writing_for(actor, force, WriteOptions(override="Carried over")) as (writer, _):
        writer.write(balance_of(state, force.pk), f"{force} carried over from {old.campaign}")
        for card in state.cards.values():
            for fact in _facts_of(card, force.pk, ids[card.id]):
                writer.write(fact)
        writer.commit()
    described = [CrusadeCard(pk=ids[row.pk], lore=row.lore) for row in old.all_cards if row.lore]
    CrusadeCard.objects.bulk_update(described, ["lore"])


def _facts_of(card: Card, force_id: UUID, card_id: UUID) -> Iterator[facts.ForceFact]:
    yield facts.UnitAdded(id=card_id, force=force_id, name=card.name, profile=card.profile)
    yield card_balance(card, force_id, card_id)
    if shortfall := card.below_datasheet:
        yield facts.PriceQueried(id=uuid4(), force=force_id, card=card_id, shortfall=shortfall)


def balance_of(state: Force, force_id: UUID) -> facts.ForceOpened:
    """The record is left behind, so that the new standings start level."""
    return facts.ForceOpened(
        id=uuid4(),
        force=force_id,
        requisition_points=state.requisition_points,
        supply_limit=state.supply_limit,
        base_supply=state.base_supply,
        counters=state.counters,
        extra_marks=state.extra_marks,
        founding_hero_closed=not founding_hero_open(state),
    )


def card_balance(card: Card, force_id: UUID, card_id: UUID) -> facts.CardOpened:
    return facts.CardOpened(
        id=uuid4(),
        force=force_id,
        card=card_id,
        honours=tuple(facts.HeldHonour(**asdict(honour)) for honour in card.honours),
        veteran=card.has_fought,
        honours_ahead=max(0, card.honours_claimed - card.honours_earned),
        abilities=tuple(facts.HeldHonour(**asdict(ability)) for ability in card.abilities),
        scars=tuple(
            scar.id if scar.id in card.rules.scar else facts.HeldScar(**dict(scar))
            for scar in card.scars
        ),
        **{name: getattr(card, name) for name in KEPT},
    )
