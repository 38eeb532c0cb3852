"""The records in a Crusade export, as the opening balances of a force and its cards."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from crusade import limits
from crusade.engine import facts, paper
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Honour
from crusade.engine.tables import Counter, find_named
from crusade.services.imports import approval
from warledger.rosters import Award, Roster, Service

Counts = tuple[tuple[str, int], ...]


def of_force(force: Force, roster: Roster) -> facts.ForceOpened | None:
    """For a force that has yet to fight or spend here, if the export says anything new of it."""
    standing = roster.standing
    asked = any(isinstance(fact, facts.ForceOpened) for fact in approval.waiting(force))
    if standing is None or asked or force.opened or force.results or force.requisitions:
        return None
    wins = min(standing.wins, limits.COUNT)
    losses = min(max(0, standing.battle_tally - wins), limits.COUNT)
    counters = _known_counters(force.rules, standing.counters, "force")
    is_the_same = (
        standing.requisition_points == force.requisition_points
        and standing.supply_limit in (None, force.supply_limit)
        and not (wins or losses or counters)
    )
    if is_the_same:
        return None
    return facts.ForceOpened(
        id=uuid4(),
        force=force.id,
        requisition_points=standing.requisition_points,
        supply_limit=standing.supply_limit,
        record={"win": wins, "loss": losses},
        counters=counters,
        founding_hero_closed=any(unit.enhancement for unit in roster.units),
        imported=True,
    )


def of_card(
    force_id: UUID, card: Card, service: Service, enhancement: facts.Enhancement | None
) -> facts.CardOpened:
    rules = card.rules
    honours = [_held(rules, a) for a in service.awards if a.kind not in ("ability", "scar")]
    # An export does not say which honours were lost or declined, so each one missing is owed.
    used = len(honours) + bool(enhancement or card.enhancement)
    owed = rules.experience.ranks_gained(service.xp) - used if card.progresses else 0
    return facts.CardOpened(
        id=uuid4(),
        force=force_id,
        card=card.id,
        xp=service.xp,
        kills=service.kills,
        battles_fought=service.battles_fought,
        battles_survived=service.battles_survived,
        honours=tuple(honours),
        abilities=tuple(_held(rules, a) for a in service.awards if a.kind == "ability"),
        scars=tuple(
            paper.scar_named(rules, award.name, award.crusade_points)
            for award in service.awards
            if award.kind == "scar"
        ),
        pending_honours=max(0, owed),
        enhancement=enhancement,
        legendary_veterans=service.legendary_veterans,
        counters=_known_counters(rules, service.counters, "unit"),
        veteran=service.has_served,
        imported=True,
        stated_crusade_points=service.crusade_points,
    )


def _held(rules: Rules, award: Award) -> facts.HeldHonour:
    """The campaign's own entry of that name, or else one that is just as the export has it."""
    honour_id = uuid4()
    if award.kind == "weapon-modification":
        return paper.modification(rules, award.name, award.weapon, honour_id)
    known = None
    if award.kind == "trait":
        known = paper.known_trait(rules, award.name, honour_id)
    # BattleScribe gives no way to tell the least of the relics from a trait.
    if not known and award.kind != "ability":
        known = paper.known_relic(rules, award.name, award.weapon, honour_id)
    if known:
        return known
    worth = award.crusade_points
    if award.kind == "relic" and not worth:
        tiers = [tier for tier, _ in rules.relic.values()]
        worth = tier.crusade_points if (tier := paper.find(award.tier, tiers)) else worth
    return facts.HeldHonour(
        id=honour_id,
        kind=award.kind,
        name=f"{award.name}: {award.weapon}" if award.weapon else award.name,
        weapon=award.weapon,
        crusade_points=worth,
    )


def _counter(rules: Rules, name: str, on: str) -> Counter | None:
    counter = find_named(name, rules.counters)
    return counter if counter and counter.on == on else None


def _known_counters(rules: Rules, counts: Counts, on: str) -> dict[str, int]:
    return {counter.id: count for name, count in counts if (counter := _counter(rules, name, on))}


def other_counters(rules: Rules, counts: Counts, on: str) -> list[str]:
    """In words, those that the campaign has no counter for."""
    return [
        name if count == 1 else f"{count}x {name}"
        for name, count in counts
        if not _counter(rules, name, on)
    ]


def force_in_words(record: facts.ForceOpened) -> str:
    parts = []
    if record.requisition_points is not None:
        parts.append(f"{record.requisition_points} RP")
    if record.supply_limit is not None:
        parts.append(f"a Supply Limit of {record.supply_limit:,}")
    if battles := sum(record.record.values()):
        parts.append(f"{record.record.get('win', 0)} of {battles} battles won")
    parts += [f"{count} {slug}" for slug, count in record.counters.items()]
    return ", ".join(parts)


def card_in_words(card: Card, record: facts.CardOpened) -> str:
    scars = [card.rules.scar[scar] if isinstance(scar, str) else scar for scar in record.scars]
    honours = [Honour(**dict(held)) for held in record.honours + record.abilities]
    worth = replace(card, honours=honours, scars=scars).crusade_points
    parts = [
        f"{record.xp} XP",
        f"{record.kills} kill{'s' * (record.kills != 1)}" if record.kills else "",
        "Legendary Veterans" if record.legendary_veterans else "",
        *(honour.name for honour in honours),
        *(f"{scar.name} (scar)" for scar in scars),
        f"{record.enhancement.name} (Enhancement)" if record.enhancement else "",
    ]
    if honours or scars:
        parts.append(f"{worth} Crusade point{'s' * (abs(worth) != 1)}")
    if owed := record.pending_honours:
        parts.append(f"{owed} honour{'s' * (owed != 1)} to choose")
    return " · ".join(filter(None, parts))


def summary(force: Force, arriving: Sequence[facts.Proposed]) -> str:
    """What the officer is asked to approve, in a line."""
    limit = force.supply_limit
    used = force.supply_used
    parts = []
    for fact in arriving:
        match fact:
            case facts.ForceOpened():
                parts.append(force_in_words(fact))
                limit = fact.supply_limit or limit
            case facts.UnitAdded():
                used += fact.profile.points
            case facts.UnitRepriced():
                used += fact.points - force.cards[fact.card].points
    if records := [fact for fact in arriving if isinstance(fact, facts.CardOpened)]:
        veterans = f"{len(records)} unit{'s' * (len(records) != 1)}"
        parts.append(f"the record of {veterans}, with {sum(fact.xp for fact in records)} XP in all")
    over = f", which is {used - limit:,} over the limit" if used > limit else ""
    parts.append(f"{used:,} points of supply used{over}")
    return f"An imported Crusade force: {'; '.join(parts)}"
