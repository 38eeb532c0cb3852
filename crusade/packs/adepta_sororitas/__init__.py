"""Adepta Sororitas: Trials of a Living Saint."""

from collections.abc import Iterator
from math import ceil

from crusade.engine import picks
from crusade.packs.adepta_sororitas import penance, saint
from crusade.packs.adepta_sororitas.saint import (
    LIVING_SAINT,
    MARTYR_POINTS,
    MILESTONES,
    POINTS_FOR_A_TRIAL,
    POTENTIA,
    SAINT_POINTS,
    TRIAL,
    TRIALS_COMPLETED,
)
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
    System,
    casualties,
    honours,
    last_battle,
    owe_honours,
    perks,
    purchases,
    spare,
    units,
)

system = System()

BENEDICTIONS = Flag("saintly-benedictions")
ENLIGHTENED = Flag("enlightened")
BADGES = Choices("sororitas-badges")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if trial := TRIAL.of(force):
        left = POINTS_FOR_A_TRIAL - SAINT_POINTS.of(force)
        yield f"{left} more Saint points complete the {TRIAL.options(force)[trial]}."
    elif LIVING_SAINT.is_set(force):
        yield "Your Living Saint has passed every Trial. Only martyrdom is left."
    elif not POTENTIA.is_set(force):
        yield "Add a CHARACTER, not an EPIC HERO, to be your Saint Potentia."


system.founding(saint.appoint)


@system.new_unit
def welcome_a_saint(force: Force, card: Card, ask: Ask) -> Effects:
    yield from saint.appoint(force, ask)


