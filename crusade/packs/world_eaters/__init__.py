"""World Eaters: The Skull Harvest."""

from collections.abc import Iterator

from crusade.engine import facts, out_of_action
from crusade.packs import boons
from crusade.packs.world_eaters import skulls
from crusade.packs.world_eaters.skulls import (
    ASCENDED,
    BOONS,
    CAGE,
    FIELD_ANOINTED,
    JUDGED_WORTHY,
    LEGENDARY_SKULLS,
    OFFERING_MADE,
    SKULLS,
    TRANSFORMED,
    earn_badges,
)
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Perk,
    Record,
    Records,
    System,
    battle_fought_by,
    blessings,
    casualties,
    checks,
    gain_rp,
    gain_xp,
    grant_perk,
    honours,
    remind,
    units,
)

system = System()

FREE_REQUISITION = Flag("free-requisition")
HIDEOUS_SCAR = Records("hideous-scar")

# By the number of quarters that were drowned in blood.
XP_FOR_ANOINTING = {3: 2, 4: 3}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    yield "After a battle, a unit with Skull points can Make an Offering, among the requisitions."
    if FIELD_ANOINTED.is_set(force):
        yield "Judgement rolls are at +1 until the next battle."
    if FREE_REQUISITION.is_set(force):
        yield "Your next World Eaters Requisition is free, until the next battle."


@system.before_battle
def hear_the_skull(force: Force, muster: Muster, ask: Ask) -> Effects:
    if not muster.bearers("skull-of-angrantk"):
        return
    name = force.rules.relic["skull-of-angrantk"].relic.name
    if ask.yes_no("skull-underdog", f"{name}: are you the Underdog?"):
        return
    if ask.roll("skull-of-angrantk", f"{name}: a Blessing on a 4+") >= 4:
        yield blessings.one_more(name)


@system.battle_ends
def end_the_offerings(force: Force, battle: Battle, ask: Ask) -> Effects:
    for flag in (FIELD_ANOINTED, FREE_REQUISITION):
        yield flag.clear(force, "a new battle")
    for card in force.serving:
        yield OFFERING_MADE.clear(card, "a new battle")
        yield JUDGED_WORTHY.clear(card, "a new battle")


