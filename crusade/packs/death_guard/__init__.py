"""Death Guard: A Grand Plague, and Alchemical Pathogens."""

from collections.abc import Iterator

from crusade.engine.facts.effects import GainXP
from crusade.packs.boons import Boons
from crusade.packs.death_guard import pathogen, plague, traits
from crusade.packs.death_guard.plague import BLESSINGS, CONCOCTED, CONCOCTING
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
    Record,
    Records,
    System,
    casualties,
    checks,
    gain_rp,
    gain_xp,
    give_honour,
    give_keyword,
    honours,
    mark,
    units,
)

system = System()

BOONS = Boons("boons-of-nurgle")
POX_SPREAD = Flag("pox-spread")
LENT_TRAITS = Records("wretched-might")
BADGES = Choices("death-guard-badges")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if CONCOCTING.is_set(force):
        for pair in plague.PLAGUE_TOTALS:
            terms = " + ".join(f"{one.name(force)} {one.of(force)}" for one in pair)
            yield f"{terms} = {sum(one.of(force) for one in pair)}, and must be exactly 7."
    else:
        yield "Choose a world with Concoct a Plague, among the requisitions."
    yield f"Your Pathogen’s Potency is {pathogen.potency(force)}, out of {pathogen.MOST_POTENCY}."


@system.founding
def culture_a_pathogen(force: Force, ask: Ask) -> Effects:
    if not pathogen.DURATION.of(force):
        yield pathogen.DURATION.set(force, 1, "A new Pathogen")


