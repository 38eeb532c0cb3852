"""Expeditions: launching one, its goal and contract, and its end."""

from typing import NamedTuple

from crusade.packs.leagues_of_votann import assets, resources
from crusade.packs.leagues_of_votann.assets import PENALTY
from crusade.packs.leagues_of_votann.resources import (
    CONTRACT,
    CONTRACT_PROGRESS,
    CONTRACTS,
    FUNDAMENTAL,
)
from crusade.steps import (
    Ask,
    Battle,
    Choice,
    Choices,
    Effects,
    Force,
    Holder,
    Number,
    gain_xp,
    units,
)

BACKING = Choice("expedition-backing")
GOAL = Choice("expedition-goal")
BATTLES = Number("expedition-battles")
LENGTH = Number("expedition-length")
GOAL_PROGRESS = Number("goal-progress")
CONTRACT_TARGET = Number("contract-target")
BACKINGS_COMPLETED = Choices("backings-completed")
CONTRACTS_COMPLETED = Choices("contracts-completed")

# Every goal asks for three of something.
GOAL_TARGET = 3


class Backing(NamedTuple):
    price: int
    battles: int


BACKINGS = {
    "lean-operation": Backing(0, 5),
    "balanced-stake": Backing(30, 6),
    "high-investment": Backing(60, 7),
}


def is_at_full_length(force: Holder) -> bool:
    return BACKING.is_set(force) and BATTLES.of(force) >= LENGTH.of(force)


def launch(force: Force, ask: Ask) -> Effects:
    wealth = sum(resource.of(force) for resource in FUNDAMENTAL)
    backings = BACKING.explained(force)
    affordable = {key: text for key, text in backings.items() if BACKINGS[key].price <= wealth}
    with ask.together():
        backing_id = ask.choice("backing", "Its backing", affordable)
        goal_id = ask.choice("goal", "Its goal", GOAL.explained(force))
        contracts = ask.choices(
            "contract", "A guild contract, if any", CONTRACT.explained(force), 1
        )

    why = "A new expedition"
    backing = BACKINGS[backing_id]
    yield from _pay_in_any_mix(force, ask, backing.price, BACKING.options(force)[backing_id])
    yield from _reset_the_counts(force, why)
    yield BACKING.set(force, backing_id, why)
    yield LENGTH.set(force, backing.battles, why)
    yield GOAL.set(force, goal_id, why)
    for contract_id in contracts:
        yield CONTRACT.set(force, contract_id, why)
        yield CONTRACT_TARGET.set(force, CONTRACTS[contract_id].target, why)


def _pay_in_any_mix(force: Force, ask: Ask, price: int, why: str) -> Effects:
    """The most plentiful resource makes up whatever the player does not pay in the others."""
    main = max(FUNDAMENTAL, key=lambda resource: resource.of(force))
    owed = price
    unasked = [resource for resource in FUNDAMENTAL if resource != main]
    while unasked:
        resource = unasked.pop(0)
        elsewhere = sum(other.of(force) for other in (main, *unasked))
        label = f"{resource.name(force)} to spend. {main.name(force)} will make up {price}"
        most = min(owed, resource.of(force))
        paid = ask.number(f"pay-{resource.id}", label, most, least=max(0, owed - elsewhere))
        yield resource.add(force, -paid, why)
        owed -= paid
    yield main.add(force, -owed, why)


def count_a_battle(force: Force, battle: Battle) -> Effects:
    if not BACKING.is_set(force):
        return
    yield BATTLES.add(force, 1, "Fought a battle")
    if battle.won:
        yield from advance(force, "monopolise-site", "Won a battle")
    if battle.agenda_xp("prospecting") >= 2:
        yield from advance(force, "farstryd-exploration", "Prospecting")
    yield from resources.count_xp(force, sum(map(battle.xp, force.serving)), "XP from a battle")


def advance(force: Force, goal_id: str, why: str) -> Effects:
    if GOAL.of(force) == goal_id:
        yield GOAL_PROGRESS.add(force, 1, why)


def end(force: Force, ask: Ask) -> Effects:
    why = "the expedition has ended"
    yield PENALTY.clear(force, why)
    if GOAL.is_set(force) and GOAL_PROGRESS.of(force) >= GOAL_TARGET:
        yield from _reward_the_goal(force, ask)
    if CONTRACT.is_set(force):
        yield from _settle_the_contract(force, ask)
    yield BACKINGS_COMPLETED.add(force, BACKING.of(force), why)
    for tracker in (BACKING, GOAL, CONTRACT):
        yield tracker.clear(force, why)
    yield from _reset_the_counts(force, "The expedition has ended")


def _reset_the_counts(force: Force, why: str) -> Effects:
    for counter in (BATTLES, LENGTH, GOAL_PROGRESS, CONTRACT_PROGRESS, CONTRACT_TARGET):
        yield counter.set(force, 0, why)


def _reward_the_goal(force: Force, ask: Ask) -> Effects:
    why = GOAL.options(force)[GOAL.of(force)]
    if heroes := units.that_progress(units.having(force, "LEAGUES OF VOTANN", "CHARACTER")):
        yield gain_xp(ask.one("hero", f"{why}: which CHARACTER gains 3 XP?", heroes), 3, why)
        yield from resources.count_xp(force, 3, why)

    match GOAL.of(force):
        case "farstryd-exploration" if outpost := assets.next_outpost(force):
            yield assets.WORKING.add(force, outpost, why)
        case "resource-reallocation":
            resource = resources.choose(force, ask, "doubled", f"{why}: which resource is doubled?")
            held = resource.of(force)
            yield resource.add(force, held, why)
            yield from resources.count_for_the_contract(force, resource, held, why)
        case "monopolise-site" if upgradable := assets.not_upgraded(force):
            names = assets.WORKING.options(force)
            options = {asset_id: names[asset_id] for asset_id in upgradable}
            chosen = ask.choice("upgraded", f"{why}: which asset is upgraded?", options)
            yield assets.UPGRADED.add(force, chosen, why)


def _settle_the_contract(force: Force, ask: Ask) -> Effects:
    contract_id = CONTRACT.of(force)
    contract = CONTRACTS[contract_id]
    why = CONTRACT.options(force)[contract_id]
    if CONTRACT_PROGRESS.of(force) < contract.target:
        yield PENALTY.set(force, contract.guild, f"failed {why}")
        return

    yield CONTRACTS_COMPLETED.add(force, contract_id, "completed")
    if contract.resource:
        yield from resources.gain_rare(force, ask, contract.resource, why)
    elif contract_id == "research-emergent-field":
        resource = resources.choose(force, ask, "fee", f"{why}: 50 of which resource?")
        yield from resources.gain(force, resource, 50, why)
    else:
        options = {resource.id: resource.name(force) for resource in FUNDAMENTAL}
        for resource_id in ask.choices("fees", f"{why}: 25 of which two?", options, 2, least=2):
            yield from resources.gain(force, Number(resource_id), 25, why)
