"""Chaos Space Marines: Chaos Warbands."""

from collections.abc import Iterator, Mapping
from functools import partial

from crusade.packs import boons
from crusade.packs.chaos_space_marines import favour
from crusade.packs.chaos_space_marines.warband import (
    BOONS,
    CHAMPION,
    CHAOS_POINTS,
    DARK_GOD,
    GLORIES,
    GLORY_AGENDA_DONE,
    HIGHEST_LEVEL,
    PERSONAL,
    TRIBUTE_POINTS,
    WARFLEET,
    Glory,
    characters,
    earn_badges,
    find_a_champion,
    lose_the_champion,
)
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    Holder,
    NotAllowed,
    System,
    casualties,
    checks,
    gain_xp,
    purchases,
    remove_unit,
    spare,
)

system = System()

DAEMON_WEAPON_EARNED = Flag("daemon-weapon-earned")

# A tribute's point cannot raise a Glory past this.
HIGHEST_BY_TRIBUTE = 6
GLORY_AGENDAS = {
    "warlords-glory": PERSONAL,
    "glory-of-the-gods": DARK_GOD,
    "glory-of-conquest": WARFLEET,
}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not CHAMPION.is_set(force):
        yield "Add a CHARACTER to be your Warband Champion."
        return
    if points := CHAOS_POINTS.of(force) + TRIBUTE_POINTS.of(force):
        yield f"Chaos points to spend with Gain Glory, among the requisitions: {points}."
    yield "Each Glory falls by 1 after the next battle."


system.founding(find_a_champion)


@system.new_unit
def welcome_a_champion(force: Force, card: Card, ask: Ask) -> Effects:
    yield from find_a_champion(force, ask)


system.unit_removed(lose_the_champion)


