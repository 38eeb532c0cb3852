"""Aeldari: Guiding Fate."""

from collections.abc import Iterator

from crusade.packs.aeldari import results, threads
from crusade.packs.aeldari.threads import DISASTER, THREADS, THREAT
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    NotAllowed,
    Number,
    System,
    casualties,
    gain_xp,
    give_keyword,
    last_battle,
    purchases,
    raise_supply,
    remove_unit,
    units,
)

system = System()

FATES_GUIDED = Number("fates-guided")
RESULTS_REACHED = Choices("fate-results")
BOUGHT = Choices("bought-for-this-fate")
SUMMONED = Flag("summoned")
SUPPLY_LENT = Number("supply-lent")
GHOST_WARRIORS = Flag("ghost-warriors")
BADGES = Choices("aeldari-badges")

CORNERS = 4


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not THREADS.is_set(force):
        yield "Begin Guiding Fate, among the Requisitions, to roll three Threads of Fate."
        return
    yield f"{max(0, DISASTER - THREAT.of(force))} more Threat brings disaster."
    if names := [thread.name for thread in threads.still_open(force)]:
        yield f"Choose Fulcrum of Fate to attempt {' or '.join(names)}."


@system.unit_removed
def return_lent_supply(force: Force, card: Card, ask: Ask) -> Effects:
    if lent := SUPPLY_LENT.of(card):
        yield raise_supply(-lent, f"Was lent for {card.name}")


