"""What a force takes into the next season, so that it plays on as it would in one long one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from uuid import UUID

from crusade.engine import facts, spoils
from crusade.engine.facts import effects
from crusade.engine.opening_balances import SOURCE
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


def trackers_for(
    force: Force, force_id: UUID, card_ids: Mapping[UUID, UUID], fact_id: UUID
) -> facts.TrackersCarried:
    """The fact that follows the force's units, since it names them."""
    force = force.copy()
    spoils.withdraw(force, "the season ended")
    carried: list[effects.AnyEffect] = list(_trackers(force, None, card_ids))
    for card in force.cards.values():
        card_id = card_ids[card.id]
        carried += _trackers(card, card_id, card_ids)
        for keyword, gained in card.keyword_changes.items():
            carried.append(
                effects.ChangeKeywords(why=SOURCE, card=card_id, keywords=(keyword,), gained=gained)
            )
    for granted in force.perks:
        owner = card_ids[granted.card] if granted.card else None
        carried.append(effects.GrantPerk(why=granted.source, card=owner, perk=granted.perk))
    return facts.TrackersCarried(id=fact_id, force=force_id, effects=tuple(carried))


def _trackers(
    holder: Force | Card, card_id: UUID | None, card_ids: Mapping[UUID, UUID]
) -> Iterator[effects.SetTracker]:
    def new_id(old: UUID | None) -> UUID | None:
        return card_ids.get(old) if old else None

    for tracker_id, value in holder.trackers.items():
        tracker = holder.rules.tracker.get(tracker_id)
        if tracker and tracker.for_a_chapter:
            continue
        records = tuple(row.model_copy(update={"unit": new_id(row.unit)}) for row in value.records)
        renewed = value.model_copy(update={"unit": new_id(value.unit), "records": records})
        yield effects.SetTracker(why=SOURCE, card=card_id, tracker=tracker_id, value=renewed)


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
