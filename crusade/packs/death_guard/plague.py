"""A Grand Plague: the world, and the Path of Contagion."""

from crusade.packs.death_guard import traits
from crusade.steps import (
    Ask,
    Battle,
    Choices,
    Effects,
    Flag,
    Force,
    Number,
    gain_xp,
    honours,
    purchases,
    units,
)

FECUNDITY = Number("fecundity")
DENSITY = Number("population-density")
VULNERABILITY = Number("vulnerability")
REPRODUCTION = Number("rate-of-reproduction")
SURVIVAL = Number("survival-rate")
ADAPTABILITY = Number("adaptability")
SUITABILITY = Number("suitability-score")
CONCOCTED = Number("plagues-concocted")
CONCOCTING = Flag("concocting")
MAY_REROLL = Flag("acceptable-offering")
CULTIVATES_TWICE = Flag("careful-cultivation")
SKIPS_COUNTERAGENTS = Flag("casket-planted")
BLESSINGS = Choices("blessings-of-nurgle")

WORLD = (FECUNDITY, DENSITY, VULNERABILITY)
PLAGUE = (REPRODUCTION, SURVIVAL, ADAPTABILITY)
PLAGUE_TOTALS = tuple(zip(WORLD, PLAGUE, strict=True))
BREAKTHROUGH = 7
HIGHEST = 6
HIVE_WORLD = (3, 5, 2)
EXAMPLE_SUITABILITY = 10


def begin(force: Force, ask: Ask) -> Effects:
    worlds = {"roll": "Roll for it", "hive": "A Hive World", "other": "An Agri or Forge World"}
    match ask.choice("world", "Which world?", worlds):
        case "roll":
            values = _roll_a_world(force, ask)
        case "hive":
            values = list(HIVE_WORLD)
        case _:
            values = _copy_a_world(ask)
    why = "A new world"
    yield CONCOCTING.set(force, why)
    yield MAY_REROLL.clear(force, why)
    for characteristic, value in zip(WORLD, values, strict=True):
        yield characteristic.set(force, value, why)
    yield SUITABILITY.set(force, sum(values), why)
    for characteristic in PLAGUE:
        yield characteristic.set(force, 1, "A new plague")


def _roll_a_world(force: Force, ask: Ask) -> list[int]:
    with ask.together():
        rolls = {one: ask.roll(one.id, one.name(force)) for one in WORLD}
    high = {one.id: f"{one.name(force)} {roll}" for one, roll in rolls.items() if roll >= 5}
    if high and MAY_REROLL.is_set(force):
        again = ask.choices("re-rolls", "Which do you roll again?", high, most=len(high))
        with ask.together():
            for one in WORLD:
                if one.id in again:
                    rolls[one] = ask.roll(f"{one.id}-again", f"{one.name(force)}, rolled again")
    return list(rolls.values())


def _copy_a_world(ask: Ask) -> list[int]:
    """Their characteristics are lost, but add up to 10, so two give the third."""
    with ask.together():
        fecundity = ask.number("book-fecundity", "Its Fecundity, from your codex", HIGHEST, 1)
        density = ask.number("book-density", "Its Population Density, from your codex", HIGHEST, 1)
    vulnerability = EXAMPLE_SUITABILITY - fecundity - density
    if not 1 <= vulnerability <= HIGHEST:
        ask.reject("With a Vulnerability from 1 to 6, these must add up to 10.")
    return [fecundity, density, vulnerability]


def end(force: Force, why: str) -> Effects:
    yield CONCOCTING.clear(force, why)
    for characteristic in (*WORLD, *PLAGUE, SUITABILITY):
        yield characteristic.set(force, 0, why)


def follow_the_path(force: Force, battle: Battle, ask: Ask) -> Effects:
    """The Agendas have already changed the world and the plague."""
    can_ruse = battle.won and DENSITY.of(force) < HIGHEST
    if can_ruse and purchases.is_taken(force, ask, "remissive-ruse"):
        yield purchases.pay(force, "remissive-ruse")
        yield DENSITY.add(force, 1, "Remissive Ruse")
    if not _has_breakthrough(force):
        yield from _cultivate(force, battle, ask)
        yield from _meet_resistance(force, ask)
    yield CULTIVATES_TWICE.clear(force, "the Path was followed")
    yield SKIPS_COUNTERAGENTS.clear(force, "the Path was followed")

    if not DENSITY.of(force):
        yield from end(force, "The plague failed")
    elif _has_breakthrough(force):
        yield from _succeed(force, ask)


