"""Where each territory is drawn. Points are those of `hex_grid`, so neighbours are about 1 apart.

A territory keeps the place that it was given, unless that would hide another. The rest are pulled
towards those that they are linked to, and then each takes the nearest spot that has room.
"""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import sqrt
from random import Random
from statistics import median_low
from typing import NamedTuple

from crusade.engine.war.hex_grid import AROUND, Cell, cell_near, hexes_apart
from crusade.engine.war.links import Links, steps_from

# The usual distance between neighbours, in a territory's own `x` and `y`.
LEAST_SPACING = 30
MOST_SPACING = 250
# How much nearer than usual two hexes may stand, for rounding, and how near two markers may.
HEX_ROOM = 0.93
MARKER_ROOM = 0.55
# A marker that the layout places gets more room, at the first of these offsets that has it.
LOOSE_MARKER_ROOM = 0.85
FINE_OFFSETS = sorted((cell.centre / 4 for cell in Cell(0, 0).within(5)), key=abs)
ROUNDS = 20
GAP_ROUNDS = 3


class Layout(NamedTuple):
    points: list[complex]
    # A territory's own `x` and `y` are its point times this.
    spacing: float


def lay_out(given: Sequence[complex | None], links: Links, as_hexes: bool) -> Layout:
    spacing = _spacing({point for point in given if point is not None})
    room = HEX_ROOM if as_hexes else MARKER_ROOM
    wanted = {index: point / spacing for index, point in enumerate(given) if point is not None}
    points: dict[int, complex] = {}
    for index, point in wanted.items():
        if _has_room(point, points.values(), room):
            points[index] = point

    if len(wanted) < len(given):
        wanted = _pulled_together(wanted, links)
    middle = sum(wanted.values()) / len(wanted)
    origin = next(iter(points.values()), middle)
    find_room = _free_cell if as_hexes else _free_point
    loose = sorted(wanted.keys() - points.keys(), key=lambda one: abs(wanted[one] - middle))
    for index in loose:
        points[index] = find_room(wanted[index], origin, points.values())
    if as_hexes:
        _close_gaps(points, loose, links)
    return Layout([points[index] for index in range(len(given))], spacing)


def _spacing(points: Collection[complex]) -> float:
    if len(points) < 2:
        return MOST_SPACING
    nearest = [
        min(hexes_apart(point - other) for other in points if other != point) for point in points
    ]
    return min(max(median_low(nearest), LEAST_SPACING), MOST_SPACING)


def _has_room(point: complex, taken: Collection[complex], room: float) -> bool:
    return all(hexes_apart(point - other) >= room for other in taken)


def _free_point(wanted: complex, origin: complex, taken: Collection[complex]) -> complex:
    """For a marker, which need not touch its neighbours, and so can use a finer grid."""
    nearby = [other for other in taken if abs(other - wanted) < 2.5]
    for offset in FINE_OFFSETS:
        if _has_room(wanted + offset, nearby, LOOSE_MARKER_ROOM):
            return wanted + offset
    return _free_cell(wanted, origin, taken)


def _free_cell(wanted: complex, origin: complex, taken: Collection[complex]) -> complex:
    """The nearest with room to the point that is wanted, on a grid with a cell at `origin`."""
    reach = 2
    while True:
        centres = [origin + cell.centre for cell in cell_near(wanted - origin).within(reach)]
        for centre in sorted(centres, key=lambda centre: abs(centre - wanted)):
            if _has_room(centre, taken, HEX_ROOM):
                return centre
        reach *= 2


def _close_gaps(points: dict[int, complex], loose: Sequence[int], links: Links) -> None:
    """Move each loose hex to a free cell beside a neighbour, if its links are shorter there."""

    def length_of_links(index: int, point: complex) -> float:
        return sum(abs(point - points[neighbour]) for neighbour in links[index])

    for index in [*loose] * GAP_ROUNDS:
        others = [point for other, point in points.items() if other != index]
        can_touch = links[index][: len(AROUND)]
        beside = [points[neighbour] + step.centre for neighbour in can_touch for step in AROUND]
        for point in beside:
            is_nearer = length_of_links(index, point) < length_of_links(index, points[index]) - 0.1
            if is_nearer and _has_room(point, others, HEX_ROOM):
                points[index] = point


def _pulled_together(fixed: dict[int, complex], links: Links) -> dict[int, complex]:
    """Points for all, each pair about as far apart as there are links between them.

    This is stress majorisation by stochastic gradient descent, with a fixed seed.
    """
    size = len(links)
    dice = Random(0)
    middle = sum(fixed.values()) / max(len(fixed), 1)
    points = [
        fixed.get(index, middle + complex(dice.random(), dice.random())) for index in range(size)
    ]
    # A long chain curls up, and what is not linked at all stays near.
    farthest = 1.3 * sqrt(size)
    unlinked = 0.7 * sqrt(size)
    steps = [steps_from(index, links) for index in range(size)]
    pairs = [
        (first, second, min(steps[first].get(second, unlinked), farthest))
        for first, second in combinations(range(size), 2)
        if first not in fixed or second not in fixed
    ]
    dice.shuffle(pairs)

    for round_number in range(ROUNDS):
        rate = farthest**2 * (0.1 / farthest**2) ** (round_number / (ROUNDS - 1))
        for first, second, distance in pairs:
            offset = points[first] - points[second] or 0.01
            pull = min(rate / distance**2, 1) * (1 - distance / abs(offset)) * offset / 2
            if first not in fixed:
                points[first] -= pull
            if second not in fixed:
                points[second] += pull
    return dict(enumerate(points))
