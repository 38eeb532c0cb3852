"""The ingredients in the stash: its limits, the rolls after a battle, and barter."""

from crusade.steps import Ask, Battle, Effects, Force, Number, remind, units

COMMON = Number("common-ingredients")
RARE = Number("rare-ingredients")
SOULS = Number("concentrate-of-tormented-souls")
FALSE_HOPE = Number("dilution-of-false-hope")
HATRED = Number("distillate-of-hatred")
FEAR = Number("essence-of-fear")
XENO_MATTER = Number("extract-of-xeno-matter")
TRAITORS_BLOOD = Number("infusion-of-traitors-blood")
EXOTICS = (SOULS, FALSE_HOPE, HATRED, FEAR, XENO_MATTER, TRAITORS_BLOOD)

# Each is 0 until its player types it.
COMMON_LIMIT = Number("common-limit")
RARE_LIMIT = Number("rare-limit")
EXOTIC_LIMIT = Number("exotic-limit")
ARMY_LIMIT = Number("army-limit")
PERSONAL_LIMIT = Number("personal-limit")
LIMITS = (COMMON_LIMIT, RARE_LIMIT, EXOTIC_LIMIT, ARMY_LIMIT, PERSONAL_LIMIT)


def can_gather(force: Force) -> bool:
    return bool(units.having(force, "EMPEROR’S CHILDREN", "CHARACTER"))


def gain(force: Force, ingredient: Number, why: str, amount: int = 1) -> Effects:
    if not can_gather(force):
        yield remind(f"{why}: with no CHARACTER, the force gathers no ingredients")
        return
    limit = {COMMON: COMMON_LIMIT, RARE: RARE_LIMIT}.get(ingredient, EXOTIC_LIMIT).of(force)
    room = max(0, limit - ingredient.of(force)) if limit else amount
    yield ingredient.add(force, min(amount, room), why)
    if amount > room:
        name = ingredient.name(force)
        yield remind(f"{why}: the stash has no room for {amount - room} {name}")


def gain_d3_common(force: Force, ask: Ask, name: str, why: str) -> Effects:
    yield from gain(force, COMMON, why, ask.roll(name, f"{why}: Common ingredients", "D3"))


def gather(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Gathered after the battle"
    common_bonus = 2 if battle.won else 0
    rare_bonus = 1 if battle.won else 0
    if battle.agenda_xp("adorn-the-canvas-eclectic") >= 6:
        rare_bonus += 3
    with ask.together():
        common = ask.roll("common", f"Common ingredients, found on {4 - common_bonus}+")
        rare = ask.roll("rare", f"A Rare ingredient, found on {6 - rare_bonus}+")
    if common + common_bonus >= 6:
        yield from gain_d3_common(force, ask, "plenty", why)
    elif common + common_bonus >= 4:
        yield from gain(force, COMMON, why)
    if rare + rare_bonus >= 6:
        yield from gain(force, RARE, why)


def barter(force: Force, ask: Ask) -> Effects:
    why = "Soul Barter"
    deals = {"common": "Gain D3 Common ingredients"}
    if COMMON.of(force) >= 3:
        deals["rare"] = "Trade 3 Common ingredients for 1 Rare"
    if sum(exotic.of(force) for exotic in EXOTICS) >= 2:
        deals["exotic"] = "Trade two Exotic ingredients for one"

    match ask.choice("deal", why, deals):
        case "common":
            yield from gain_d3_common(force, ask, "bartered", why)
        case "rare":
            yield COMMON.add(force, -3, why)
            yield from gain(force, RARE, why)
        case "exotic":
            for place in ("first", "second"):
                held = names(force, *(exotic for exotic in EXOTICS if exotic.of(force)))
                given = ask.choice(f"{place}-given", f"The {place} to give up", held)
                yield Number(given).add(force, -1, why)
            wanted = ask.choice("wanted", "The one to gain", names(force, *EXOTICS))
            yield from gain(force, Number(wanted), why)


def names(force: Force, *ingredients: Number) -> dict[str, str]:
    return {one.id: one.name(force) for one in ingredients}
