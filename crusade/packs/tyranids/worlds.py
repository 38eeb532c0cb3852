"""The prey world: generating it, its stages, and what lasts for one world."""

from typing import NamedTuple

from crusade.steps import (
    Ask,
    Choice,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
    Record,
    Records,
    end_perks,
    purchases,
    remind,
)

BIOMASS = Number("biomass-points")
BATTLES = Number("battles-played-points")
BIOMASS_NEEDED = Number("biomass-needed")
BATTLES_NEEDED = Number("battles-needed")
DEVOURED = Number("worlds-devoured")
WORLD = Choice("prey-world")
STAGE = Choice("devouring-stage")
TARGETS = Records("stage-targets")
TYPES_DEVOURED = Choices("world-types-devoured")
BOUGHT = Choices("bought-on-this-world")
ENHANCED = Flag("enhanced-on-this-world")

STAGES = ("invasion", "predation", "consumption")
BIOGENESIS = "biogenesis"
RARE_BIOMORPHS = "Rare Biomorphs"


class Target(NamedTuple):
    """Each is a number or a roll. The Biomass is added to that of the stage before."""

    biomass: int | str
    battles: int | str


# In the order of the die, two faces each.
WORLDS = {
    "industrial": (Target(3, "2D3"), Target("D3", 4), Target(3, 5)),
    "rural": (Target("3D3", 2), Target("2D3", "D3"), Target("2D3", "D3")),
    "hive": (Target("D3+3", "D6"), Target("2D3", "D6"), Target("D6", "D6")),
}


def generate(force: Force, ask: Ask) -> Effects:
    face = ask.roll("world-type", "The next prey world")
    world_id = list(WORLDS)[(face - 1) // 2]
    targets = _roll_targets(force, ask, world_id)

    why = "A new world"
    yield from _forget_the_last_world(force, why)
    yield WORLD.set(force, world_id, why)
    summary = "; ".join(
        f"{target.name}, Biomass {target.number('biomass')} and battles {target.number('battles')}"
        for target in targets
    )
    yield TARGETS.set(force, targets, summary)
    yield from _begin_stage(force, "invasion", why)


def _roll_targets(force: Force, ask: Ask, world_id: str) -> list[Record]:
    def amount(name: str, label: str, printed: int | str) -> int:
        return printed if isinstance(printed, int) else ask.roll(name, label, printed)

    targets = []
    biomass = 0
    with ask.together():
        for stage_id, target in zip(STAGES, WORLDS[world_id], strict=True):
            stage = STAGE.options(force)[stage_id]
            label = f"{WORLD.options(force)[world_id]}, {stage}"
            biomass += amount(f"{stage_id}-biomass", f"{label}: Biomass", target.biomass)
            battles = amount(f"{stage_id}-battles", f"{label}: battles", target.battles)
            targets.append(Record(name=stage, values={"biomass": biomass, "battles": battles}))
    return targets


def _forget_the_last_world(force: Force, why: str) -> Effects:
    yield BIOMASS.set(force, 0, why)
    yield BOUGHT.clear(force, why)
    unused_biomorphs = {held.card for held in force.perks if held.source == RARE_BIOMORPHS}
    for card in force.serving:
        yield ENHANCED.clear(card, why)
        if card.id in unused_biomorphs:
            yield end_perks(RARE_BIOMORPHS, card)
            yield remind(f"{RARE_BIOMORPHS} was not used", card)


def complete_stage(force: Force) -> Effects:
    """Nothing happens until both of its targets are met."""
    stage_id = STAGE.of(force)
    lacks_biomass = BIOMASS.of(force) < BIOMASS_NEEDED.of(force)
    lacks_battles = BATTLES.of(force) < BATTLES_NEEDED.of(force)
    if stage_id not in STAGES or lacks_biomass or lacks_battles:
        return
    why = f"Completed {STAGE.options(force)[stage_id]}"
    next_stage = [*STAGES, BIOGENESIS][STAGES.index(stage_id) + 1]
    yield from _begin_stage(force, next_stage, why)
    if next_stage == BIOGENESIS:
        yield DEVOURED.add(force, 1, why)
        if world_id := WORLD.of(force):
            yield TYPES_DEVOURED.add(force, world_id, why)


def _begin_stage(force: Force, stage_id: str, why: str) -> Effects:
    yield STAGE.set(force, stage_id, why)
    yield BATTLES.set(force, 0, why)
    yield from copy_the_target(force, why)


def stage_target(force: Holder) -> Record:
    # A player can change the targets by hand, so a stage may have none. Biogenesis never has.
    by_stage = dict(zip(STAGES, TARGETS.of(force), strict=False))
    return by_stage.get(STAGE.of(force), Record(name=""))


def copy_the_target(force: Force, why: str) -> Effects:
    target = stage_target(force)
    yield BIOMASS_NEEDED.set(force, target.number("biomass"), why)
    yield BATTLES_NEEDED.set(force, target.number("battles"), why)


def use_once(force: Force, requisition_id: str) -> Effects:
    yield from purchases.use_once(force, BOUGHT, requisition_id, "on each world")
