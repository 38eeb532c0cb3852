"""Taking a planet, and what each type gives when it is taken or becomes a supply line."""

from typing import NamedTuple

from crusade.packs.tau_empire import planets
from crusade.packs.tau_empire.planets import (
    COLLAPSE_OF_FAITH,
    CORE_WORLD,
    DIPLOMAT_POINTS,
    MILITARY_POINTS,
    STAR_SYSTEM,
)
from crusade.steps import (
    Ask,
    Effects,
    Force,
    Holder,
    NotAllowed,
    Number,
    Perk,
    casualties,
    gain_rp,
    gain_xp,
    grant_perk,
    perks,
    raise_supply,
    take_scar,
    units,
)

PLANETS_TAKEN = Number("planets-taken-over")
SUPPLY_LINES = Number("supply-lines-set-up")

# By the Power that they are spent on.
POINTS = {"diplomat": DIPLOMAT_POINTS, "military": MILITARY_POINTS}
GARRISONS = ("military-base", "fleet-installation")
FULL_STOMACHS = Perk(number="price", only="repair-and-recuperate", by=-2, uses=1, stacks=False)


class Takeover(NamedTuple):
    position: int
    power: str
    price: int


def affordable(force: Holder) -> list[Takeover]:
    takeovers = []
    for position in planets.within_reach(force):
        for power, points in POINTS.items():
            price = STAR_SYSTEM.of(force)[position].number(power)
            if price <= points.of(force):
                takeovers.append(Takeover(position, power, price))
    return takeovers


def describe(force: Holder, takeover: Takeover) -> str:
    points = "point" if takeover.price == 1 else "points"
    price = f"{takeover.price} {takeover.power.title()} {points}"
    return f"{planets.name_of(force, takeover.position)} for {price}"


def take_over(force: Force, ask: Ask) -> Effects:
    takeovers = {f"{one.power}-{one.position + 1}": one for one in affordable(force)}
    if not takeovers:
        raise NotAllowed("Your points pay for no planet that can be taken.")
    options = {key: describe(force, takeover) for key, takeover in takeovers.items()}
    position, power, price = takeovers[ask.choice("takeover", "Which planet?", options)]

    name = planets.name_of(force, position)
    is_razed = power == "military" and ask.roll("razed", f"{name} is razed on a 1–3") <= 3
    state = "razed" if is_razed else "taken"
    planet = STAR_SYSTEM.of(force)[position]
    yield POINTS[power].add(force, -price, f"Took over {name}")
    yield STAR_SYSTEM.put(force, position, planet.changed("state", state), f"{name} is {state}")
    yield PLANETS_TAKEN.add(force, 1, name)
    if power == "diplomat" and COLLAPSE_OF_FAITH.is_set(force):
        yield gain_rp(1, "Collapse of Faith")
    yield from _assimilate(force, ask, planet.option("type"))


def _assimilate(force: Force, ask: Ask, type_id: str) -> Effects:
    others = planets.unconquered(force)
    civilians = planets.unconquered(force, "civilian-world")
    garrisons = planets.unconquered(force, *GARRISONS)
    match type_id:
        case "mining-world":
            why = "Starve the War Machines"
            yield from planets.weaken_some(force, ask, others, "military", 2, why)
            yield from _roll_for_rp(ask, "D3", "Harvest Resources")
        case "civilian-world":
            yield from planets.shift(force, civilians, "military", 1, "Threat of Invasion")
            yield from planets.shift(force, garrisons, "military", -1, "Recruitment Down")
        case "military-base":
            yield from planets.shift(force, others, "diplomat", -1, "Force to the Table")
            yield perks.free_purchase("fresh-recruits", "Military Supplies")
        case "agri-world":
            for among in (civilians, garrisons):
                yield from planets.weaken_some(force, ask, among, "diplomat", 1, "Empty Bellies")
            yield grant_perk(FULL_STOMACHS, "Full Stomachs")
        case "traders-hub":
            yield from planets.swap_one(force, ask, "Indirect Influence")
        case "shrine-world":
            yield from planets.weaken_some(force, ask, others, "diplomat", 3, "Shaken Faith")
            yield from planets.shift(force, others, "military", 1, "Stir the Flames")
        case "research-world":
            yield from _roll_for_rp(ask, "2D3", "Review Research")
        case "fleet-installation":
            yield from planets.halve_one(force, ask, "military", "Invasion Plans")
            yield perks.free_purchase("rearm-and-resupply", "Orbital Dominance")
        case "political-centre":
            yield from planets.halve_one(force, ask, "diplomat", "Sell-outs")
            yield perks.free_purchase("renowned-heroes", "Belief in the Cause")