def _has_breakthrough(force: Force) -> bool:
    totals = {world.of(force) + plague.of(force) for world, plague in PLAGUE_TOTALS}
    return totals == {BREAKTHROUGH}


def _cultivate(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not CULTIVATES_TWICE.is_set(force) and purchases.is_taken(force, ask, "careful-cultivation"):
        yield purchases.pay(force, "careful-cultivation")
        yield CULTIVATES_TWICE.set(force, "Careful Cultivation")
    needed = 2 if battle.won else 4
    for _ in range(2 if CULTIVATES_TWICE.is_set(force) else 1):
        if ask.roll("cultivation", f"Cultivation, on a {needed}+") >= needed:
            yield from _change_the_plague(force, ask)


def _change_the_plague(force: Force, ask: Ask) -> Effects:
    changes = {}
    for characteristic in PLAGUE:
        if characteristic.of(force) < HIGHEST:
            changes[f"raise-{characteristic.id}"] = (characteristic, 1)
        if characteristic.of(force) > 1:
            changes[f"lower-{characteristic.id}"] = (characteristic, -1)
    options = {
        key: f"{one.name(force)}, from {one.of(force)} to {one.of(force) + amount}"
        for key, (one, amount) in changes.items()
    }
    for key in ask.choices("cultivated", "Cultivation: what changes, if anything?", options, 1):
        characteristic, amount = changes[key]
        yield characteristic.add(force, amount, "Cultivation")


def _meet_resistance(force: Force, ask: Ask) -> Effects:
    can_counter = VULNERABILITY.of(force) > 1 and not SKIPS_COUNTERAGENTS.is_set(force)
    with ask.together():
        counteragents = ask.roll("counteragents", "Counteragents") if can_counter else 0
        death_toll = ask.roll("death-toll", "Death Toll")
    if counteragents > ADAPTABILITY.of(force):
        yield VULNERABILITY.add(force, -1, "Counteragents")
    if death_toll > SURVIVAL.of(force):
        yield DENSITY.add(force, -1, "Death Toll")


def _succeed(force: Force, ask: Ask) -> Effects:
    suitability = SUITABILITY.of(force)
    yield from end(force, "Concocted a plague")
    yield CONCOCTED.add(force, 1, f"A world of suitability {suitability}")
    if suitability >= 15:
        yield from _reward_a_character(force, ask, 2, "Acceptable Offering")
        yield MAY_REROLL.set(force, "Acceptable Offering")
    elif suitability >= 11:
        yield from _reward_a_character(force, ask, 2, "Foul Bounty")
        yield from _give_a_trait(force, ask, "Foul Bounty")
    elif suitability >= 7:
        yield from _reward_a_character(force, ask, 3, "A Mighty Pestilence")
        yield from _claim_a_blessing(force, ask, "A Mighty Pestilence")
    else:
        yield from _reward_a_character(force, ask, 5, "Malign Masterpiece")
        yield from _claim_a_blessing(force, ask, "Malign Masterpiece")


def _reward_a_character(force: Force, ask: Ask, xp: int, why: str) -> Effects:
    if characters := units.that_progress(units.having(force, "DEATH GUARD", "CHARACTER")):
        card = ask.one("plague-character", f"{why}: who gains {xp} XP?", characters)
        yield gain_xp(card, xp, why)


def _give_a_trait(force: Force, ask: Ask, why: str) -> Effects:
    tables = {}
    for card in units.that_progress(force.serving):
        tables[card.id] = honours.open_tables_of(force, card, "death-guard-")
    able = [card for card in force.serving if tables.get(card.id)]
    if able:
        card = ask.one("plague-unit", f"{why}: who gains a Death Guard Battle Trait?", able)
        trait = honours.pick_trait(force, card, ask, tables[card.id])
        trait = traits.reroll_if_useless(force, card, trait, ask)
        yield from honours.gain(card, trait, ask, why)


def _claim_a_blessing(force: Force, ask: Ask, why: str) -> Effects:
    if unclaimed := BLESSINGS.lacking(force):
        blessing = ask.choice("blessing", f"{why}: which Blessing of Nurgle?", unclaimed)
        yield BLESSINGS.add(force, blessing, why)
