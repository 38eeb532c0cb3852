"""Gaining and trading resources, with what assets and contracts add."""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.packs.leagues_of_votann import assets
from crusade.packs.leagues_of_votann.assets import (
    BIOMATTER,
    ENERGY,
    INTEL,
    MINERALS,
    PENALTY,
    RARE,
)
from crusade.steps import Ask, Choice, Choices, Effects, Force, NotAllowed, Number

CONTRACT = Choice("guild-contract")
CONTRACT_PROGRESS = Number("contract-progress")
RARES_FOUND = Choices("rare-resources-found")

# In the order of the die.
FUNDAMENTAL = (MINERALS, BIOMATTER, ENERGY, INTEL)
WORTH_OF_A_RARE = 50


class Contract(NamedTuple):
    guild: str
    target: int
    # The resource that it counts, if it counts one.
    resource: Number | None = None


CONTRACTS = {
    "extraction-minerals": Contract("mining", 60, MINERALS),
    "extraction-energy": Contract("mining", 60, ENERGY),
    "research-biology": Contract("science", 60, BIOMATTER),
    "research-emergent-field": Contract("science", 1),
    "exploration-intelligence": Contract("mapping", 60, INTEL),
    "exploration-new-horizons": Contract("mapping", 30),
}


def gain(force: Force, resource: Number, amount: int, why: str) -> Effects:
    before = resource.of(force)
    yield resource.add(force, amount, why)
    if amount and resource == MINERALS:
        for outpost in assets.OUTPOSTS:
            if assets.works(force, outpost):
                bonus = 30 if assets.upgrade_works(force, outpost) else 20
                yield resource.add(force, bonus, assets.WORKING.options(force)[outpost])
    yield from count_for_the_contract(force, resource, resource.of(force) - before, why)


def count_for_the_contract(force: Force, resource: Number, amount: int, why: str) -> Effects:
    contract = CONTRACTS.get(CONTRACT.of(force))
    if contract and contract.resource == resource:
        yield CONTRACT_PROGRESS.add(force, amount, why)


def count_xp(force: Force, xp: int, why: str) -> Effects:
    if CONTRACT.of(force) == "exploration-new-horizons":
        yield CONTRACT_PROGRESS.add(force, xp, why)


def gain_rare(force: Force, ask: Ask, resource: Number, why: str) -> Effects:
    label = f"Convert your new {RARE[resource].name(force)} into {WORTH_OF_A_RARE} ordinary?"
    if ask.yes_no("convert", label):
        yield from gain(force, resource, WORTH_OF_A_RARE, why)
    else:
        yield RARE[resource].add(force, 1, why)
    yield RARES_FOUND.add(force, resource.id, why)
    if CONTRACT.of(force) == "research-emergent-field":
        yield CONTRACT_PROGRESS.add(force, 1, why)


def choose(
    force: Force, ask: Ask, name: str, label: str, among: Sequence[Number] = FUNDAMENTAL
) -> Number:
    options = {one.id: f"{one.name(force)} (you have {one.of(force)})" for one in among}
    return Number(ask.choice(name, label, options))


def with_penalty(force: Force, roll: int) -> int:
    return max(1, roll - 1) if PENALTY.of(force) == "mapping" else roll


def kind_rolled(force: Force, ask: Ask, name: str, face: int, is_rare: bool = False) -> Number:
    """The resource that a die gives, once a Scout Vessel's re-roll has been offered."""

    def result_of(roll: int) -> Number | None:
        modified = roll if is_rare else with_penalty(force, roll)
        return dict(enumerate(FUNDAMENTAL, 1)).get(modified)

    resource = result_of(face)
    if resource and assets.works(force, "scout-vessel"):
        label = f"Scout Vessel: re-roll {resource.name(force)}?"
        if ask.yes_no(f"{name}-scouted", label):
            resource = result_of(ask.roll(f"{name}-again", "Scout Vessel: the new roll"))
    return resource or choose(force, ask, f"{name}-chosen", "The roll lets you choose a resource")


def gain_random_rare(force: Force, ask: Ask, why: str) -> Effects:
    face = ask.roll("rare-kind", "The kind of rare resource")
    yield from gain_rare(force, ask, kind_rolled(force, ask, "rare-kind", face, is_rare=True), why)


def rares_held(force: Force) -> list[Number]:
    return [rare for rare in RARE.values() if rare.of(force)]


def trade(force: Force, ask: Ask, why: str) -> Effects:
    plentiful = [resource for resource in FUNDAMENTAL if resource.of(force) >= 60]
    trades = {"swap": "60 of one resource for 50 of another"} if plentiful else {}
    if rares_held(force):
        trades["cash"] = "A rare resource for 50 of its fundamental one"
        trades["gamble"] = "A rare resource for a random rare one"
    if not trades:
        raise NotAllowed("It takes 60 of one resource, or a rare one.")

    chosen = ask.choice("trade", "Which trade?", trades)
    among = plentiful if chosen == "swap" else rares_held(force)
    spent = choose(force, ask, "spent", "Which do you spend?", among)
    yield spent.add(force, -60 if chosen == "swap" else -1, why)
    if chosen == "swap":
        others = [resource for resource in FUNDAMENTAL if resource != spent]
        yield from gain(force, choose(force, ask, "gained", "Which do you gain?", others), 50, why)
    elif chosen == "cash":
        fundamental = next(resource for resource, rare in RARE.items() if rare == spent)
        yield from gain(force, fundamental, WORTH_OF_A_RARE, why)
    else:
        yield from gain_random_rare(force, ask, why)
