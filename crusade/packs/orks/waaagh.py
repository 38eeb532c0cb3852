"""The size of the Waaagh!, and who leads it."""

from crusade.steps import Battle, Choices, Effects, Force, Number, Post

STOMPIN = Number("stompin-points")
BOSS = Post("waaagh-boss")
MAJOR_RUCTIONS = Choices("major-ructions")

LAST_STAGE = 4


def stage_at(force: Force, points: int) -> int:
    return sum(points >= stage.at for stage in force.rules.counter[STOMPIN.id].stages)


def stage_fought_at(battle: Battle) -> int:
    return stage_at(battle.force, STOMPIN.of(battle.force) - battle.change_in(STOMPIN.id))


def add_points(force: Force, points: int, why: str) -> Effects:
    if points < 0 or stage_at(force, STOMPIN.of(force)) < LAST_STAGE:
        yield from _move(force, points, why)


def add_battle_points(battle: Battle, points: int, why: str) -> Effects:
    """A battle that reaches the last stage is still paid in full."""
    if stage_fought_at(battle) < LAST_STAGE:
        yield from _move(battle.force, points, why)


def _move(force: Force, points: int, why: str) -> Effects:
    stage = stage_at(force, STOMPIN.of(force))
    yield STOMPIN.add(force, points, why)
    if stage_at(force, STOMPIN.of(force)) != stage and MAJOR_RUCTIONS.is_set(force):
        yield MAJOR_RUCTIONS.clear(force, "a new stage")
