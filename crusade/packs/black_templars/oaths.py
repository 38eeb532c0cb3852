"""Oaths of Crusade: a Bonus Agenda that is put together from parts, and pays for all or none."""

from collections.abc import Sequence

from crusade.engine.tables import DIE_FACES
from crusade.packs.space_marines.campaigns import HONOUR
from crusade.steps import (
    Ask,
    Battle,
    Choices,
    Effects,
    Flag,
    Force,
    Muster,
    Number,
    gain_rp,
    gain_xp,
    units,
)

OATH = Choices("oath-of-crusade")
ROLLED = Flag("oath-rolled")
CODICIL = Flag("devotional-codicil")
FRAGMENTS = Number("relic-fragments")

NAME = "Oaths of Crusade"
# Each table is in die order.
DEEDS = ("glory", "holdings", "relics")
PASSIONS = ("artefacts", "blades", "righteousness")
CONDITIONS = ("no-step-back", "sanctified", "strength")
FOES = {
    "Lay low the mightiest tyrants": ("character", "warlord"),
    "Strike down the most dire foes": ("monster", "vehicle", "titanic"),
    "Slaughter the faithless": ("three-units", "six-units"),
}
TARGETS = tuple(target for targets in FOES.values() for target in targets)
HARD_TARGETS = ("warlord", "titanic", "six-units")


def swear(force: Force, muster: Muster, ask: Ask) -> Effects:
    most = 2 if CODICIL.is_set(force) else 1
    with ask.together():
        deeds = _described(force, DEEDS) | {"roll": "Roll for the whole oath"}
        deed = ask.choice("deed", f"{NAME}: which Deed?", deeds)
        foes = ask.choices("foe", "Which Foe, unless you roll?", _described(force, TARGETS), 1)
        passions = ask.choices("passions", "Any Passion?", _described(force, PASSIONS), most)
        options = _described(force, CONDITIONS)
        conditions = ask.choices("conditions", "Any Condition?", options, most)
        if deed != "roll" and not foes:
            ask.reject("An oath needs a Foe.")
    if deed == "roll":
        yield OATH.set(force, _roll_an_oath(force, muster, ask, most), "rolled")
        yield ROLLED.set(force, NAME)
    else:
        yield OATH.set(force, [deed, *foes, *passions, *conditions], "sworn")
        yield ROLLED.clear(force, NAME)
    yield CODICIL.clear(force, "the oath is sworn")


def _described(force: Force, parts: Sequence[str]) -> dict[str, str]:
    return {part: text for part, text in OATH.explained(force).items() if part in parts}


def _roll_an_oath(force: Force, muster: Muster, ask: Ask, most: int) -> list[str]:
    passions = ask.number("passions-rolled", "How many Passions do you roll for?", most)
    conditions = ask.number("conditions-rolled", "How many Conditions do you roll for?", most)
    parts = _roll_on(muster, ask, "Deed", DEEDS, 1)
    (foe,) = _roll_on(muster, ask, "Foe", tuple(FOES), 1)
    parts.append(ask.choice("target", f"{foe}: which?", _described(force, FOES[foe])))
    parts += _roll_on(muster, ask, "Passion", PASSIONS, passions)
    return parts + _roll_on(muster, ask, "Condition", CONDITIONS, conditions)


def _roll_on(muster: Muster, ask: Ask, noun: str, table: Sequence[str], count: int) -> list[str]:
    """So many different rows."""
    key = noun.lower()
    label = f"{NAME}: a {noun}"
    names = OATH.options(muster.force)
    rows = {face + 1: table[face * len(table) // DIE_FACES] for face in range(DIE_FACES)}
    results: list[str] = []
    for _ in range(count):
        faces = [face for face, row in rows.items() if row not in results]
        row = rows[ask.roll_among(f"{key}-roll", label, faces)]
        offer = f"Sceptre of Fallen Empires: re-roll “{names.get(row, row)}”?"
        if muster.bearers("sceptre-of-fallen-empires") and ask.yes_no(f"{key}-sceptre", offer):
            row = rows[ask.roll_among(f"{key}-reroll", f"{label}, re-rolled", faces)]
        results.append(row)
    return results


def settle(force: Force, battle: Battle, ask: Ask) -> Effects:
    parts = OATH.of(force)
    names = OATH.options(force)
    label = f"{NAME}: did you complete every part? {'; '.join(names[part] for part in parts)}"
    may_be_kept = battle.won or "glory" not in parts
    if may_be_kept and ask.yes_no("oath-kept", label):
        for part in parts:
            yield from _reward(force, battle, ask, part)
        if ROLLED.is_set(force):
            yield HONOUR.add(force, 1, f"{NAME}: rolled")
    yield OATH.clear(force, "the battle is over")
    yield ROLLED.clear(force, "the battle is over")


def _reward(force: Force, battle: Battle, ask: Ask, part: str) -> Effects:
    why = f"{NAME}: {OATH.options(force)[part]}"
    if part == "relics":
        yield FRAGMENTS.add(force, 2, why)
    elif part in DEEDS:
        yield from _choose_a_reward(force, battle, ask, part, why)
    elif part in HARD_TARGETS:
        yield HONOUR.add(force, 2, why)
        yield FRAGMENTS.add(force, 1, why)
    else:
        yield HONOUR.add(force, 1, why)


def _choose_a_reward(force: Force, battle: Battle, ask: Ask, deed: str, why: str) -> Effects:
    leaders = [battle.warlord] if battle.warlord else battle.having("CHARACTER")
    warlords = units.that_progress(leaders)
    rewards = {"fragment": "1 Relic Fragment"}
    if deed == "holdings":
        rewards["rp"] = "2 RP"
    elif warlords:
        rewards["xp"] = "1 XP for your Warlord"
    match ask.choice("oath-reward", f"{why}. Which reward?", rewards):
        case "rp":
            yield gain_rp(2, why)
        case "xp":
            yield gain_xp(ask.one("warlord", "Who was your Warlord?", warlords), 1, why)
        case _:
            yield FRAGMENTS.add(force, 1, why)