def set_up_supply_lines(force: Force, ask: Ask) -> Effects:
    if planets.unconquered(force) or not STAR_SYSTEM.is_set(force):
        raise NotAllowed("It is bought once the Core World is taken.")
    options = {}
    for position in planets.intact(force):
        if position == CORE_WORLD:
            options[str(position + 1)] = planets.name_of(force, position)
        elif force.requisition_points:
            options[str(position + 1)] = f"{planets.name_of(force, position)}, for 1 RP more"
    if not options:
        raise NotAllowed("The Core World is razed, so it takes 2 RP and a planet that is not.")
    position = int(ask.choice("supply-line", "Which planet becomes a supply line?", options)) - 1

    name = planets.name_of(force, position)
    type_id = STAR_SYSTEM.of(force)[position].option("type")
    if position != CORE_WORLD:
        yield gain_rp(-1, f"Set Up Supply Lines on {name}")
    yield SUPPLY_LINES.add(force, 1, name)
    yield from _supply_the_force(force, ask, type_id)
    yield from planets.generate(force, ask)
    yield from _supply_the_next_system(force, ask, type_id)


def _supply_the_force(force: Force, ask: Ask, type_id: str) -> Effects:
    match type_id:
        case "mining-world":
            yield from _roll_for_rp(ask, "D3+1", "Spoils of War")
        case "civilian-world":
            yield from _mingle_cultures(force, ask)
        case "military-base":
            yield raise_supply(400, "Repurposed Infrastructure")
        case "agri-world":
            yield from _rest(force, ask)
        case "research-world":
            yield perks.free_purchase("renowned-heroes", "Scientific Integration")
            yield perks.free_purchase("prototype-system", "Scientific Integration")


def _supply_the_next_system(force: Force, ask: Ask, type_id: str) -> Effects:
    every = planets.unconquered(force)
    match type_id:
        case "traders-hub":
            why = "Trade Networks"
            with ask.together():
                diplomat = ask.roll("trade-diplomat", f"{why}: Diplomat points", "2D3")
                military = ask.roll("trade-military", f"{why}: Military points", "D3")
            yield DIPLOMAT_POINTS.add(force, diplomat, why)
            yield MILITARY_POINTS.add(force, military, why)
        case "shrine-world":
            yield COLLAPSE_OF_FAITH.set(force, "a supply line")
        case "fleet-installation":
            yield from planets.shift(force, every, "military", -1, "Fleet Intel")
        case "political-centre":
            yield from planets.shift(force, every, "diplomat", -1, "Diplomatic Contacts")


def _mingle_cultures(force: Force, ask: Ask) -> Effects:
    why = "A Mingling of Cultures"
    cards = units.that_progress(force.serving)
    juniors = [card for card in cards if card.rank.id in ("battle-ready", "blooded")]
    for card in ask.some("mingling", f"{why}: up to three units gain 5 XP", juniors, 3):
        yield gain_xp(card, 5, why)


def _rest(force: Force, ask: Ask) -> Effects:
    why = "Rest and Recuperation"
    scarred = [card for card in force.serving if casualties.repairable_scars(card)]
    for card in ask.some("resting", f"{why}: up to two units lose a scar", scarred, 2):
        scars = casualties.repairable_scars(card)
        scar = ask.entry("scar", f"Which scar does {card.name} lose?", scars, card)
        yield take_scar(card, scar.id, why)


def _roll_for_rp(ask: Ask, dice: str, why: str) -> Effects:
    yield gain_rp(ask.roll("rp", f"RP for {why}", dice), why)
