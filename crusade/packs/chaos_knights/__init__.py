"""Chaos Knights: Amassing Power."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.engine.state import Honour
from crusade.engine.tables import Award
from crusade.packs.chaos_knights import power_bases
from crusade.packs.chaos_knights.power_bases import (
    ALLEGIANCE,
    DARK_GODS,
    HOSTILE,
    IDOLATORS,
    POWER_BASES,
    WAR_DOGS,
    WARY,
)
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    Holder,
    NotAllowed,
    System,
    battle_fought_by,
    casualties,
    checks,
    gain_xp,
    give_honour,
    give_scar,
    honours,
    owe_honours,
    take_honour,
    take_scar,
    units,
)
from warledger.core.names import by_id

system = System()

LOCATIONS = ("legs-offerings", "arms-offerings", "torso-offerings", "head-offerings")
OPENED_AT_WARY = {
    DARK_GODS: "Pacts of Damnation",
    IDOLATORS: "Idolators’ Offerings",
    WAR_DOGS: "Hunt Tactics",
}
# By the standing with the Dark Gods.
PACT_ROLL = {3: 6, 4: 4, 5: 2}
MOST_OBJECTIVES = 10


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not ALLEGIANCE.is_set(force):
        yield "Choose an Allegiance."
        return
    for base, opened in OPENED_AT_WARY.items():
        if base.of(force) < WARY:
            name = base.name(force)
            yield f"{WARY - base.of(force)} more in {name} would open {opened}."
    yield "A win raises the Power Base of your choice."


@system.founding
def begin_to_amass_power(force: Force, ask: Ask) -> Effects:
    if not ALLEGIANCE.is_set(force):
        yield from power_bases.swear_allegiance(force, ask)


@system.agenda("tyrannical-domination")
def dominate(force: Force, battle: Battle, ask: Ask) -> Effects:
    warlord = battle.warlord
    if warlord and warlord.progresses and battle.survived(warlord):
        label = "Objectives held outside your zone at the end, with your Warlord on the battlefield"
        objectives = ask.number("objectives", label, most=MOST_OBJECTIVES)
        yield gain_xp(warlord, objectives, "Tyrannical Domination")


@system.after_battle
def shift_standings(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from power_bases.earn_badges(force)
    if battle.won:
        yield from power_bases.after_a_win(force, ask)
    else:
        yield from power_bases.after_no_win(force, ask)


@system.new_rank("heroic")
@system.new_rank("legendary")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from power_bases.earn_badges(force)


@system.new_scar("inadequate-offerings")
def reroll_without_offerings(force: Force, card: Card, ask: Ask) -> Effects:
    if card.holds("inadequate-offerings") and not _offerings_of(card):
        yield from _reroll(force, card, ask, "inadequate-offerings", "it has no Offering")


@system.new_scar()
def reroll_a_repeated_price(force: Force, card: Card, ask: Ask) -> Effects:
    for scar_id in _prices_of(force, card):
        if card.holds(scar_id):
            yield from _reroll(force, card, ask, scar_id, "it is already its Cursed Price")


def _reroll(force: Force, card: Card, ask: Ask, scar_id: str, reason: str) -> Effects:
    label = f"{card.name} rolls {force.rules.scar[scar_id].name} again, since {reason}"
    new_scar_id = _roll_a_scar(force, card, ask, label)
    yield take_scar(card, scar_id, reason)
    yield give_scar(card, new_scar_id, "rolled again")


def _roll_a_scar(force: Force, card: Card, ask: Ask, label: str) -> str:
    """The id of a Chaos Knights scar that the unit can have."""
    scar_ids = _scar_ids(force)
    barred = {*by_id(card.scars), *_prices_of(force, card)}
    if not _offerings_of(card):
        barred.add("inadequate-offerings")
    faces = [face for face, scar_id in enumerate(scar_ids, 1) if scar_id not in barred]
    return scar_ids[ask.roll_among("knights-scar", label, faces, card) - 1]


def _scar_ids(force: Force) -> tuple[str, ...]:
    return by_id(force.rules.scar_tables)["chaos-knights"].faces


def _as_price(scar_id: str) -> str:
    return f"{scar_id}-cursed-price"


def _prices_of(force: Force, card: Card) -> list[str]:
    """The ids of the ordinary scars that it bears as a Cursed Price."""
    return [scar_id for scar_id in _scar_ids(force) if card.holds(_as_price(scar_id))]


@system.purchase("dark-ambition")
def follow_ambition(force: Force, ask: Ask) -> Effects:
    friendly = [base for base in POWER_BASES if base.of(force) > HOSTILE]
    if not friendly:
        raise NotAllowed("Every Power Base is already Hostile.")
    yield from power_bases.betray_one(force, ask, friendly, "Dark Ambition")
    yield from power_bases.earn_badges(force)


@system.purchase_for_unit("roll-for-an-offering")
def roll_for_an_offering(force: Force, card: Card, ask: Ask) -> Effects:
    checks.is_owed_an_honour(card)
    free = [force.rules.family[one] for one in LOCATIONS if not honours.of_family(card, one)]
    location = ask.entry("location", "Which location?", free, card)
    roll = ask.roll("offering", location.name, about=card)
    offering = honours.awards_for(force, card, location.id)[(roll - 1) // 2]
    yield owe_honours(card, -1, "rolled for an Offering")
    yield from honours.gain(card, facts.AwardChoice(award=offering.id), ask, f"rolled {roll}")


@system.purchase_for_unit("vile-reworking")
def rework(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Vile Reworking"
    if not _offerings_of(card):
        raise NotAllowed(f"{card.name} has no Idolators’ Offering.")
    removed = ask.one("removed", "Which Offering is removed?", _offerings_of(card), card)
    yield take_honour(card, removed, why)
    options = {
        award.id: f"{award.name} ({force.rules.family[award.family].name})"
        for award in _offerings_for(force, card)
        if award.id not in removed.slugs
    }
    chosen = ask.choice("award", "Its new Offering", options | {"none": "None"}, card)
    if chosen != "none":
        yield give_honour(card, facts.AwardChoice(award=chosen), why)
    if IDOLATORS.of(force) <= WARY and ask.roll("mishap", f"{why} scars it on a 1") == 1:
        yield from casualties.gain_scar(force, card, ask, why)


def _offerings_of(card: Card) -> list[Honour]:
    return [honour for location in LOCATIONS for honour in honours.of_family(card, location)]


def _offerings_for(force: Force, card: Card) -> list[Award]:
    return [award for location in LOCATIONS for award in honours.awards_for(force, card, location)]


@system.purchase_for_unit("path-to-damnation")
def seek_a_pact(force: Force, card: Card, ask: Ask) -> Effects:
    battle_fought_by(force, card)
    checks.gains_honours(card)
    has_a_pact = honours.of_family(card, "dark-boons") or _prices_of(force, card)
    if not (has_a_pact or honours.awards_for(force, card, "dark-boons")):
        raise NotAllowed("Every Dark Boon that your standing allows is taken.")
    yield from _break_pact(force, card, ask)

    needed = PACT_ROLL.get(DARK_GODS.of(force), 6)
    boons = honours.awards_for(force, card, "dark-boons")
    if boons and ask.roll("pact", f"A Pact for {card.name}, made on {needed}+") >= needed:
        boon = honours.pick_award(card, ask, boons)
        yield from honours.gain(card, boon, ask, "Path to Damnation")
        if card.holds(boon.award):
            scar_id = _roll_a_scar(force, card, ask, f"The Cursed Price of {card.name}")
            yield give_scar(card, _as_price(scar_id), "Path to Damnation")


def _break_pact(force: Force, card: Card, ask: Ask) -> Effects:
    why = "a broken Pact"
    for boon in honours.of_family(card, "dark-boons"):
        yield take_honour(card, boon, why)
    for scar_id in _prices_of(force, card):
        roll = ask.roll("broken-pact", "The old Cursed Price is lifted on a 4+")
        yield take_scar(card, _as_price(scar_id), why)
        if roll < 4:
            yield give_scar(card, scar_id, f"left by {why}")


@system.purchase_for_unit("a-new-steed")
def mount_a_new_steed(force: Force, card: Card, ask: Ask) -> Effects:
    steeds = units.datasheets_where(force, lambda steed: steed.has("TITANIC"))
    supply = units.free_supply(force) + card.points
    supply -= card.enhancement.points if card.enhancement else 0
    profile = units.pick_profile(force, ask, steeds, card, supply)
    yield from units.replace(card, profile, "A New Steed", keeps_honours=True, keeps_scars=True)