@system.failed_test
def escape_death(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.has("HERETIC ASTARTES") and card.has("VEHICLE"):
        yield from casualties.spare_by_survivor(battle, card, ask, "autocratic-avarice")
    if card.id not in force.spared and favour.chooses_spawndom(force, card, ask):
        yield spare(card, "Fate Worse Than Death")
        yield from favour.suffer_a_worse_fate(force, card, ask)


@system.bearer("bitter-to-the-bone")
def grow_bitter(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.survived(card):
        yield gain_xp(card, 1, "Bitter to the Bone")


@system.agenda("claim-and-despoil")
def despoil(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("claim-and-despoil", "home") and WARFLEET.exists(force):
        yield WARFLEET.add(force, 1, "Claim and Despoil")


@system.agenda("blasphemous-ritual")
def blaspheme(force: Force, battle: Battle, ask: Ask) -> Effects:
    counts = [battle.count("blasphemous-ritual", "pacts", card) for card in battle.army]
    if set(counts) - {0} != {3} or not DARK_GOD.exists(force):
        return
    label = "Blasphemous Ritual: did you select a unit that passed no Dark Pact?"
    if counts.count(3) == 3 or not ask.yes_no("ritual-failed", label):
        yield DARK_GOD.add(force, 1, "Blasphemous Ritual")


@system.after_battle
def face_the_gods(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from earn_badges(force)
    failed = []
    for agenda_id in GLORY_AGENDAS:
        if agenda_id not in battle.agendas:
            continue
        if _goals_met(battle, ask, agenda_id) >= 2:
            yield from _complete(force, force.rules.agenda[agenda_id].name)
        else:
            failed.append(agenda_id)
    yield from favour.settle(force, battle, ask)

    for agenda_id in failed:
        why = f"Failed {force.rules.agenda[agenda_id].name}"
        yield from GLORY_AGENDAS[agenda_id].lower(force, 3, why)
    for glory in GLORIES:
        yield from glory.lower(force, 1, "A battle has passed")
        yield glory.discount_used.clear(force, "a new battle")
    if battle.fielded(CHAMPION.of(force)):
        yield from _gain_chaos_points(force, battle, ask)
    yield from earn_badges(force)


def _goals_met(battle: Battle, ask: Ask, agenda_id: str) -> int:
    goals: Mapping[str, str]
    match agenda_id:
        case "warlords-glory":
            goals = {
                "infantry": "The Champion destroyed 12 INFANTRY models",
                "characters": "The Champion destroyed two CHARACTER models",
                "objective": "The Champion ended in control of an objective in the enemy zone",
            }
        case "glory-of-the-gods":
            goals = {
                "big-kills": "Destroyed six MONSTER or VEHICLE units in the Fight phase",
                "psychic-kills": "Destroyed five models with Psychic Attacks",
            }
        case _:
            goals = {
                "spread": "Ended a round with objectives in both zones and No Man’s Land",
                "invaded": "Ended with three units wholly in the enemy zone",
                "objectives": "Ended with more objectives than the enemy",
            }
    label = f"{battle.force.rules.agenda[agenda_id].name}: what was achieved?"
    met = ask.choices(agenda_id, label, goals, most=len(goals))
    return len(met) + (agenda_id == "glory-of-the-gods" and battle.won)


def _complete(force: Force, why: str) -> Effects:
    yield GLORY_AGENDA_DONE.set(force, why)
    if champion := CHAMPION.of(force):
        yield gain_xp(champion, 5, why)
        yield DAEMON_WEAPON_EARNED.set(champion, why)


def _gain_chaos_points(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.won:
        points = ask.roll("chaos-points", "Chaos points", "D3+3")
        yield CHAOS_POINTS.add(force, points, "Won a battle")
    elif battle.lost:
        points = ask.roll("chaos-points", "Chaos points", "D3")
        yield CHAOS_POINTS.add(force, points, "Lost a battle")
    else:
        yield CHAOS_POINTS.add(force, 3, "Drew a battle")


@system.new_rank("legendary")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase_for_unit("name-the-warband-champion")
def name_the_champion(force: Force, card: Card, ask: Ask) -> Effects:
    yield from purchases.name_the_leader(force, CHAMPION, card)


@system.purchase("gain-glory")
def gain_glory(force: Force, ask: Ask) -> Effects:
    if not any(_affordable_levels(force, glory) for glory in GLORIES):
        raise NotAllowed("There is no Chaos point that can be spent.")
    for glory in GLORIES:
        name = glory.name(force)
        label = f"Points for {name}, which is at {glory.of(force)}"
        levels = ask.number(glory.id, label, most=_affordable_levels(force, glory))
        by_tribute = min(levels, _levels_by_tribute(force, glory))
        yield TRIBUTE_POINTS.add(force, -by_tribute, name)
        yield CHAOS_POINTS.add(force, by_tribute - levels, name)
        yield glory.add(force, levels, "Spent Chaos points")
    yield from earn_badges(force)


def _levels_by_tribute(force: Force, glory: Glory) -> int:
    return min(TRIBUTE_POINTS.of(force), max(0, HIGHEST_BY_TRIBUTE - glory.of(force)))


def _affordable_levels(force: Force, glory: Glory) -> int:
    points = CHAOS_POINTS.of(force) + _levels_by_tribute(force, glory)
    return min(points, HIGHEST_LEVEL - glory.of(force))


@system.purchase_for_unit("roll-for-a-chaos-boon")
def roll_for_a_boon(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.roll_for_rank(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("ascension-to-daemonhood")
def ascend(force: Force, card: Card, ask: Ask) -> Effects:
    is_favoured = CHAMPION.is_held_by(card, force) and PERSONAL.is_favoured(force)
    if BOONS.count(card) < boons.MOST_BOONS and not is_favoured:
        raise NotAllowed("It needs three Chaos Boons, or a Champion Favoured in Personal Glory.")
    boons.check_new_high_rank(force, card)
    princes = boons.daemon_princes(force)
    why = "Ascension to Daemonhood"
    yield from boons.transform(force, card, ask, princes, why, keeps_enhancement=True)


@system.purchase_for_unit("mortal-empowerment")
def empower(force: Force, card: Card, ask: Ask) -> Effects:
    checks.made_a_kill(force, card)
    if BOONS.count(card):
        raise NotAllowed(f"{card.name} already has a Chaos Boon.")
    BOONS.check(card)
    yield from BOONS.roll(force, card, ask, "Mortal Empowerment")
    yield from earn_badges(force)


@system.purchase_for_unit("sacrifice-to-the-dark-gods")
def sacrifice(force: Force, card: Card, ask: Ask) -> Effects:
    boons.check_new_high_rank(force, card)
    heirs = [heir for heir in characters(force) if heir is not card]
    if not heirs:
        raise NotAllowed("No other CHARACTER could gain the XP.")
    why = f"The sacrifice of {card.name}"
    left = (card.xp + 1) // 2
    *first_heirs, last_heir = heirs
    for heir in first_heirs:
        label = f"XP for {heir.name}, out of {left}. {last_heir.name} gains what is left"
        share = ask.number("share", label, most=left, about=heir)
        left -= share
        yield gain_xp(heir, share, why)
    yield gain_xp(last_heir, left, why)
    yield remove_unit(card, "Sacrificed to the Dark Gods")


system.sold_in_a_step(favour.FATE, "It is offered when a failed test would cost you a unit.")


def use_the_discount(force: Force, ask: Ask, glory: Glory) -> Effects:
    if glory.is_favoured(force):
        yield glory.discount_used.set(force, "bought for 1 RP less")


def _add_discount_rules() -> None:
    for glory in GLORIES:
        for requisition_id in glory.requisitions:
            system.purchase(requisition_id)(partial(use_the_discount, glory=glory))


_add_discount_rules()
