"""Leagues of Votann: Kindred Acquisitions and Expeditions."""

from collections.abc import Iterator

from crusade.engine import facts, requisitions
from crusade.engine.tables import CardEffect
from crusade.packs.leagues_of_votann import acquisitions, assets, expeditions, resources
from crusade.packs.leagues_of_votann.assets import BIOMATTER, ENERGY, INTEL, MINERALS, PENALTY
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Number,
    Record,
    Records,
    System,
    casualties,
    checks,
    gain_xp,
    give_honour,
    honours,
    last_battle,
    remove_unit,
    take_honour,
    units,
)

system = System()

FIELD_TESTS = Number("field-tests")
ON_TEST = Records("modifications-on-test")
HONOURED_THE_ANCESTORS = Flag("has-honoured-the-ancestors")
BADGES = Choices("votann-badges")

PROPHECY_XP = {"exact": 3, "one-out": 2, "two-out": 1}
HARVESTS = {
    MINERALS.id: "AELDARI or T’AU EMPIRE",
    INTEL.id: "CHAOS or IMPERIUM",
    ENERGY.id: "NECRONS",
    BIOMATTER.id: "GENESTEALER CULTS, ORKS or TYRANIDS",
}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    offers = assets.affordable(force)
    if offers and PENALTY.of(force) != "science":
        yield f"Your resources pay for: {', '.join(offer.name for offer in offers.values())}."
    if expeditions.is_at_full_length(force):
        yield "The expedition has run its length. End it to settle its goal and contract."
    elif expeditions.GOAL_PROGRESS.of(force) >= expeditions.GOAL_TARGET:
        yield "The expedition’s goal is met. End it to gain the reward."
    elif not expeditions.BACKING.is_set(force):
        yield "Launch an expedition. A Lean Operation is free."


@system.before_battle
@system.battle_ends
def end_a_spent_expedition(force: Force, muster: Muster, ask: Ask) -> Effects:
    """An army may have taken the field before another battle used up the expedition."""
    if expeditions.is_at_full_length(force):
        yield from end_the_expedition(force, ask)


