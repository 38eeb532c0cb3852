"""The world of a Path of Ascension: beginning the path, and its four ends."""

from crusade.engine import out_of_action
from crusade.steps import (
    Ask,
    Card,
    Choice,
    Choices,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    Record,
    Records,
    casualties,
    gain_xp,
    units,
)

WORLD = Choice("cult-world")
INSTITUTIONS = Records("institutions")
TARGET = Choice("target-institution")
ASCENSION = Number("ascension-points")
CONTROL = Number("control-count")
PROPAGATION = Number("propagation-count")
ORDEAL = Flag("great-ordeal")
PREPARED = Flag("prepared-for-the-ordeal")
MAY_PROPAGATE = Flag("may-propagate")
REACHED_THREE = Flag("control-has-reached-three")
PURESTRAIN_ON_OFFER = Flag("purestrain-on-offer")
INFILTRATES_TWICE = Flag("infiltrates-twice")
# A reward has the id of its world.
REWARDS = Choices("ascension-rewards")
PATHS_COMPLETED = Number("paths-completed")
WORLDS_WON = Choices("worlds-won")
VICTORIES = Choices("cult-victories")

# In the order of the die.
WORLDS = {
    "hive": ("community", "industry", "politics"),
    "forge": ("industry", "military", "religion"),
    "cardinal": ("community", "politics", "religion"),
    "fortress": ("military", "religion", "resources"),
    "agri-mining": ("community", "industry", "resources"),
    "frontier-feudal": ("military", "politics", "resources"),
}


def leaders(force: Force) -> list[Card]:
    return [card for card in force.serving if card.has("PATRIARCH", "PRIMUS", "MAGUS")]


def begin(force: Force, ask: Ask) -> Effects:
    if not leaders(force):
        raise NotAllowed("It needs a PATRIARCH, PRIMUS or MAGUS in the Order of Battle.")
    world_id = ask.choice("world", "The world", {"roll": "Roll for it"} | WORLD.options(force))
    if world_id == "roll":
        world_id = list(WORLDS)[ask.roll("world-roll", "The world’s classification") - 1]
    names = {one: TARGET.options(force)[one] for one in WORLDS[world_id]}
    count = 2 if INFILTRATES_TWICE.is_set(force) else 1
    label = f"{WORLD.options(force)[world_id]}: what have you infiltrated?"
    infiltrated = ask.choices("infiltrated", label, names, count, least=count)

    why = "A new Path of Ascension"
    records = [
        Record(name=name, values={"infiltrated": one in infiltrated}) for one, name in names.items()
    ]
    yield WORLD.set(force, world_id, why)
    line = f"{' and '.join(names[one] for one in infiltrated)} infiltrated"
    yield INSTITUTIONS.set(force, records, line)
    yield INFILTRATES_TWICE.clear(force, why)


def ascend(force: Force, ask: Ask) -> Effects:
    yield from claim_the_world(force, ask, "glorious-ascension")
    yield INFILTRATES_TWICE.set(force, "Glorious Ascension")


def claim_the_world(force: Force, ask: Ask, victory: str) -> Effects:
    why = VICTORIES.options(force)[victory]
    if patriarchs := units.that_progress(units.having(force, "PATRIARCH")):
        patriarch = ask.one("patriarch", f"{why}: which PATRIARCH gains 2 XP?", patriarchs)
        yield gain_xp(patriarch, 2, why)
    yield REWARDS.add(force, WORLD.of(force), why)
    yield from _win(force, victory)


def seed_the_stars(force: Force, ask: Ask) -> Effects:
    why = "Seed the Stars"
    characters = units.that_progress(units.having(force, "GENESTEALER CULTS", "CHARACTER"))
    label = f"{why}: which three CHARACTERS gain 2 XP?"
    for card in ask.some("seeders", label, characters, 3, least=3):
        yield gain_xp(card, 2, why)
    yield from _win(force, "seed-the-stars")
    yield INFILTRATES_TWICE.set(force, why)


def abandon(force: Force, ask: Ask) -> Effects:
    why = "Ignominy"
    shamed = units.that_progress(leaders(force))
    can_be_scarred = any(out_of_action.possible_costs(force, card).scars for card in shamed)
    options = {"scars": "Each PATRIARCH, PRIMUS and MAGUS gains a scar"} if can_be_scarred else {}
    options |= {reward: f"Lose {REWARDS.options(force)[reward]}" for reward in REWARDS.of(force)}
    if not (leaders(force) and REWARDS.is_set(force)):
        options["none"] = "None, since the force lacks either a leader or a reward"

    chosen = ask.choice("ignominy", "The path is abandoned. Which Ignominy?", options)
    if chosen == "scars":
        for card in shamed:
            yield from casualties.gain_scar(force, card, ask, why)
    elif chosen != "none":
        yield REWARDS.remove(force, chosen, why)
    yield from _leave(force, "The path is abandoned")


def _win(force: Force, victory: str) -> Effects:
    why = VICTORIES.options(force)[victory]
    yield PATHS_COMPLETED.add(force, 1, why)
    yield WORLDS_WON.add(force, WORLD.of(force), why)
    yield VICTORIES.add(force, victory, "The path is complete")
    yield from _leave(force, why)


def _leave(force: Force, why: str) -> Effects:
    for counter in (ASCENSION, CONTROL, PROPAGATION):
        yield counter.set(force, 0, why)
    flags = (ORDEAL, PREPARED, MAY_PROPAGATE, REACHED_THREE, PURESTRAIN_ON_OFFER)
    for tracker in (WORLD, INSTITUTIONS, TARGET, *flags):
        yield tracker.clear(force, why)
