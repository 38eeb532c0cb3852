"""How the rules use dice. The dice themselves come from outside the engine."""

from collections.abc import Collection, Iterator

from crusade.engine.tables import DIE_FACES


def roll_avoiding(duplicates: Collection[int], dice: Iterator[int]) -> int:
    """One die, rolled again on a duplicate. With every face taken, the first roll stands."""
    if len(duplicates) >= DIE_FACES:
        return next(dice)
    return next(die for die in dice if die not in duplicates)


def roll_no_double(dice: Iterator[int]) -> tuple[int, int]:
    """Two dice, both rolled again on a double."""
    while True:
        first = next(dice)
        second = next(dice)
        if first != second:
            return first, second


def source(by_app: bool) -> str:
    return "app roll" if by_app else "table roll"