@system.failed_test
def endure(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    takes_implants = card.has("LEAGUES OF VOTANN") and not card.has("VEHICLE")
    if card.holds("dour-survivalist"):
        yield from casualties.reroll_test(force, card, ask, "Dour Survivalist")
    elif takes_implants and assets.works(force, "implant-refinery"):
        yield from casualties.reroll_test(force, card, ask, "Implant Refinery")


@system.agenda("prospecting")
def prospect(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.agenda_xp("prospecting") >= 4:
        yield from resources.gain(force, MINERALS, 20, "Prospecting")


@system.agenda("yield-prophecy")
def fulfil_the_prophecy(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Yield Prophecy"
    warlord = battle.warlord
    if not (warlord and warlord.progresses):
        return
    options = {"exact": "Exactly right", "one-out": "One out", "two-out": "Two out"}
    label = f"{why}: how near were you, if within two?"
    for accuracy in ask.choices("prophecy", label, options, most=1):
        yield gain_xp(warlord, PROPHECY_XP[accuracy], why)
    if battle.agenda_xp("yield-prophecy") >= 2:
        yield from resources.gain(force, INTEL, 20, why)


@system.agenda("debt-to-be-paid")
def collect_debts(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Debt to Be Paid"
    kin = units.that_progress(battle.having("LEAGUES OF VOTANN"))
    scarred = [card for card in kin if battle.old_scars(card)]
    avengers = [card for card in scarred if battle.report(card).kills]
    label = f"{why}: had you played this opponent before?"
    is_a_rematch = avengers and ask.yes_no("rematch", label)
    for card in avengers:
        yield gain_xp(card, battle.report(card).kills * (3 if is_a_rematch else 2), why)
    if battle.agenda_xp("debt-to-be-paid") >= 4:
        yield from resources.gain(force, BIOMATTER, 20, why)


@system.after_battle
def take_stock(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from acquisitions.settle(force, battle, ask)
    yield from expeditions.count_a_battle(force, battle)
    yield from earn_badges(force)


@system.after_battle
def end_field_tests(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield FIELD_TESTS.set(force, 0, "The battle is over")
    for card in force.serving:
        if field_test := card.honour("field-test"):
            yield take_honour(card, field_test, "the battle is over")
        yield ON_TEST.clear(card, "the battle is over")


@system.purchase("acquire-a-kindred-asset")
def acquire(force: Force, ask: Ask) -> Effects:
    yield from assets.acquire(force, ask)
    yield from earn_badges(force)


@system.purchase("reactivate-a-kindred-asset")
def reactivate(force: Force, ask: Ask) -> Effects:
    yield from assets.reactivate(force, ask)


@system.purchase("launch-an-expedition")
def launch_an_expedition(force: Force, ask: Ask) -> Effects:
    yield from expeditions.launch(force, ask)


@system.purchase("end-the-expedition")
def end_the_expedition(force: Force, ask: Ask) -> Effects:
    if expeditions.BACKING.is_set(force):
        yield from expeditions.end(force, ask)
        yield from earn_badges(force)


@system.purchase("extend-the-expedition")
def extend_the_expedition(force: Force, ask: Ask) -> Effects:
    rare = resources.choose(force, ask, "spent", "A rare resource", resources.rares_held(force))
    yield rare.add(force, -1, "Scout Vessel")
    yield expeditions.LENGTH.add(force, 1, "Scout Vessel")


@system.purchase("call-on-the-pioneer-fleet")
def call_on_the_fleet(force: Force, ask: Ask) -> Effects:
    enough = [resource for resource in resources.FUNDAMENTAL if resource.of(force) >= 20]
    resource = resources.choose(force, ask, "spent", "20 of one resource", enough)
    yield resource.add(force, -20, "2 Yield points from the Pioneer Fleet")


@system.purchase("red-handed-harvest")
def harvest(force: Force, ask: Ask) -> Effects:
    why = "Red-handed Harvest"
    battle = last_battle(force)
    kills = battle.kills if battle else 0
    with ask.together():
        factions = HARVESTS | {"other": "Any other, which gives nothing"}
        resource_id = ask.choice("opponent", "Your opponent’s faction", factions)
        least = min(kills, MOST_KILLS)
        destroyed = ask.number("destroyed", "Enemy units destroyed", MOST_KILLS, least)
    if destroyed and resource_id in HARVESTS:
        roll = ask.dice("harvest", f"{why}, on a 5+", f"{destroyed}D6")
        successes = sum(die >= 5 for die in roll.dice)
        yield from resources.gain(force, Number(resource_id), 10 * successes, why)
    yield from expeditions.advance(force, "resource-reallocation", why)


@system.purchase("guild-patronage")
def seek_patronage(force: Force, ask: Ask) -> Effects:
    if PENALTY.of(force) == "mining":
        raise NotAllowed("The Mining guild bars it until you complete an expedition.")
    allowed = 2 if assets.upgrade_works(force, "trading-hub") else 1
    if requisitions.bought_since_battle(force, "guild-patronage") > allowed:
        raise NotAllowed("The Trading Hub has no trade left until after the next battle.")
    yield from resources.trade(force, ask, "Guild Patronage")
    yield from earn_badges(force)


@system.purchase_for_unit("field-testing")
def start_a_field_test(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Field Testing"
    if honours.of_kind(card, "weapon-modification") or card.holds("field-test"):
        raise NotAllowed(f"{card.name} has modified weapons already.")
    modifications = _pick_modifications(force, ask)
    records = [Record(name=f"{one.name}: {one.effect}") for one in modifications]
    yield give_honour(card, facts.AwardChoice(award="field-test"), why)
    yield ON_TEST.set(card, records, " and ".join(one.name for one in modifications))
    yield FIELD_TESTS.add(force, 1, card.name)


def _pick_modifications(force: Force, ask: Ask) -> list[CardEffect]:
    table = force.rules.weapon_modifications
    options = {"roll": "Roll for two"} | {one.id: one.name for one in table}
    chosen = ask.choice("modification", "Which Weapon Modification?", options)
    if chosen != "roll":
        return [one for one in table if one.id == chosen]
    return [table[face - 1] for face in honours.roll_modifications(ask, "Two modifications")]


@system.purchase_for_unit("returned-to-the-ancestors")
def return_to_the_ancestors(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Returned to the Ancestors"
    checks.has_new_scars(force, card)
    honour_count = len(card.honours)
    rolls = []
    with ask.together():
        for resource in [BIOMATTER, MINERALS, *[INTEL] * honour_count]:
            label = f"{resource.name(force)}, ×5"
            rolls.append((resource, ask.roll(resource.id, label)))
    yield remove_unit(card, why)
    for resource, roll in rolls:
        yield from resources.gain(force, resource, 5 * resources.with_penalty(force, roll), why)
    heirs = units.that_progress(units.having(force, "LEAGUES OF VOTANN"))
    for heir in heirs:
        yield gain_xp(heir, honour_count, why)
    yield from resources.count_xp(force, honour_count * len(heirs), why)
    yield HONOURED_THE_ANCESTORS.set(force, card.name)
    yield from earn_badges(force)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    backings = expeditions.BACKINGS_COMPLETED.of(force)
    contracts = len(expeditions.CONTRACTS_COMPLETED.of(force))
    upgrades = len(assets.UPGRADED.of(force))
    rares = len(resources.RARES_FOUND.of(force))
    hero = ["lean-operation" in backings, assets.owned(force), contracts >= 1, wins >= 2]
    vaunted = ["balanced-stake" in backings, upgrades >= 1, contracts >= 2, rares >= 1, wins >= 4]
    legend = ["high-investment" in backings, upgrades >= 2, contracts >= 3, rares == 4, wins >= 10]
    goals = {
        "exemplary-hero": all(hero),
        "vaunted-of-the-hearth": all(vaunted),
        "kindred-legend": all(legend) and HONOURED_THE_ANCESTORS.is_set(force),
    }
    yield from BADGES.earn(force, goals)
