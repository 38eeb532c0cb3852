"""Combat Elixirs: their recipes, the doses in the stash, and equipping them."""

from collections import Counter
from itertools import product
from math import ceil

from crusade.packs.emperors_children.ingredients import (
    ARMY_LIMIT,
    COMMON,
    FALSE_HOPE,
    FEAR,
    HATRED,
    PERSONAL_LIMIT,
    RARE,
    SOULS,
    TRAITORS_BLOOD,
    XENO_MATTER,
)
from crusade.steps import (
    Ask,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Number,
    Perk,
    Record,
    Records,
    grant_perk,
    remind,
)
from warledger.core.names import slugify

STASH = Records("elixir-stash")
EQUIPPED = Choices("equipped-elixirs")
BEARERS = Records("elixir-bearers")

# A recipe takes each of its parts, and a part is so many of any one of its ingredients.
Recipe = list[dict[Number, int]]
ARMY_ELIXIRS: dict[str, Recipe] = {
    "anfrak-silk": [{COMMON: 1}, {RARE: 1, XENO_MATTER: 1}],
    "xylocil": [{COMMON: 1}, {RARE: 1, XENO_MATTER: 1}],
    "shivversplit": [{COMMON: 1}, {RARE: 1, FEAR: 1}],
    "heliotrophos": [{COMMON: 2}, {RARE: 1}],
    "skorflense": [{COMMON: 2, XENO_MATTER: 1}],
    "quail": [{COMMON: 1}, {RARE: 1}],
}
PERSONAL_ELIXIRS: dict[str, Recipe] = {
    "alacrine": [{COMMON: 2, RARE: 1}, {XENO_MATTER: 1}],
    "cerebresec": [{COMMON: 2}, {SOULS: 1}],
    "thrynicine": [{RARE: 2, HATRED: 1}, {RARE: 1, FALSE_HOPE: 1}],
    "salviqine-tears": [{COMMON: 1}, {RARE: 1, FEAR: 1}],
    "sanctus-vi": [{COMMON: 1}, {RARE: 1, SOULS: 1}, {TRAITORS_BLOOD: 1}],
    "excelsor-x": [{COMMON: 4, FALSE_HOPE: 1}, {RARE: 1}],
}
RECIPES = ARMY_ELIXIRS | PERSONAL_ELIXIRS


def crafted(force: Holder) -> set[str]:
    return {elixir for elixir in RECIPES if _row(force, elixir).flag("crafted")}


def craftable(force: Holder) -> dict[str, str]:
    """The name of each elixir that the stash has the ingredients and the room for, by its id."""
    names = EQUIPPED.options(force)
    with_room = [elixir for elixir in RECIPES if _has_room(force, elixir)]
    return {elixir: names[elixir] for elixir in with_room if _ways_to_pay(force, elixir)}


def ready(force: Holder) -> dict[str, str]:
    """The same, of those that can be equipped for the next battle."""
    names = EQUIPPED.options(force)
    in_stock = [elixir for elixir in RECIPES if _doses(force, elixir) > 0]
    return {elixir: names[elixir] for elixir in in_stock if elixir not in EQUIPPED.of(force)}


def craft(force: Force, ask: Ask) -> Effects:
    names = craftable(force)
    if not names:
        raise NotAllowed("The stash has the ingredients and the room for no elixir.")
    elixir = ask.choice("elixir", "Which elixir?", names)
    ways = _ways_to_pay(force, elixir)
    spent = ways[ask.name("ingredients", f"The ingredients for {names[elixir]}", list(ways))]
    for ingredient, amount in spent.items():
        yield ingredient.add(force, -amount, f"Crafted {names[elixir]}")
    yield from change_doses(force, elixir, 1, "crafted", is_crafted=True)


def equip(force: Force, muster: Muster, ask: Ask) -> Effects:
    characters = [card for card in muster.having("EMPEROR’S CHILDREN") if card.has("CHARACTER")]
    offered = ready(force)
    if not characters:
        offered = {elixir: name for elixir, name in offered.items() if elixir in ARMY_ELIXIRS}
    label = "Which elixirs do you equip? With none, your units are Battle-shocked in round one"
    equipped = ask.choices("elixirs", label, offered, most=len(offered))

    bearers = []
    for elixir in equipped:
        if elixir in PERSONAL_ELIXIRS:
            bearer = ask.one(f"{elixir}-bearer", f"Who takes {offered[elixir]}?", characters)
            bearers.append(Record(name=offered[elixir], unit=bearer.id))
        yield from change_doses(force, elixir, -1, "equipped")
    yield EQUIPPED.set(force, equipped, "for this battle")
    yield BEARERS.set(force, bearers, "chosen for this battle")
    if equipped:
        perk = Perk(number="army-crusade-points", by=ceil(len(equipped) / 2), battles=1)
        yield grant_perk(perk, "Combat Elixirs")
    else:
        yield remind("With no elixir, your EMPEROR’S CHILDREN are Battle-shocked in round one")


def change_doses(
    force: Force, elixir: str, change: int, why: str, is_crafted: bool = False
) -> Effects:
    row = _row(force, elixir).changed("doses", _doses(force, elixir) + change)
    if is_crafted:
        row = row.changed("crafted", True)
    rows = {slugify(held.name): held for held in STASH.of(force)} | {elixir: row}
    yield STASH.set(force, rows.values(), f"{row.name} {change:+} ({why})")


def _row(force: Holder, elixir: str) -> Record:
    empty = Record(name=EQUIPPED.options(force)[elixir])
    return next((row for row in STASH.of(force) if slugify(row.name) == elixir), empty)


def _doses(force: Holder, elixir: str) -> int:
    return _row(force, elixir).number("doses")


def _has_room(force: Holder, elixir: str) -> bool:
    limit = ARMY_LIMIT.of(force) if elixir in ARMY_ELIXIRS else PERSONAL_LIMIT.of(force)
    return not limit or _doses(force, elixir) < limit


def _ways_to_pay(force: Holder, elixir: str) -> dict[str, Counter[Number]]:
    """Each set of ingredients that the stash can spend on it, by its description."""
    ways = {}
    for picked in product(*(part.items() for part in RECIPES[elixir])):
        spent: Counter[Number] = Counter()
        for ingredient, amount in picked:
            spent[ingredient] += amount
        if all(ingredient.of(force) >= amount for ingredient, amount in spent.items()):
            ways[_describe(force, spent)] = spent
    return ways


def _describe(force: Holder, spent: Counter[Number]) -> str:
    names = {one: one.name(force).removesuffix(" ingredients") for one in spent}
    return " and ".join(f"{amount} {names[one]}" for one, amount in spent.items())
