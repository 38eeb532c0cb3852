"""The three Power Bases, and the force's standing with each."""

from collections.abc import Sequence

from crusade.steps import Ask, Choice, Choices, Effects, Force, Number, units

ALLEGIANCE = Choice("allegiance")
DARK_GODS = Number("dark-gods")
IDOLATORS = Number("idolator-influence")
WAR_DOGS = Number("war-dog-domination")
BADGES = Choices("chaos-knights-badges")

POWER_BASES = (DARK_GODS, IDOLATORS, WAR_DOGS)
HOSTILE = 1
WARY = 3
ALIGNED = 5
# In the order of the Power Bases.
STARTING_STANDINGS = {
    "iconoclast-house": (1, 3, 2),
    "infernal-house": (3, 1, 3),
    "dreadblades": (2, 2, 1),
}


def swear_allegiance(force: Force, ask: Ask) -> Effects:
    names = ALLEGIANCE.options(force)
    allegiance = ask.choice("allegiance", "Your Allegiance", names)
    yield ALLEGIANCE.set(force, allegiance, "it sets the starting standings")
    for base, standing in zip(POWER_BASES, STARTING_STANDINGS[allegiance], strict=True):
        yield base.set(force, standing, names[allegiance])


def after_a_win(force: Force, ask: Ask) -> Effects:
    with ask.together():
        raised = _pick(force, ask, "Which Power Base rises?", POWER_BASES)
        rolls = [
            ask.roll(f"{place}-other", f"The {place} of the other two falls on a 1–2")
            for place in ("first", "second")
        ]
    yield raised.add(force, 1, "Won a battle")
    yield from earn_badges(force)
    for base, roll in zip(_other_than(raised), rolls, strict=True):
        if roll <= 2:
            yield from _lower(force, base, f"Rolled {roll} after a win")


def after_no_win(force: Force, ask: Ask) -> Effects:
    if ask.roll("setback", "A random Power Base falls on a 1–3") <= 3:
        label = "Which falls? 1, Dark Gods; 2, Idolator Influence; 3, War Dog Domination"
        base = POWER_BASES[ask.roll("fallen", label, "D3") - 1]
        yield from _lower(force, base, "Did not win")


def betray_one(force: Force, ask: Ask, among: Sequence[Number], why: str) -> Effects:
    """It falls to Hostile, and the other two share the levels that it lost."""
    betrayed = _pick(force, ask, "Which Power Base falls to Hostile?", among)
    levels = betrayed.of(force) - HOSTILE
    first, second = _other_than(betrayed)
    label = f"Levels for {_describe(force, first)}. The rest go to {_describe(force, second)}"
    share = ask.number("levels", label, most=levels)
    yield betrayed.set(force, HOSTILE, why)
    yield first.add(force, share, why)
    yield second.add(force, levels - share, why)


def earn_badges(force: Force) -> Effects:
    aligned = sum(base.of(force) >= ALIGNED for base in POWER_BASES)
    wins = force.results.count("win")
    characters = units.having(force, "CHARACTER")
    has_a_hero = units.any_of_rank(characters, "heroic")
    has_a_legend = units.any_of_rank(characters, "legendary")
    goals = {
        "dread-baron": aligned >= 1 and wins >= 2,
        "exalted-fiend": aligned >= 2 and wins >= 6 and has_a_hero,
        "heretic-monarch": aligned == 3 and wins >= 10 and has_a_legend,
    }
    yield from BADGES.earn(force, goals)


def _lower(force: Force, base: Number, why: str) -> Effects:
    if base.of(force) > HOSTILE:
        yield base.add(force, -1, why)


def _pick(force: Force, ask: Ask, label: str, among: Sequence[Number]) -> Number:
    options = {base.id: _describe(force, base) for base in among}
    return Number(ask.choice("power-base", label, options))


def _other_than(one: Number) -> list[Number]:
    return [base for base in POWER_BASES if base != one]


def _describe(force: Force, base: Number) -> str:
    return f"{base.name(force)}, now {base.of(force)}"
