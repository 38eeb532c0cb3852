"""A grid of hexes that stand on a point, with centres one unit apart.

A point is a complex number: its real part runs to the right, and its imaginary part down.
"""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

ROW_HEIGHT = sqrt(3) / 2


class Cell(NamedTuple):
    """Each row begins half a hex to the right of the one above."""

    column: int
    row: int

    @property
    def centre(self) -> complex:
        return complex(self.column + self.row / 2, self.row * ROW_HEIGHT)

    def neighbours(self) -> list["Cell"]:
        return [Cell(self.column + step.column, self.row + step.row) for step in AROUND]

    def within(self, reach: int) -> Iterator["Cell"]:
        """Itself, and every cell that is at most so many steps away."""
        for down in range(-reach, reach + 1):
            for across in range(max(-reach, -reach - down), min(reach, reach - down) + 1):
                yield Cell(self.column + across, self.row + down)


# Clockwise from the right.
AROUND = (Cell(1, 0), Cell(0, 1), Cell(-1, 1), Cell(-1, 0), Cell(0, -1), Cell(1, -1))


def cell_near(point: complex) -> Cell:
    row = round(point.imag / ROW_HEIGHT)
    return Cell(round(point.real - row / 2), row)


def hexes_apart(offset: complex) -> float:
    """Two hexes whose centres differ by this overlap if it is below 1."""
    across = abs(offset.real)
    return max(across, across / 2 + abs(offset.imag) * ROW_HEIGHT)
