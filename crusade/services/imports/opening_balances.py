"""The totals and service records in a Crusade export, as the opening balances of a force."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from crusade import limits
from crusade.engine import facts, paper
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Honour
from crusade.engine.tables import Counter, find_named
from crusade.services.imports import approval
from warledger.core.words import counted
from warledger.rosters import Award, Roster, ServiceRecord

# Counters as an export has them: the name and the count of each.
Counts = tuple[tuple[str, int], ...]


def force_balance(force: Force, roster: Roster) -> facts.ForceOpened | None:
    """None if the force has already fought or spent here, or the export says nothing new of it."""
    standing = roster.standing
    has_a_past = force.opened or force.results or force.requisitions
    if standing is None or has_a_past or approval.has_asked_for_a_balance(force):
        return None

    wins = min(standing.wins, limits.COUNT)
    losses = min(max(0, standing.battle_tally - wins), limits.COUNT)
    counters = _known_counters(force.rules, standing.counters, "force")
    says_nothing_new = (
        standing.requisition_points == force.requisition_points
        and standing.supply_limit in (None, force.supply_limit)
        and not (wins or losses or counters)
    )
    if says_nothing_new:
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


def card_balance(
    force_id: UUID, card: Card, service: ServiceRecord, enhancement: facts.Enhancement | None
) -> facts.CardOpened:
    rules = card.rules
    scars = [paper.scar_named(rules, scar.name, scar.crusade_points) for scar in service.scars]
    held = [_as_honour(rules, award) for award in service.honours + service.abilities]
    return facts.CardOpened(
        id=uuid4(),
        force=force_id,
        card=card.id,
        xp=service.xp,
        kills=service.kills,
        battles_fought=service.battles_fought,
        battles_survived=service.battles_survived,
        honours=tuple(honour for honour in held if paper.takes_slot(rules, honour)),
        abilities=tuple(honour for honour in held if not paper.takes_slot(rules, honour)),
        scars=tuple(scars),
        pending_honours=_honours_owed(card, service.xp, held, enhancement),
        enhancement=enhancement,
        legendary_veterans=service.legendary_veterans,
        counters=_known_counters(rules, service.counters, "unit"),
        veteran=service.has_served,
        imported=True,
        stated_crusade_points=service.crusade_points,
    )


def _honours_owed(
    card: Card, xp: int, held: list[facts.HeldHonour], enhancement: facts.Enhancement | None
) -> int:
    """An export does not say which honours were lost or declined, so each one missing is owed."""
    if not card.progresses:
        return 0
    earned = card.rules.experience.ranks_gained(xp)
    used = sum(paper.uses_a_rank(card.rules, honour) for honour in held)
    if enhancement or card.enhancement:
        used += 1
    return max(0, earned - used)


def _as_honour(rules: Rules, award: Award) -> facts.HeldHonour:
    """The campaign's own entry of that name, or else one that is just as the export has it."""
    honour_id = uuid4()
    if award.kind == "weapon-modification":
        return paper.modification(rules, award.name, award.weapon, honour_id)
    if award.kind == "trait" and (trait := paper.known_trait(rules, award.name, honour_id)):
        return trait
    # BattleScribe marks the cheapest relics just as it does traits, so a trait may be a relic.
    if award.kind in ("trait", "relic"):
        relic = paper.known_relic(rules, award.name, award.weapon, honour_id)
        if relic:
            return relic
    if known := paper.known_award(rules, award.name, award.weapon, honour_id):
        return known
    return facts.HeldHonour(
        id=honour_id,
        kind=award.kind,
        name=f"{award.name}: {award.weapon}" if award.weapon else award.name,
        weapon=award.weapon,
        crusade_points=_crusade_points(rules, award),
    )


def _crusade_points(rules: Rules, award: Award) -> int | None:
    """What the export says that an award is worth, or else for a relic, what its tier is."""
    if award.kind == "relic" and not award.crusade_points:
        tiers = [tiered.tier for tiered in rules.relic.values()]
        if tier := paper.find(award.tier, tiers):
            return tier.crusade_points
    return award.crusade_points


def _counter(rules: Rules, name: str, kept_on: str) -> Counter | None:
    counter = find_named(name, rules.counters)
    return counter if counter and counter.on == kept_on else None


def _known_counters(rules: Rules, counts: Counts, kept_on: str) -> dict[str, int]:
    known = {}
    for name, count in counts:
        if counter := _counter(rules, name, kept_on):
            known[counter.id] = count
    return known


def unknown_counters(rules: Rules, counts: Counts, kept_on: str) -> list[str]:
    """The export's counters that the campaign does not keep, in words."""
    return [
        name if count == 1 else f"{count}x {name}"
        for name, count in counts
        if not _counter(rules, name, kept_on)
    ]


def describe_force_balance(balance: facts.ForceOpened) -> str:
    parts = []
    if balance.requisition_points is not None:
        parts.append(f"{balance.requisition_points} RP")
    if balance.supply_limit is not None:
        parts.append(f"a Supply Limit of {balance.supply_limit:,}")
    if battles := sum(balance.record.values()):
        parts.append(f"{balance.record.get('win', 0)} of {battles} battles won")
    parts += [f"{count} {counter_id}" for counter_id, count in balance.counters.items()]
    return ", ".join(parts)


def describe_card_balance(card: Card, balance: facts.CardOpened) -> str:
    scars = [card.rules.scar[scar] if isinstance(scar, str) else scar for scar in balance.scars]
    honours = [Honour(**dict(held)) for held in balance.honours + balance.abilities]

    parts = [f"{balance.xp} XP"]
    if balance.kills:
        parts.append(counted(balance.kills, "kill"))
    if balance.legendary_veterans:
        parts.append("Legendary Veterans")
    parts += [honour.name for honour in honours if honour.name]
    parts += [f"{scar.name} (scar)" for scar in scars]
    if balance.enhancement:
        parts.append(f"{balance.enhancement.name} (Enhancement)")
    if honours or scars:
        crusade_points = replace(card, honours=honours, scars=scars).crusade_points
        parts.append(counted(crusade_points, "Crusade point"))
    if balance.pending_honours:
        parts.append(f"{counted(balance.pending_honours, 'honour')} to choose")
    return " · ".join(parts)


def summary(force: Force, imported: Sequence[facts.Proposed]) -> str:
    """What the officer is asked to approve, in a line."""
    supply_limit = force.supply_limit
    supply_used = force.supply_used
    card_balances = []
    parts = []
    for fact in imported:
        match fact:
            case facts.ForceOpened():
                parts.append(describe_force_balance(fact))
                supply_limit = fact.supply_limit or supply_limit
            case facts.CardOpened():
                card_balances.append(fact)
            case facts.UnitAdded():
                supply_used += fact.profile.points
            case facts.UnitRepriced():
                supply_used += fact.points - force.cards[fact.card].points

    if card_balances:
        xp = sum(balance.xp for balance in card_balances)
        parts.append(f"the record of {counted(len(card_balances), 'unit')}, with {xp} XP in all")
    supply = f"{supply_used:,} points of supply used"
    if supply_used > supply_limit:
        supply += f", which is {supply_used - supply_limit:,} over the limit"
    parts.append(supply)
    return f"An imported Crusade force: {'; '.join(parts)}"