@system.failed_test
def blaze(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("blazing-runes"):
        yield from casualties.reroll_test(force, card, ask, "Blazing Runes")


def _passes(force: Force, card: Card, ask: Ask, name: str, why: str) -> bool:
    roll = ask.roll(name, f"{why}: an Out of Action test for {card.name}", about=card)
    return out_of_action.passes(force, card, roll)


@system.after_battle
def reap(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from skulls.harvest(battle, ask)


@system.agenda("skulls-for-the-skull-throne")
def honour_the_throne(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in skulls.reapers(battle):
        if battle.agenda_xp("skulls-for-the-skull-throne", card) >= 4:
            yield SKULLS.add(card, 1, "Skulls for the Skull Throne!")


@system.agenda("anoint-the-field")
def anoint(force: Force, battle: Battle, ask: Ask) -> Effects:
    quarters = ask.number("quarters-drowned", "Table quarters drowned in blood", most=4)
    for card in skulls.reapers(battle):
        if battle.survived(card):
            yield gain_xp(card, XP_FOR_ANOINTING.get(quarters, 0), "Anoint the Field")
    if quarters == 4:
        yield FIELD_ANOINTED.set(force, "Anoint the Field")


@system.bearer("daemonic-visage")
def terrify(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did {card.name} end on an objective that you control, wholly in the enemy zone?"
    if battle.survived(card) and ask.yes_no("daemonic-visage", label, card):
        yield gain_rp(1, "Daemonic Visage")


@system.bearer("warp-strength")
def crush(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did the model {card.name} destroy a MONSTER or CHARACTER model?"
    if ask.yes_no("warp-strength", label, card):
        yield SKULLS.add(card, 1, "Warp Strength")


@system.bearer("tearing-claws")
def tear(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if ask.yes_no("tearing-claws", f"Did the model {card.name} destroy eight models?", card):
        yield SKULLS.add(card, 1, "Tearing Claws")


@system.agenda("blood-for-the-blood-god")
def punish_cowards(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Fell Back"
    for card in skulls.reapers(battle):
        if not battle.count("blood-for-the-blood-god", "fell-back", card):
            continue
        passed = _passes(force, card, ask, "out-of-action", why)
        if not passed and card.holds("blazing-runes"):
            passed = _passes(force, card, ask, "blazing-runes", "Blazing Runes")
        if passed:
            yield remind(f"Passed an Out of Action test ({why})", card)
        else:
            yield from casualties.fail_test(force, card, ask, why)


@system.after_battle
def count_the_victories(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.new_scar()
def dedicate_a_scar(force: Force, card: Card, ask: Ask) -> Effects:
    if card.holds("scarified-dedications"):
        with ask.together():
            points = ask.roll("scar-skulls", "Scarified Dedications: Skull points", "D3")
            xp = ask.roll("scar-xp", "Scarified Dedications: XP", "D3")
        yield SKULLS.add(card, points, "Scarified Dedications")
        yield gain_xp(card, xp, "Scarified Dedications")


@system.purchase_for_unit("make-an-offering")
def make_an_offering(force: Force, card: Card, ask: Ask) -> Effects:
    battle_fought_by(force, card)
    yield from skulls.offer(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("brutal-acquisition")
def acquire(force: Force, aggressor: Card, ask: Ask) -> Effects:
    why = "Brutal Acquisition"
    battle = battle_fought_by(force, aggressor)
    if any(map(OFFERING_MADE.is_set, battle.every_unit)):
        raise NotAllowed("It is bought before any offering is made.")
    others = [card for card in skulls.reapers(battle) if card is not aggressor]
    defender = ask.one("defender", "Who is the Defender?", others)
    with ask.together():
        attack = aggressor.xp + ask.roll("aggressor-roll", f"{aggressor.name}, at +{aggressor.xp}")
        defence = defender.xp + ask.roll("defender-roll", f"{defender.name}, at +{defender.xp}")
    if attack > defence:
        yield SKULLS.add(aggressor, SKULLS.of(defender), why)
        yield LEGENDARY_SKULLS.add(aggressor, LEGENDARY_SKULLS.of(defender), why)
        yield from skulls.lose_all(defender, why)
        yield from casualties.gain_scar(force, defender, ask, why)
        yield from skulls.offer(force, aggressor, ask)
        yield from earn_badges(force)
    elif defence > attack:
        yield from skulls.lose_all(aggressor, why)
        yield from casualties.take_blow(aggressor, ask, why)
        yield gain_xp(defender, 3, why)
    else:
        yield remind(f"{why}: a tie, so nothing changes")


@system.purchase_for_unit("hideous-scars")
def bear_a_scar(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Hideous Scars"
    scars = checks.has_new_scars(force, card)
    scar = ask.entry("scar", "Which scar is kept for good?", scars)
    yield HIDEOUS_SCAR.set(card, [Record(name=scar.name)], scar.name)
    roll = ask.roll("hideous-scars", why)
    if roll <= 2:
        yield gain_xp(card, 5, why)
    elif roll >= 5:
        yield from BOONS.roll(force, card, ask, why)
        yield from earn_badges(force)
    elif honours.open_tables(force, card):
        yield from honours.gain_trait(force, card, ask, why)
    else:
        yield remind(f"{why}: there is no Battle Trait that it could gain", card)


@system.purchase_for_unit("repair-and-recuperate")
def keep_a_hideous_scar(force: Force, card: Card, ask: Ask) -> Effects:
    bought, _name = force.requisitions[-1]
    if isinstance(bought.purchase, facts.RepairAndRecuperate):
        scar = force.rules.scar.get(bought.purchase.scar)
        if scar and Record(name=scar.name) in HIDEOUS_SCAR.of(card):
            raise NotAllowed(f"{scar.name} is a Hideous Scar, and can never be removed.")
    yield from ()


@system.purchase_for_unit("the-blood-gods-favour")
def seek_favour(force: Force, card: Card, ask: Ask) -> Effects:
    why = "The Blood God’s Favour"
    BOONS.check(card)
    yield JUDGED_WORTHY.clear(card, why)
    if ask.roll("favour", f"{why}: Spawndom on a 1") == 1:
        yield from BOONS.spawndom(force, card, ask)
    else:
        yield from BOONS.roll(force, card, ask, why)
    yield from earn_badges(force)


@system.purchase_for_unit("roll-for-a-boon-of-khorne")
def roll_for_a_boon(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.roll_for_rank(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("blood-soaked-ascension")
def ascend(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.ascend(force, card, ask, "Blood-Soaked Ascension")
    yield ASCENDED.set(force, card.name)
    yield from earn_badges(force)


@system.purchase_for_unit("enter-the-cage")
def enter_the_cage(force: Force, card: Card, ask: Ask) -> Effects:
    names = ["Slaughterbound"] if card.has("CHARACTER") else ["Eightbound", "Exalted Eightbound"]
    yield from boons.transform(force, card, ask, units.datasheets_named(force, *names), CAGE)
    yield grant_perk(Perk(number="mark-xp", by=2), CAGE, card)
    yield TRANSFORMED.set(force, f"{card.name} entered the cage")
    yield from earn_badges(force)


@system.purchase("brutal-acquisition")
@system.purchase("hideous-scars")
@system.purchase("the-blood-gods-favour")
@system.purchase("blood-soaked-ascension")
@system.purchase("enter-the-cage")
def use_the_tribute(force: Force, ask: Ask) -> Effects:
    yield FREE_REQUISITION.clear(force, "used")