@system.unit_removed
def mourn(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has("ADEPTA SORORITAS") and card.fate.startswith("Lost for good"):
        yield MILESTONES.add(force, "sacrifice", f"{card.name} was lost")
    if saint.is_saint(force, card):
        yield from saint.vacate(force, f"{card.name} is gone")
        yield from saint.appoint(force, ask)
    yield from earn_badges(force)


@system.battle_ends
def defend_the_shrine(force: Force, battle: Battle, ask: Ask) -> Effects:
    """It is asked before the paperwork, which pays the battle's RP."""
    if "defend-the-shrine" not in battle.agendas:
        return
    if not ask.yes_no("shrine-held", "Do you hold the Sacred Shrine? If not, you forfeit 1 RP"):
        yield perks.forfeit_rp(1, "Lost the Sacred Shrine")
        return
    sisters = battle.surviving("ADEPTA SORORITAS")
    label = "Defend the Shrine: which unit in range is rewarded?"
    if card := ask.one_or_none("shrine-unit", label, units.that_progress(sisters)):
        yield from _reward_the_defender(force, card, ask)


def _reward_the_defender(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Defend the Shrine"
    options = {}
    if picks.free_weapons(card) or not card.profile.weapons:
        options["modification"] = "A Weapon Modification"
    if honours.relics_for(force, card):
        options["relic"] = "A Crusade Relic"
    if POTENTIA.is_held_by(card, force):
        options["saint-points"] = "3 Saint points"
    match ask.choice("shrine-reward", f"What does {card.name} gain?", options):
        case "saint-points":
            yield SAINT_POINTS.add(force, 3, why)
        case "relic":
            yield from honours.gain(card, honours.pick_relic(force, card, ask), ask, why)
        case _ if card.profile.weapons:
            yield from honours.gain(card, honours.pick_modification(card, ask), ask, why)
        case _:
            yield owe_honours(card, 1, f"a Weapon Modification, for {why}")


@system.failed_test
def reroll_for_veterans(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("veterans-of-the-convent"):
        yield from casualties.reroll_test(force, card, ask, "Veterans of the Convent")


@system.failed_test
def try_the_saint(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if saint.is_saint(force, card):
        yield from saint.face_martyrdom(force, battle, card, ask)
        if card.removed:
            yield spare(card, "Martyred")


@system.agenda("atonement-in-battle")
def atone(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in battle.that_counted("atonement-in-battle", "atoned"):
        yield from penance.atone(battle, card, ask)


@system.after_battle
def count_saint_points(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield BENEDICTIONS.clear(force, "the battle is over")
    potentia = POTENTIA.of(force)
    if potentia and battle.fielded(potentia) and not _lost_a_saint(battle):
        for deed, points in saint.deeds(battle, potentia, ask).items():
            yield SAINT_POINTS.add(force, points, deed)
        for agenda_id in ("test-of-faith", "pious-purgation"):
            if battle.agenda_xp(agenda_id, potentia):
                yield SAINT_POINTS.add(force, 1, force.rules.agenda[agenda_id].name)
        if potentia.holds("the-sigil-ecclesiasticus"):
            yield SAINT_POINTS.add(force, 1, "The Sigil Ecclesiasticus")
    yield from saint.complete_the_trial(force, ask)
    yield from earn_badges(force)


def _lost_a_saint(battle: Battle) -> bool:
    """If so, her successor was named after the fighting, and has done no deeds."""
    fallen = [card for card in battle.force.cards.values() if card.removed]
    return any(battle.fielded(card) and MARTYR_POINTS.of(card) for card in fallen)


@system.purchase_for_unit("name-the-saint-potentia")
def name_the_saint(force: Force, card: Card, ask: Ask) -> Effects:
    yield from purchases.name_the_leader(force, POTENTIA, card)
    yield from saint.begin_a_trial(force, card, ask)


@system.purchase("abandon-the-trial")
def abandon_the_trial(force: Force, ask: Ask) -> Effects:
    yield from _change_trial(force, ask)


@system.purchase("divine-calling")
def heed_the_calling(force: Force, ask: Ask) -> Effects:
    points = SAINT_POINTS.of(force)
    yield from _change_trial(force, ask)
    yield SAINT_POINTS.add(force, ceil(points / 2), "Divine Calling")


def _change_trial(force: Force, ask: Ask) -> Effects:
    potentia = POTENTIA.of(force)
    trials = saint.trials_left(force, potentia) if potentia else {}
    trials.pop(TRIAL.of(force), None)
    if not trials:
        raise NotAllowed("There is no other Trial to undertake.")
    trial = ask.choice("trial", "Which Trial does she undertake instead?", trials)
    yield SAINT_POINTS.set(force, 0, "Abandoned the Trial")
    yield TRIAL.set(force, trial, "the last was abandoned")


@system.purchase_for_unit("in-suffering-enlightenment")
def suffer(force: Force, card: Card, ask: Ask) -> Effects:
    """A test that was reported as failed has already had its scar and its Martyrdom test."""
    why = "In Suffering, Enlightenment"
    battle = last_battle(force)
    if not (battle and battle.report(card).destroyed and card.progresses):
        raise NotAllowed(f"{card.name} had no Out of Action test in the last battle.")
    has_failed = battle.failed_test(card)
    if has_failed and not battle.new_scars(card):
        raise NotAllowed(f"{card.name} must take a Battle Scar for its failed test.")
    yield ENLIGHTENED.set(card, why)
    if not has_failed:
        yield from casualties.gain_scar(force, card, ask, why)
    if not card.removed:
        yield from _choose_an_honour(force, card, ask, why)
    if POTENTIA.is_held_by(card, force):
        yield SAINT_POINTS.add(force, 3, why)
        yield from saint.add_martyr_point(force, card, why)
    if saint.is_saint(force, card) and not (has_failed or card.removed):
        yield from saint.face_martyrdom(force, battle, card, ask)
    yield from saint.complete_the_trial(force, ask)
    yield from earn_badges(force)


def _choose_an_honour(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    options = {"trait": "A Battle Trait"} if honours.open_tables(force, card) else {}
    if picks.free_weapons(card):
        options["modification"] = "A Weapon Modification"
    options["other"] = "Another honour, taken on its card"
    match ask.choice("honour", f"What does {card.name} gain?", options):
        case "trait":
            trait = honours.pick_trait(force, card, ask, by_choice=True)
            yield from honours.gain(card, trait, ask, why)
        case "modification":
            yield from honours.gain(card, honours.choose_modification(card, ask), ask, why)
        case _:
            yield owe_honours(card, 1, why)


system.purchase_for_unit("ascension-to-the-order")(penance.ascend)


system.purchase_for_unit("the-penitent-path")(penance.walk_the_path)


system.purchase_for_unit("glorious-redemption")(penance.redeem)


@system.new_scar()
@system.purchase_for_unit("ascension-to-the-order")
@system.purchase_for_unit("the-penitent-path")
@system.purchase_for_unit("glorious-redemption")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    trials = len(TRIALS_COMPLETED.of(force))
    milestones = set(MILESTONES.of(force))
    potentia = POTENTIA.of(force)
    is_scarred = any(card.scars for card in units.having(force, "ADEPTA SORORITAS"))
    has_suffered = is_scarred or (potentia is not None and MARTYR_POINTS.of(potentia) >= 2)
    has_ascended = "ascension-to-the-order" in milestones
    has_repented = "the-penitent-path" in milestones
    is_hallowed = {"sainthood", "sacrifice", "glorious-redemption"} <= milestones
    goals = {
        "warrior-of-the-faith": trials >= 1 and has_ascended and wins >= 2,
        "zealous-champion": trials >= 3 and has_suffered and has_repented and wins >= 6,
        "living-saint": is_hallowed and wins >= 10,
    }
    yield from BADGES.earn(force, goals)
