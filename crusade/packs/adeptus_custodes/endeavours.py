"""An Endeavour, from its rolls to its reward or its abandonment."""

from collections.abc import Sequence

from crusade.engine.tables import DIE_FACES
from crusade.packs.adeptus_custodes import dishonour, imperatives
from crusade.steps import (
    Ask,
    Battle,
    Choice,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    Record,
    Records,
    honours,
    take_honour,
)

ENDEAVOUR = Records("endeavour")
ACTIVE = Choice("active-imperative")
BATTLES = Number("endeavour-battles")
COMPLETED = Number("imperatives-completed")
FOCUS_USED = Flag("superhuman-focus")

ARTEFACTS = "artefacts-of-the-vaults"
IMPERATIVES = 3
MOST_BATTLES = 9


def commence(force: Force, ask: Ask) -> Effects:
    if not any(card.has("SHIELD-CAPTAIN", "TRAJANN VALORIS") for card in force.serving):
        raise NotAllowed("It needs Trajann Valoris or a SHIELD-CAPTAIN in the Order of Battle.")
    every = list(ACTIVE.options(force).values())
    names: list[str] = []
    while len(names) < IMPERATIVES:
        with ask.together():
            places = range(len(names) + 1, IMPERATIVES + 1)
            label = "Imperative {}: its table, then its row"
            rolls = [ask.dice("imperative", label.format(place), "2D6") for place in places]
        for roll in rolls:
            table, row = roll.dice
            name = every[row - 1 if table <= 3 else DIE_FACES + row - 1]
            if name not in names:
                names.append(name)
    yield BATTLES.set(force, 0, "A new Endeavour")
    yield from _record(force, [imperatives.named(name) for name in names], ", ".join(names))


def refocus(force: Force, ask: Ask) -> Effects:
    if BATTLES.of(force):
        raise NotAllowed("It is bought before the Endeavour’s first battle.")
    rolled = [imperative.name for imperative in ENDEAVOUR.of(force)]
    others = [name for name in ACTIVE.options(force).values() if name not in rolled]
    with ask.together():
        old = ask.name("replaced", "Which Imperative is replaced?", rolled)
        new = ask.name("replacement", "Which takes its place?", others)
    endeavour = list(ENDEAVOUR.of(force))
    endeavour[rolled.index(old)] = imperatives.named(new)
    yield FOCUS_USED.set(force, "Superhuman Focus")
    yield from _record(force, endeavour, f"{new} replaces {old}")


def pursue(battle: Battle, ask: Ask) -> Effects:
    force = battle.force
    endeavour = list(ENDEAVOUR.of(force))
    active = _first_unfinished(endeavour)
    if active is None:
        return
    yield BATTLES.add(force, 1, "Fought a battle")
    advanced = imperatives.after(battle, active, ask)
    endeavour[endeavour.index(active)] = advanced
    yield from _record(force, endeavour, f"met {active.name}")
    if advanced.flag("completed"):
        yield COMPLETED.add(force, 1, active.name)
        yield from return_the_artefact(force, f"{active.name} is completed")
    if _first_unfinished(endeavour) is None:
        by_name = {imperative.name: imperative for imperative in endeavour}
        name = ask.name("reward", "The Endeavour is complete. Which reward?", list(by_name))
        yield from imperatives.claim_reward(battle, by_name[name], ask)
        yield from _close(force, "completed")


def abandon(battle: Battle, ask: Ask) -> Effects:
    endeavour = ENDEAVOUR.of(battle.force)
    completed = [imperative for imperative in endeavour if imperative.flag("completed")]
    if len(completed) == 2:
        first, second = completed
        roll = ask.roll("reward-roll", f"The reward: {first.name} on 1–3, or {second.name}")
        yield from imperatives.claim_reward(battle, first if roll <= 3 else second, ask)
    yield from dishonour.take(battle, len(endeavour) - len(completed), ask)
    yield from return_the_artefact(battle.force, "the Endeavour is abandoned")
    yield from _close(battle.force, "abandoned")


def has_an_artefact(force: Force) -> bool:
    return any(honours.of_family(card, ARTEFACTS) for card in force.serving)


def return_the_artefact(force: Force, why: str) -> Effects:
    for card in force.serving:
        for artefact in honours.of_family(card, ARTEFACTS):
            yield take_honour(card, artefact, why)


def _first_unfinished(endeavour: Sequence[Record]) -> Record | None:
    return next((imperative for imperative in endeavour if not imperative.flag("completed")), None)


def _record(force: Force, endeavour: Sequence[Record], why: str) -> Effects:
    yield ENDEAVOUR.set(force, endeavour, why)
    if active := _first_unfinished(endeavour):
        yield ACTIVE.set(force, imperatives.id_of(active), "the next in the Endeavour")


def _close(force: Force, why: str) -> Effects:
    yield BATTLES.set(force, 0, f"The Endeavour is {why}")
    for tracker in (ENDEAVOUR, ACTIVE, FOCUS_USED):
        yield tracker.clear(force, why)
