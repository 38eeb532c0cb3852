"""Orky Ructions: the test after a battle, and its two tables."""

from collections.abc import Sequence

from crusade.packs.orks.waaagh import BOSS, LAST_STAGE, MAJOR_RUCTIONS, add_points
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Perk,
    Record,
    Records,
    casualties,
    gain_rp,
    gain_xp,
    grant_perk,
    honours,
    remind,
    units,
)

NEXT_BATTLE = Choices("ructions")
STOLEN_GEAR = Records("stolen-gear")

ROWDY_YOOFS = Perk(number="price", only="increase-supply-limit", by=1, uses=1)


def settle(force: Force, battle: Battle) -> Effects:
    """Pay out the Ructions that hung over this battle."""
    if "confrazzled-by-mind-monsters" in NEXT_BATTLE.of(force):
        for card in battle.having("PSYKER"):
            if card.has("ORKS") and battle.survived(card):
                yield gain_xp(card, 3, "Confrazzled by Mind Monsters")
    robbed = {gear.unit for gear in STOLEN_GEAR.of(force)}
    for card in force.serving:
        if card.id in robbed and battle.won:
            yield gain_xp(card, 3, "Thievin’ Gits")
    if NEXT_BATTLE.is_set(force):
        yield NEXT_BATTLE.clear(force, "the battle is over")
        yield STOLEN_GEAR.clear(force, "returned")


def take_test(force: Force, battle: Battle, ask: Ask, stage: int) -> Effects:
    boss = BOSS.of(force)
    if boss is None:
        yield remind("No Ruction test, since the force has no Waaagh!boss")
        return
    penalty = 0
    if battle.lost:
        penalty = 2 if stage == LAST_STAGE else 1
    needed = units.leadership(force, boss, ask) + penalty
    roll = ask.dice("ruction-test", f"Ruction test, passed on {needed}+", "2D6")
    if roll.total >= needed:
        return

    kind = "Major" if roll.is_double else "Minor"
    loss = 15 if roll.is_double else 10
    options = {"points": f"Lose {loss} Stompin’ points"}
    if not roll.is_double or _major_faces(force):
        options["ruction"] = f"Suffer a {kind} Ruction"
    if ask.choice("ruction", "The Ruction test failed", options) == "points":
        yield from add_points(force, -loss, f"Put down a {kind} Ruction")
    elif roll.is_double:
        yield from _major(force, ask)
    else:
        yield from _minor(force, ask)


def _minor(force: Force, ask: Ask) -> Effects:
    mobs = _orks(force, "INFANTRY")
    vehicles = _orks(force, "VEHICLE")
    owners = [card for card in units.having(force, "ORKS", "CHARACTER") if _gear_of(card)]
    can_apply = {1: len(mobs) >= 2, 2: bool(vehicles), 3: True, 4: bool(owners), 5: True, 6: True}
    faces = [face for face, applies in can_apply.items() if applies]

    match ask.roll_among("minor-ruction", "Minor Ruction", faces):
        case 1:
            yield from _unruly_mobs(force, ask, mobs)
        case 2:
            vehicle = ask.one("vehicle", "Reckless Meks: which VEHICLE?", vehicles)
            yield from casualties.fail_test(force, vehicle, ask, "Reckless Meks")
            if meks := _orks(force, "MEK"):
                mek = ask.one("mek", "Reckless Meks: which MEK gains 2 XP?", meks)
                yield gain_xp(mek, 2, "Reckless Meks")
        case 3:
            yield NEXT_BATTLE.add(force, "impatient-irritability", "a Minor Ruction")
        case 4:
            owner = ask.one("robbed", "Thievin’ Gits: who is robbed?", owners)
            gear = ask.name("gear", "What is stolen?", _gear_of(owner))
            yield NEXT_BATTLE.add(force, "thievin-gits", "a Minor Ruction")
            yield STOLEN_GEAR.set(force, [Record(name=gear, unit=owner.id)], gear)
        case 5:
            yield grant_perk(ROWDY_YOOFS, "Rowdy Yoofs")
        case 6:
            yield NEXT_BATTLE.add(force, "confrazzled-by-mind-monsters", "a Minor Ruction")


def _unruly_mobs(force: Force, ask: Ask, mobs: Sequence[Card]) -> Effects:
    rivals = units.least_experienced(ask, "unruly", "Unruly Mobs: which units brawl?", mobs, 2)
    winner, loser = units.roll_off(ask, "Unruly Mobs", rivals)
    yield gain_xp(winner, 2, "Unruly Mobs")
    yield from casualties.take_test(force, loser, ask, "Unruly Mobs")


def _major_faces(force: Force) -> list[int]:
    can_apply = {
        1: bool(_orks(force, "INFANTRY")),
        2: bool(_orks(force, "VEHICLE")),
        3: len(_orks(force, "CHARACTER")) >= 2,
    }
    ructions = enumerate(MAJOR_RUCTIONS.options(force), 1)
    new_faces = [face for face, ruction in ructions if ruction not in MAJOR_RUCTIONS.of(force)]
    return [face for face in new_faces if can_apply.get(face, True)]


def _major(force: Force, ask: Ask) -> Effects:
    face = ask.roll_among("major-ruction", "Major Ruction", _major_faces(force))
    ruction, name = list(MAJOR_RUCTIONS.options(force).items())[face - 1]
    yield MAJOR_RUCTIONS.add(force, ruction, "a Major Ruction")

    match ruction:
        case "ruckus-in-da-ranks":
            yield from _scar_one(force, ask, _orks(force, "INFANTRY"), name)
        case "external-combustion-test":
            yield from _scar_one(force, ask, _orks(force, "VEHICLE"), name)
        case "last-boss-standin":
            yield from _last_boss_standin(force, ask, name)
        case "unstable-discharge":
            weirdboyz = _orks(force, "WEIRDBOY") + _orks(force, "WURRBOY")
            label = f"{name}: who gains a scar? With none, lose 10 Stompin’ points"
            if weirdboy := ask.one_or_none("weirdboy", label, weirdboyz):
                yield from casualties.gain_scar(force, weirdboy, ask, name)
            else:
                yield from add_points(force, -10, name)
        case "fizzlin-momentum":
            yield NEXT_BATTLE.add(force, ruction, "a Major Ruction")
        case "lost-in-da-warp" if force.requisition_points:
            yield gain_rp(-force.requisition_points, name)
        case "lost-in-da-warp":
            yield from add_points(force, -10, name)


def _scar_one(force: Force, ask: Ask, among: Sequence[Card], why: str) -> Effects:
    card = ask.one("scarred", f"{why}: which unit gains a scar?", among)
    yield from casualties.gain_scar(force, card, ask, why)


def _last_boss_standin(force: Force, ask: Ask, why: str) -> Effects:
    rivals = ask.some("rivals", f"{why}: which two fight?", _orks(force, "CHARACTER"), 2, least=2)
    bonuses = {card.id: 2 for card in rivals if card.has("WAAAGH!BOSS")}
    winner, loser = units.roll_off(ask, why, rivals, bonuses)
    yield gain_xp(winner, 3, why)
    for _ in range(ask.roll("scars", f"Scars for {loser.name}", "D3")):
        yield from casualties.gain_scar(force, loser, ask, why)


def _orks(force: Force, keyword: str) -> list[Card]:
    """Those that a Ruction can touch."""
    return units.that_progress(units.having(force, "ORKS", keyword))


def _gear_of(card: Card) -> list[str]:
    relics = [relic.name for relic in honours.of_kind(card, "relic")]
    return [*relics, card.enhancement.name] if card.enhancement else relics
