"""What a force takes into the next season, so that it plays on as it would in one long one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from uuid import UUID

from crusade.engine import facts
from crusade.engine.requisitions import founding_hero_open
from crusade.engine.state import Card, Force


def facts_for(
    force: Force, force_id: UUID, card_ids: Mapping[UUID, UUID], new_id: Callable[[], UUID]
) -> Iterator[facts.ForceFact]:
    """The force's opening balance, then its units. `card_ids` are the new ones, by the old."""
    yield _force_balance(force, force_id, new_id())
    for card in force.cards.values():
        card_id = card_ids[card.id]
        yield facts.UnitAdded(id=card_id, force=force_id, name=card.name, profile=card.profile)
        yield _card_balance(card, force_id, card_id, new_id())
        if card.edited_stats:
            yield facts.StatsEdited(
                id=new_id(), force=force_id, card=card_id, stat_block=card.edited_stats
            )
        if card.below_datasheet:
            yield facts.PriceQueried(
                id=new_id(), force=force_id, card=card_id, shortfall=card.below_datasheet
            )


def _force_balance(force: Force, force_id: UUID, fact_id: UUID) -> facts.ForceOpened:
    """Wins, draws and losses are left behind, so that the new standings start level."""
    return facts.ForceOpened(
        id=fact_id,
        force=force_id,
        requisition_points=force.requisition_points,
        supply_limit=force.supply_limit,
        base_supply=force.base_supply,
        counters=force.counters,
        extra_marks=force.extra_marks,
        founding_hero_closed=not founding_hero_open(force),
    )


def _card_balance(card: Card, force_id: UUID, card_id: UUID, fact_id: UUID) -> facts.CardOpened:
    return facts.CardOpened(
        id=fact_id,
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
        pending_honours=card.pending_honours,
        enhancement=card.enhancement,
        legendary_veterans=card.legendary_veterans,
        counters=card.counters,
        fate=card.fate,
        **{total: getattr(card, total) for total in facts.CAREER_TOTALS},
    )
