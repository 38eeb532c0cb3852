"""A Tour of Duty, from its Logistics to its last battle."""

from crusade.packs.astra_militarum import commendations
from crusade.packs.astra_militarum.commendations import POINTS, REGIMENTAL
from crusade.steps import Ask, Battle, Choices, Effects, Flag, Force, Holder, Muster, Number

BATTLES_LEFT = Number("tour-battles-left")
VICTORIES_LEFT = Number("tour-victories-left")
COMPLETED = Number("tours-completed")
SURPLUSES = Choices("surpluses")
DEFICIENCIES = Choices("deficiencies")
DISPENSATION = Choices("dispensation")
DECREE_USED = Flag("decree-used")
COMMITTED = Flag("everything-committed")
JUST_BEGUN = Flag("tour-just-begun")

MOST_SURPLUSES = 2


def is_under_way(force: Holder) -> bool:
    return BATTLES_LEFT.of(force) > 0 or VICTORIES_LEFT.of(force) > 0


def is_short_of_morale(force: Force, commendation_id: str) -> bool:
    """Whether a Regimental Commendation's penalty for a Morale deficiency applies."""
    return commendation_id in REGIMENTAL.of(force) and "morale" in DEFICIENCIES.of(force)


def begin(force: Force, ask: Ask) -> Effects:
    with ask.together():
        battles = ask.roll("tour-battles", "Battles in the Tour of Duty", "D6+4")
        victories = ask.roll("tour-victories", "Victories that it needs", "D3+2")
    why = "A new Tour of Duty"
    yield from commendations.close(force, why)
    yield BATTLES_LEFT.set(force, battles, why)
    yield VICTORIES_LEFT.set(force, victories, why)
    yield JUST_BEGUN.set(force, why)
    yield from _assign_logistics(force, ask, why)
    for card in force.serving:
        yield DECREE_USED.clear(card, why)
        yield from commendations.retrain(force, card, ask)


def _assign_logistics(force: Force, ask: Ask, why: str) -> Effects:
    """Four points in four categories: each surplus takes its second point from a deficiency."""
    categories = SURPLUSES.options(force)
    label = "Each category has 1 Logistics point. Which get 2, for a surplus?"
    surpluses = ask.choices("surpluses", label, categories, MOST_SURPLUSES)
    others = {key: name for key, name in categories.items() if key not in surpluses}
    count = len(surpluses)
    label = "Which gets none, for a deficiency?"
    deficiencies = ask.choices("deficiencies", label, others, count, least=count)
    yield SURPLUSES.set(force, surpluses, why)
    yield DEFICIENCIES.set(force, deficiencies, why)


def add_a_logistics_point(force: Force, ask: Ask, why: str) -> Effects:
    with_room = SURPLUSES.lacking(force)
    category = ask.choice("category", "Which category gets the Logistics point?", with_room)
    if category in DEFICIENCIES.of(force):
        yield DEFICIENCIES.remove(force, category, why)
    elif category in DISPENSATION.of(force):
        yield DISPENSATION.remove(force, category, why)
    else:
        yield SURPLUSES.add(force, category, why)


def offer_a_dispensation(force: Force, muster: Muster, ask: Ask) -> Effects:
    warlord = muster.warlord
    if not (warlord and warlord.holds("decree-of-dispensation")) or DECREE_USED.is_set(warlord):
        return
    why = "Decree of Dispensation"
    lacking = DEFICIENCIES.held(force)
    for category in ask.choices("dispensation", f"{why}: lift a deficiency?", lacking, 1):
        yield DECREE_USED.set(warlord, why)
        yield DEFICIENCIES.remove(force, category, why)
        yield DISPENSATION.add(force, category, why)


def pay_for_a_battle(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.won:
        points = ask.roll("victory-points", "Commendation points for the victory", "D3")
        yield POINTS.add(force, points, "Won a battle")
    else:
        yield POINTS.add(force, 1, "Fought a battle")
    gained = battle.change_in(POINTS.id)
    if gained > 0 and is_short_of_morale(force, "vanguard-honours"):
        label = "Vanguard Honours: each 1 loses a Commendation point"
        roll = ask.dice("vanguard-honours", label, f"{gained}D6")
        yield POINTS.add(force, -roll.dice.count(1), "Vanguard Honours")
    if COMMITTED.is_set(force) and not battle.won:
        yield POINTS.add(force, -1, "Commit Everything")


def count_a_battle(force: Force, battle: Battle) -> Effects:
    why = "The battle is over"
    yield JUST_BEGUN.clear(force, why)
    for category in DISPENSATION.of(force):
        yield DEFICIENCIES.add(force, category, why)
    yield DISPENSATION.clear(force, why)
    yield BATTLES_LEFT.add(force, -1, "Fought a battle")
    if battle.won:
        yield VICTORIES_LEFT.add(force, -1, "Won a battle")
    if not is_under_way(force):
        yield from _complete(force)


def _complete(force: Force) -> Effects:
    why = "The Tour of Duty is complete"
    yield COMPLETED.add(force, 1, why)
    for tracker in (SURPLUSES, DEFICIENCIES, COMMITTED):
        yield tracker.clear(force, why)
    yield commendations.OPEN.set(force, why)
