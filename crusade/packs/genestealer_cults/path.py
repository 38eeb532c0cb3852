"""Walking the Path of Ascension: the target, Ascension points, Control, Setback and Propagation."""

from collections.abc import Mapping
from typing import NamedTuple

from crusade.packs.genestealer_cults import worlds
from crusade.packs.genestealer_cults.worlds import (
    ASCENSION,
    CONTROL,
    INSTITUTIONS,
    MAY_PROPAGATE,
    ORDEAL,
    PROPAGATION,
    TARGET,
    WORLD,
)
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    gain_rp,
    gain_xp,
    perks,
    remind,
    units,
)
from warledger.core.names import slugify

SETBACK_MODIFIER = Number("setback-modifier")
PROPAGATION_MODIFIER = Number("propagation-modifier")
SILENCED = Flag("silenced-detractor")

SET_BACK_ON = 13
BLOODED_XP = 6
AGENDAS = (
    "genestealers-kiss",
    "silence-detractor",
    "telepathic-domination",
    "prepared-for-the-ordeal",
    "topple-the-false-temple",
)
# By the institution that makes each free twice.
FREE_REQUISITIONS = {
    "industry": "rearm-and-resupply",
    "community": "fresh-recruits",
    "resources": "increase-supply-limit",
}


class Rolls(NamedTuple):
    ascension: int
    setback: int


def choose_a_target(force: Force, ask: Ask) -> Effects:
    institutions = INSTITUTIONS.of(force)
    if all(institution.flag("controlled") for institution in institutions):
        yield TARGET.clear(force, "every institution is controlled")
        return
    options = {}
    for institution in institutions:
        if not (institution.flag("controlled") and institution.flag("benefit")):
            infiltrated = " (infiltrated)" if institution.flag("infiltrated") else ""
            options[slugify(institution.name)] = institution.name + infiltrated
    target = ask.choice("target", "Which institution do you attack?", options)
    yield TARGET.set(force, target, "before the battle")


def roll(ask: Ask) -> Rolls:
    return Rolls(
        ask.roll("ascension", "Ascension points, before modifiers"),
        ask.roll("setback", "Setback, before modifiers", "2D6"),
    )


def walk(force: Force, battle: Battle, ask: Ask, rolls: Rolls) -> Effects:
    position = _position_of_target(force)
    is_infiltrated = position is not None and INSTITUTIONS.of(force)[position].flag("infiltrated")
    gained_xp = any(battle.agenda_xp(agenda_id) for agenda_id in AGENDAS)
    if is_infiltrated:
        for card in battle.survivors:
            yield gain_xp(card, 1, "Exploit Advantage")

    bonuses = {"a win": battle.won, "infiltration": is_infiltrated, "Agenda XP": gained_xp}
    total = rolls.ascension + sum(bonuses.values())
    yield remind(f"Ascension roll: {_sum_in_words(rolls.ascension, bonuses)}")
    if total >= 4:
        yield ASCENSION.add(force, 2 if total >= 8 else 1, f"An Ascension roll of {total}")
    yield from gain_control(force, ask)

    if WORLD.is_set(force):
        modifiers = {
            "a loss": battle.lost,
            "no Agenda XP": not gained_xp,
            "Control": CONTROL.of(force),
            "other rules": SETBACK_MODIFIER.of(force),
        }
        yield remind(f"Setback roll: {_sum_in_words(rolls.setback, modifiers)}")
        yield from _risk_a_setback(force, ask, rolls.setback + sum(modifiers.values()))
        yield MAY_PROPAGATE.set(force, "after the battle")


def _sum_in_words(die: int, modifiers: Mapping[str, int]) -> str:
    terms = [f"{amount:+} for {reason}" for reason, amount in modifiers.items() if amount]
    return ", ".join([str(die), *terms])


