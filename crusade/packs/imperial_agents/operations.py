"""A Shadow Operation's beginning, its outcome, and what is bought once in it."""

from crusade.engine import out_of_action
from crusade.packs.imperial_agents import threats
from crusade.packs.imperial_agents.threats import (
    CONTROL,
    INFLUENCE,
    INTRIGUE,
    INVESTIGATION,
    POOLS,
    THREATS,
    USED,
)
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Force,
    NotAllowed,
    Record,
    Records,
    casualties,
    gain_rp,
    give_honour,
    give_scar,
    honours,
    purchases,
    units,
)

COMPLETED = Records("operations-completed")

AGENTS = "AGENTS OF THE IMPERIUM"
ASSETS = "vermilion-level-assets"
THREATS_IN_AN_OPERATION = 3
HEAD_STARTS = {
    "secret-forces": INFLUENCE,
    "trained-by-a-legend": INTRIGUE,
    "master-of-spies": INVESTIGATION,
}
SHAMEFUL_SCARS = ("disgraced", "mark-of-shame")
POINTS_TO_SELL = 3


def characters(force: Force) -> list[Card]:
    return units.having(force, AGENTS, "CHARACTER")


def begin(force: Force, ask: Ask) -> Effects:
    why = "A new Shadow Operation"
    levels = _ask_levels(ask)
    records = [threats.new(number, level) for number, level in enumerate(levels, 1)]
    yield THREATS.set(force, records, ", ".join(level.title() for level in levels))
    yield USED.clear(force, why)
    for counter in (CONTROL, INVESTIGATION, INFLUENCE, INTRIGUE):
        yield counter.set(force, 0, why)
    for asset_id, pool in HEAD_STARTS.items():
        if threats.has_asset(force, asset_id):
            yield pool.add(force, 1, force.rules.award[asset_id].name)


def _ask_levels(ask: Ask) -> list[str]:
    options = {"roll": "Roll for it"} | {level: level.title() for level in threats.LEVELS}
    labels = [f"The level of Threat {number + 1}" for number in range(THREATS_IN_AN_OPERATION)]
    with ask.together():
        levels = [ask.choice("level", label, options) for label in labels]
    with ask.together():
        for position, label in enumerate(labels):
            if levels[position] == "roll":
                levels[position] = list(threats.LEVELS)[(ask.roll("level-roll", label) - 1) // 2]
    return levels


def cease(force: Force, ask: Ask) -> Effects:
    outcome = CONTROL.stage(force)
    why = outcome.name
    earlier = COMPLETED.of(force)
    record = Record(name=f"Sub-sector {len(earlier) + 1}", values={"control": CONTROL.of(force)})
    yield COMPLETED.set(force, [*earlier, record], f"{record.name}, {why}")
    match outcome.id:
        case "total-collapse":
            for card in units.that_progress(units.having(force, AGENTS)):
                yield from casualties.scar_or_blow(force, card, ask, why)
        case "shameful-losses":
            yield from _shame_one(force, ask, why)
        case "ongoing-unrest":
            yield gain_rp(1, why)
        case "purgation-complete":
            yield gain_rp(ask.roll("outcome-rp", f"{why}: RP", "D3"), why)
            yield from _give_assets(force, ask, 1)
        case "masterful-execution":
            yield gain_rp(ask.roll("outcome-rp", f"{why}: RP"), why)
            yield from _give_assets(force, ask, 2)


def _shame_one(force: Force, ask: Ask, why: str) -> Effects:
    among = units.that_progress(characters(force))
    if not among:
        return
    card = ask.one("shamed", f"{why}: which CHARACTER pays for it?", among)
    costs = out_of_action.possible_costs(force, card)
    options = {scar.id: scar.name for scar in costs.scars if scar.id in SHAMEFUL_SCARS}
    if costs.honours or not options:
        options["blow"] = "A Devastating Blow"
    chosen = ask.choice("consequence", f"What does {card.name} take?", options, card)
    if chosen == "blow":
        yield from casualties.take_blow(card, ask, why)
    else:
        yield give_scar(card, chosen, why)


def _give_assets(force: Force, ask: Ask, most: int) -> Effects:
    among = units.that_progress(characters(force))
    able = [card for card in among if honours.awards_for(force, card, ASSETS)]
    for card in ask.some("asset-takers", "Who gains a Vermilion-level Asset?", able, most, least=1):
        if assets := honours.awards_for(force, card, ASSETS):
            pick = honours.pick_award(card, ask, assets)
            yield from honours.make_room(card, ask, pick.award)
            yield give_honour(card, pick, "a Vermilion-level Asset")


def use_once(force: Force, requisition_id: str) -> Effects:
    if not threats.active(force):
        raise NotAllowed("No Shadow Operation is under way.")
    yield from purchases.use_once(force, USED, requisition_id, "in each Shadow Operation", "bought")


def privateer(force: Force, ask: Ask) -> Effects:
    why = "Privateering"
    options = {tally: f"Gain D3 {tally.title()} points" for tally in POOLS}
    if _points_held(force) >= POINTS_TO_SELL:
        options["rp"] = "Lose 3 points, and gain D3+1 RP"
    chosen = ask.choice("privateering", why, options)
    if chosen in POOLS:
        yield POOLS[chosen].add(force, ask.roll("plunder", f"{why}: points", "D3"), why)
        return
    for _ in range(POINTS_TO_SELL):
        yield from _lose_a_point(force, ask, why)
    yield gain_rp(ask.roll("plunder", f"{why}: RP", "D3+1"), why)


def _points_held(force: Force) -> int:
    total = sum(pool.of(force) for pool in POOLS.values())
    for threat in threats.active(force):
        total += sum(max(0, threat.record.number(tally)) for tally in POOLS)
    return total


def _lose_a_point(force: Force, ask: Ask, why: str) -> Effects:
    options = {}
    allocated = {}
    for tally, pool in POOLS.items():
        if pool.of(force):
            options[tally] = f"Unallocated {tally.title()}"
        for threat in threats.active(force):
            if threat.record.number(tally) > 0:
                key = f"{threat.key}-{tally}"
                options[key] = f"{tally.title()} on {threat.record.name}"
                allocated[key] = (threat, tally)
    chosen = ask.choice("point-lost", "Which point is lost?", options)
    if chosen in POOLS:
        yield POOLS[chosen].add(force, -1, why)
    else:
        threat, tally = allocated[chosen]
        yield from threats.change(force, threat, tally, -1, why)
