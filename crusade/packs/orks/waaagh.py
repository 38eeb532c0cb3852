"""The size of the Waaagh!, and who leads it."""

from crusade.steps import Choices, Effects, Force, Number, Post

STOMPIN = Number("stompin-points")
BOSS = Post("waaagh-boss")
MAJOR_RUCTIONS = Choices("major-ructions")

LAST_STAGE = 4


def stage_at(force: Force, points: int) -> int:
    return sum(points >= stage.at for stage in force.rules.counter[STOMPIN.id].stages)


def add_points(force: Force, points: int, why: str) -> Effects:
    stage = stage_at(force, STOMPIN.of(force))
    if points > 0 and stage == LAST_STAGE:
        return
    yield STOMPIN.add(force, points, why)
    if stage_at(force, STOMPIN.of(force)) != stage and MAJOR_RUCTIONS.is_set(force):
        yield MAJOR_RUCTIONS.clear(force, "a new stage")
