"""Chivalric Quests: swearing one, its tally, and its reward."""

from crusade.steps import (
    MOST_KILLS,
    Ask,
    Choice,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
)

QUEST = Choice("chivalric-quest")
TALLY = Number("quest-tally")
BATTLES_LEFT = Number("quest-battles-left")
EXTENDED = Flag("quest-extended")
COMPLETED = Choices("quests-completed")
DISHONOURED = Flag("dishonoured")
CHIVALRIC = Number("chivalric-points")

BATTLES_IN_A_QUEST = 3
# Each of these tallies that is reached gives 1 Chivalric point.
REWARDED_TALLIES = (4, 7, 11)
MOST_MARKERS = 12


def name(force: Holder) -> str:
    return QUEST.options(force).get(QUEST.of(force), "the Quest")


def reward(force: Holder) -> int:
    return sum(TALLY.of(force) >= least for least in REWARDED_TALLIES)


def is_under_way(force: Holder) -> bool:
    return QUEST.is_set(force) and BATTLES_LEFT.of(force) > 0


def is_fought_out(force: Holder) -> bool:
    return QUEST.is_set(force) and BATTLES_LEFT.of(force) == 0


def offer(force: Force, ask: Ask) -> Effects:
    if QUEST.is_set(force) or DISHONOURED.is_set(force):
        return
    for quest_id in ask.choices("quest", "Swear a Chivalric Quest?", QUEST.options(force), 1):
        yield QUEST.set(force, quest_id, "sworn")
        yield TALLY.set(force, 0, "A new Quest")
        yield BATTLES_LEFT.set(force, BATTLES_IN_A_QUEST, "A new Quest")


def add_to_tally(force: Force, why: str) -> Effects:
    if is_under_way(force):
        yield TALLY.add(force, 1, why)


def count_a_battle(force: Force, ask: Ask) -> Effects:
    if not is_under_way(force):
        return
    yield TALLY.add(force, _ask_the_tally(QUEST.of(force), ask), name(force))
    yield BATTLES_LEFT.add(force, -1, "Fought a battle")
    could_go_on = not EXTENDED.is_set(force) and reward(force) < len(REWARDED_TALLIES)
    if is_fought_out(force) and not could_go_on:
        yield from end(force)


def _ask_the_tally(quest_id: str, ask: Ask) -> int:
    match quest_id:
        case "behemoths":
            label = "MONSTER or VEHICLE units that your Knights destroyed, TITANIC ones aside"
            lesser = ask.number("behemoths", label, MOST_KILLS)
            return lesser + 2 * ask.number("titanic", "TITANIC ones", MOST_KILLS)
        case "pennants":
            label = "Objective markers that you held at the end, outside the enemy deployment zone"
            outside = ask.number("markers", label, MOST_MARKERS)
            return outside + 2 * ask.number("enemy-markers", "Those inside it", MOST_MARKERS)
        case "champions":
            label = "CHARACTER units that your Knights destroyed, the Warlord aside"
            others = ask.number("characters", label, MOST_KILLS)
            return others + 2 * ask.yes_no("warlord-slain", "Did they destroy the enemy Warlord?")
    conditions = {
        "centre-held": 'Did one of your Knights end within 6" of the centre?',
        "centre-clear": 'Did the battle end with no enemy unit within 6" of the centre?',
        "enemy-zone": "Did one of your Knights end wholly in the enemy deployment zone?",
    }
    return sum(ask.yes_no(key, label) for key, label in conditions.items())


def end(force: Force) -> Effects:
    why = f"Ended {name(force)} with a tally of {TALLY.of(force)}"
    if points := reward(force):
        yield CHIVALRIC.add(force, points, why)
        yield COMPLETED.add(force, QUEST.of(force), why)
    else:
        yield DISHONOURED.set(force, why)
    yield from _leave(force, why)


def abandon(force: Force) -> Effects:
    why = f"Abandoned {name(force)}"
    yield DISHONOURED.set(force, why)
    yield from _leave(force, why)


def _leave(force: Force, why: str) -> Effects:
    yield BATTLES_LEFT.set(force, 0, why)
    yield TALLY.set(force, 0, why)
    yield EXTENDED.clear(force, why)
    yield QUEST.clear(force, why)