def _position_of_target(force: Force) -> int | None:
    ids = [slugify(institution.name) for institution in INSTITUTIONS.of(force)]
    return ids.index(TARGET.of(force)) if TARGET.of(force) in ids else None


def _mark_the_target(force: Force, column: str, change: str) -> Effects:
    position = _position_of_target(force)
    if position is not None:
        target = INSTITUTIONS.of(force)[position]
        line = f"{target.name} {change}"
        yield INSTITUTIONS.put(force, position, target.changed(column, True), line)


def gain_control(force: Force, ask: Ask) -> Effects:
    if ASCENSION.of(force) < 3:
        return
    yield ASCENSION.set(force, 0, "Gained Control")
    yield CONTROL.add(force, 1, "3 Ascension points")
    yield from _mark_the_target(force, "controlled", "is controlled")
    if CONTROL.of(force) >= 4:
        yield from worlds.ascend(force, ask)
        return
    if CONTROL.of(force) == 3 and not worlds.REACHED_THREE.is_set(force):
        yield worlds.REACHED_THREE.set(force, "Gained Control")
        yield worlds.PURESTRAIN_ON_OFFER.set(force, "Control has reached 3")
    yield from _take_the_spoils(force, ask)


def _take_the_spoils(force: Force, ask: Ask) -> Effects:
    target = TARGET.of(force)
    pupils = _pupils(force, target)
    options = {"rp": "1 RP"}
    for option in force.rules.tracker[TARGET.id].options:
        if option.id == target and (pupils or target not in ("military", "religion")):
            options["benefit"] = f"{option.name}: {option.effect}"
    if ask.choice("spoils", "You gain Control. What do you take?", options) == "rp":
        yield gain_rp(1, "Gained Control")
        return

    why = f"Control of {TARGET.options(force)[target]}"
    yield from _mark_the_target(force, "benefit", "has given its benefit")
    if target in FREE_REQUISITIONS:
        yield perks.free_purchase(FREE_REQUISITIONS[target], why, uses=2)
    elif target == "politics":
        yield SETBACK_MODIFIER.add(force, -1, why)
    else:
        pupil = ask.one("pupil", f"Which unit is raised to {BLOODED_XP} XP?", pupils)
        yield gain_xp(pupil, BLOODED_XP - pupil.xp, why)


def _pupils(force: Force, target: str) -> list[Card]:
    """The units that Religion, or else the Military, could raise to Blooded."""
    novices = [card for card in units.that_progress(force.serving) if card.xp < BLOODED_XP]
    if target == "religion":
        return [card for card in novices if card.has("CHARACTER")]
    return [card for card in novices if card.has("INFANTRY") and not card.has("CHARACTER")]


def _risk_a_setback(force: Force, ask: Ask, total: int) -> Effects:
    yield SETBACK_MODIFIER.set(force, 0, "Used on the Setback roll")
    can_avert = total == SET_BACK_ON and SILENCED.is_set(force)
    if can_avert and ask.yes_no("avert", "Use the silenced detractor to avert a setback?"):
        yield SILENCED.clear(force, "it averted a setback")
    elif total >= SET_BACK_ON:
        yield ORDEAL.set(force, f"a Setback roll of {total}")


def propagate(force: Force, ask: Ask) -> Effects:
    if not MAY_PROPAGATE.is_set(force):
        raise NotAllowed("It is rolled once, after a battle on the path.")
    bonus = CONTROL.of(force) + PROPAGATION_MODIFIER.of(force)
    total = ask.roll("propagation", f"Propagation, at {bonus:+}, on 5+") + bonus
    yield MAY_PROPAGATE.clear(force, "rolled")
    yield PROPAGATION_MODIFIER.set(force, 0, "Used on the Propagation roll")
    if total >= 5:
        yield PROPAGATION.add(force, 1, f"A Propagation roll of {total}")
        yield CONTROL.add(force, -1, "Propagated")
    if PROPAGATION.of(force) >= 5:
        yield from worlds.seed_the_stars(force, ask)