@system.new_unit
def infect_a_recruit(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has("VEHICLE") and "vile-possession" in BLESSINGS.of(force):
        if not card.has("DAEMON"):
            yield give_keyword(card, "DAEMON", "Vile Possession")
        yield gain_xp(card, 6, "Vile Possession")
    if card.has("POXWALKERS") and POX_SPREAD.is_set(force):
        yield POX_SPREAD.clear(force, f"{card.name} joined")
        yield GainXP(why="Spreading Pox", card=card.id, amount=6, despite_keywords=True)


@system.failed_test
def endure(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if "burgeoning-fortitude" in BLESSINGS.of(force):
        yield from casualties.spare_the_first(battle, card, "Burgeoning Fortitude")


@system.agenda("sow-the-seeds-of-corruption")
def sow(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Sow the Seeds of Corruption"
    seeded = battle.count("sow-the-seeds-of-corruption", "seeded")
    if seeded < 2 or not CONCOCTING.is_set(force):
        return
    if seeded >= 3 or ask.roll("seeds", f"{why}, on a 4+") >= 4:
        yield plague.FECUNDITY.add(force, 1, why)


@system.agenda("unwitting-vectors")
def spread(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Unwitting Vectors"
    if not ask.yes_no("vectors", f"{why}: did any enemy unit’s die come to 6 or more?"):
        return
    if CONCOCTING.is_set(force):
        yield plague.SURVIVAL.add(force, 1, why)
    if able := units.that_progress(battle.surviving("DEATH GUARD")):
        yield gain_xp(ask.one("vector-unit", f"{why}: who gains 3 XP?", able), 3, why)


@system.agenda("viral-harvest")
def harvest(force: Force, battle: Battle, ask: Ask) -> Effects:
    exhumed = battle.count("viral-harvest", "exhumed")
    if not (exhumed and CONCOCTING.is_set(force)):
        return
    if ask.roll("viral-harvest", f"Viral Harvest, at +{exhumed}, on a 7+") + exhumed >= 7:
        yield plague.ADAPTABILITY.add(force, 1, "Viral Harvest")


@system.bearer("gnawing-tome")
def read_the_tome(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    rp = ask.number("gnawing-tome", "Rolls of 4+ for the Gnawing Tome", MOST_KILLS)
    yield gain_rp(rp, "Gnawing Tome")


@system.bearer("casket-of-corruption")
def plant_the_casket(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did the unit of {card.name} end wholly in the enemy zone, and skip Counteragents?"
    if battle.survived(card) and ask.yes_no("casket", label):
        yield plague.SKIPS_COUNTERAGENTS.set(force, "Casket of Corruption")


@system.after_battle
def count_the_dead(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "Did Lethal Hits weapons destroy a unit while your Pathogen was active?"
    has_the_pox = "spreading-pox" in pathogen.PROPERTIES.of(force)
    if has_the_pox and not POX_SPREAD.is_set(force) and ask.yes_no("spreading-pox", label):
        yield POX_SPREAD.set(force, "Spreading Pox")
    for card in battle.having("POXWALKERS"):
        yield from honours.take_back(card, LENT_TRAITS, "Wretched Might has passed")
        yield LENT_TRAITS.clear(card, "the battle is over")


@system.after_battle
def be_blessed(force: Force, battle: Battle, ask: Ask) -> Effects:
    blessings = BLESSINGS.of(force)
    if "fecund-fervour" in blessings:
        for card in battle.surviving("BATTLELINE"):
            yield gain_xp(card, 2, "Fecund Fervour")
    if "endless-harvest" in blessings and ask.roll("harvest", "Endless Harvest, on a 4+") >= 4:
        yield gain_rp(1, "Endless Harvest")
    if "eye-of-nurgle" in blessings:
        yield from _catch_the_eye(battle, ask)


def _catch_the_eye(battle: Battle, ask: Ask) -> Effects:
    able = battle.markable
    needed = 5 if battle.won else 6
    if able and ask.roll("eye-of-nurgle", f"Eye of Nurgle, on a {needed}+") >= needed:
        yield mark(ask.one("eye-unit", "Who else is Marked for Greatness?", able), "Eye of Nurgle")


@system.after_battle
def concoct(force: Force, battle: Battle, ask: Ask) -> Effects:
    if CONCOCTING.is_set(force):
        yield from plague.follow_the_path(force, battle, ask)


@system.agenda("vile-research")
def research(force: Force, battle: Battle, ask: Ask) -> Effects:
    if tally := battle.count("vile-research", "afflicted"):
        label = "Vile Research: how many times do you Tailor the Toxins?"
        for _ in range(ask.number("research", label, most=2 if tally >= 4 else 1)):
            yield from pathogen.tailor(force, ask, "Vile Research")


@system.after_battle
def count_the_victories(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.new_rank()
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase("concoct-a-plague")
def begin_a_plague(force: Force, ask: Ask) -> Effects:
    checks.force_has(force, "DEATH GUARD", "CHARACTER")
    yield from plague.begin(force, ask)


@system.purchase("abandon-the-plague")
def abandon_the_plague(force: Force, ask: Ask) -> Effects:
    yield from plague.end(force, "Abandoned the plague")


@system.purchase("tainted-tinkering")
def tinker(force: Force, ask: Ask) -> Effects:
    is_full = pathogen.potency(force) >= pathogen.MOST_POTENCY
    work = pathogen.tailor if is_full else pathogen.brew
    yield from work(force, ask, "Tainted Tinkering")
    yield from earn_badges(force)


@system.purchase("fruits-of-the-cauldron")
def stir_the_cauldron(force: Force, ask: Ask) -> Effects:
    yield from pathogen.tailor(force, ask, "Fruits of the Cauldron")
    yield from earn_badges(force)


@system.purchase_for_unit("roll-for-a-boon-of-nurgle")
def roll_for_a_boon(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.roll_for_rank(force, card, ask)


@system.purchase_for_unit("putrid-ascension")
def ascend(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.ascend(force, card, ask, "Putrid Ascension")


@system.purchase_for_unit("wretched-might")
def lend_might(force: Force, card: Card, ask: Ask) -> Effects:
    trait = traits.reroll_if_useless(force, card, honours.pick_trait(force, card, ask), ask)
    yield give_honour(card, trait, "Wretched Might", takes_slot=False)
    name = card.abilities[-1].name
    yield LENT_TRAITS.set(card, [*LENT_TRAITS.of(card), Record(name=name)], name)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    potency = pathogen.potency(force)
    plagues = CONCOCTED.of(force)
    characters = units.having(force, "CHARACTER")
    has_a_hero = units.any_of_rank(characters, "heroic")
    has_a_legend = units.any_of_rank(characters, "legendary")
    goals = {
        "plague-champion": potency >= 2 and wins >= 2,
        "chosen-of-nurgle": plagues >= 1 and wins >= 4 and has_a_hero,
        "diseased-daemon-lord": plagues >= 2 and potency >= 7 and wins >= 10 and has_a_legend,
    }
    yield from BADGES.earn(force, goals)
