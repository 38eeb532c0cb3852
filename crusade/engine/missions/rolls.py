"""Finds a mission by dice. The same dice always find the same mission."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from crusade.engine.missions.books import Mission, MissionBook


class RolledMission(NamedTuple):
    mission: Mission
    # Each roll and what came of it, such as "4 on a D6: Table B".
    steps: list[str]


def roll(book: MissionBook, points: int, dice: Iterator[int]) -> RolledMission:
    """`dice` are D6s."""
    steps = []
    tables = book.tables_for(points)
    table = tables[0]
    if len(tables) > 1:
        face = next(dice)
        table = next(choice for choice in tables if face in choice.chosen_on)
        steps.append(f"{face} on a D6: {table.name}")

    while True:
        face = next(dice) if table.die == "D6" else _d33(next(dice), next(dice))
        rolled = f"{face} on a {table.die}"
        for mission in book.on_table(table):
            if face in mission.faces:
                return RolledMission(mission, [*steps, f"{rolled}: {mission.name}"])
        if table.switch and face == table.switch.face:
            table = book.table[table.switch.table]
            steps.append(f"{rolled}: {table.name} instead")
        else:
            steps.append(f"{rolled}: rolled again")


def _d33(tens: int, units: int) -> int:
    """Each D6 is halved into a D3."""
    return 10 * ceil(tens / 2) + ceil(units / 2)