@system.failed_test
def return_again(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if GHOST_WARRIORS.is_set(card):
        yield from casualties.reroll_test(force, card, ask, "Spiritual Necromancy")


@system.agenda("evasive-warfare")
def encircle(force: Force, battle: Battle, ask: Ask) -> Effects:
    chosen = battle.that_counted("evasive-warfare", "corner")
    if chosen:
        label = "Evasive Warfare: corners encircled"
        corners = ask.number("corners", label, CORNERS, least=min(len(chosen), CORNERS))
        for card in chosen:
            yield gain_xp(card, corners - 1, "Evasive Warfare")


@system.after_battle
def guide_fate(force: Force, battle: Battle, ask: Ask) -> Effects:
    if THREADS.is_set(force):
        yield from threads.move_on(force, battle, ask)
        if threads.is_decided(force):
            yield from _offer_burned_futures(force, ask)
        if threads.is_decided(force):
            yield from _reach_the_results(force, ask)
    yield from earn_badges(force)


def _offer_burned_futures(force: Force, ask: Ask) -> Effects:
    """The results cannot be taken back, so this is the last chance to buy it."""
    if "burned-futures" in BOUGHT.of(force) or not purchases.can_afford(force, "burned-futures"):
        return
    final = _final_threat(force)
    stage_without = force.rules.counter[THREAT.id].stage_at(final - threads.LAST_RISE.of(force))
    if stage_without == THREAT.stage(force) and not threads.SLIPPED.is_set(force):
        return
    label = f"Guiding Fate ends at Threat {final}. Buy {purchases.priced(force, 'burned-futures')}?"
    with ask.together():
        is_bought = ask.yes_no("burned-futures", label)
    if is_bought:
        yield purchases.pay(force, "burned-futures")
        yield from burn_futures(force, ask)


def _final_threat(force: Force) -> int:
    return max(THREAT.of(force), DISASTER) if threads.all_failed(force) else THREAT.of(force)


def _reach_the_results(force: Force, ask: Ask) -> Effects:
    yield THREAT.set(force, _final_threat(force), "Every Thread of Fate failed")
    stage = THREAT.stage(force)
    if result := results.RESULTS.get(stage.id):
        yield from results.reward(force, ask, result, stage.name)
    else:
        yield from results.endure(force, ask, stage.name)

    why = f"Guiding Fate ended at Threat {THREAT.of(force)}"
    yield FATES_GUIDED.add(force, 1, why)
    yield RESULTS_REACHED.add(force, stage.id, why)
    yield from threads.store(force, [], why)
    yield from threads.forget_setbacks(force, why)
    yield THREAT.set(force, 0, why)
    yield BOUGHT.clear(force, why)
    for card in force.serving:
        if SUMMONED.is_set(card):
            yield remove_unit(card, "Left when Guiding Fate ended")


@system.purchase("begin-guiding-fate")
def begin_guiding_fate(force: Force, ask: Ask) -> Effects:
    _require_aeldari(force)
    yield from threads.begin(force, ask)


@system.purchase("consult-the-runes")
def consult_the_runes(force: Force, ask: Ask) -> Effects:
    yield from purchases.use_once(force, BOUGHT, "consult-the-runes", "in each Guiding Fate")
    if not threads.ARE_NEW.is_set(force):
        raise NotAllowed("It is bought just after the Threads of Fate are rolled.")
    yield from threads.swap_one(force, ask)


@system.purchase("burned-futures")
def burn_futures(force: Force, ask: Ask) -> Effects:
    yield from purchases.use_once(force, BOUGHT, "burned-futures", "in each Guiding Fate")
    if not threads.LAST_RISE.of(force):
        raise NotAllowed("It is bought after a battle that raised the Threat.")
    yield from threads.take_back_setbacks(force, "Burned Futures")


def _require_aeldari(force: Force) -> None:
    if not any(card.has("ASURYANI", "HARLEQUINS") for card in force.serving):
        raise NotAllowed("It needs ASURYANI or HARLEQUINS in the Order of Battle.")


@system.purchase_for_unit("spiritual-necromancy")
def raise_ghost_warriors(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Spiritual Necromancy"
    battle = last_battle(force)
    if len(card.scars) < 2 or not (battle and battle.new_scars(card)):
        raise NotAllowed("It is for a unit that has just gained its second scar, or a later one.")
    datasheets = units.datasheets_where(force, lambda new: new.has("WRAITH CONSTRUCT"))
    profile = units.pick_profile(force, ask, datasheets, replacing=card)
    yield from units.succeed(force, card, profile, why)
    yield GHOST_WARRIORS.set(force.serving[-1], why)


@system.purchase_for_unit("paths-of-the-aeldari")
def change_path(force: Force, card: Card, ask: Ask) -> Effects:
    def is_another_path(new: Card) -> bool:
        is_excluded = new.has("CHARACTER", "WRAITH CONSTRUCT", card.profile.datasheet.upper())
        return new.has("ASURYANI") and new.has("INFANTRY") and not is_excluded

    why = "Paths of the Aeldari"
    datasheets = units.datasheets_where(force, is_another_path)
    with ask.together():
        profile = units.pick_profile(force, ask, datasheets, replacing=card)
        xp = ask.roll("xp", f"{why}: XP", "D3+1")
    yield from units.succeed(force, card, profile, why)
    successor = force.serving[-1]
    yield gain_xp(successor, xp, why)
    if card.has(results.WARRIOR) or successor.has("ASPECT WARRIORS"):
        yield give_keyword(successor, results.WARRIOR, why)


@system.purchase_for_unit("court-of-the-young-king")
def wake_the_avatar(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Court of the Young King"
    yield from _summon(force, "Avatar of Khaine", why)
    yield from casualties.gain_scar(force, card, ask, why)


@system.purchase("manifest-the-yncarne")
def manifest_the_yncarne(force: Force, ask: Ask) -> Effects:
    _require_aeldari(force)
    battle = last_battle(force)
    if not (battle and battle.lost and units.having(force, "YVRAINE")):
        raise NotAllowed("It is bought after a loss, with YVRAINE in the Order of Battle.")
    yield from _summon(force, "The Yncarne", "Manifest the Yncarne")


def _summon(force: Force, name: str, why: str) -> Effects:
    if units.having(force, name.upper()):
        raise NotAllowed(f"{name} is already in the Order of Battle.")
    datasheets = units.datasheets_named(force, name)
    if not datasheets:
        raise NotAllowed(f"The library has no datasheet for {name}.")
    profile = units.smallest_profile(force, datasheets[0])
    yield raise_supply(profile.points, f"Lent for {name}")
    yield units.add(profile, why)
    yield SUMMONED.set(force.serving[-1], why)
    yield SUPPLY_LENT.set(force.serving[-1], profile.points, why)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    guided = FATES_GUIDED.of(force)
    stages = force.rules.counter[THREAT.id].stages
    reached = [stage.at for stage in stages if stage.id in RESULTS_REACHED.of(force)]
    best = min(reached, default=DISASTER)
    goals = {
        "seer-of-the-fates": wins >= 2 and best <= 12,
        "seeker-of-the-ways": wins >= 6 and guided >= 2 and best <= 8,
        "saviour-of-the-future": wins >= 10 and guided >= 3 and best <= 4,
    }
    yield from BADGES.earn(force, goals)
