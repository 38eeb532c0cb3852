"""Makes up a map of hexes or of stars. The same dice always make the same map."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, TypeVar

from crusade.engine.tables.territories import MAP_SIZE
from crusade.engine.war import map_names
from crusade.engine.war.hex_grid import Cell
from crusade.engine.war.links import Links, steps_from

Kind = Literal["hexes", "stars"]
# Gives a number from 0 up to 1.
Dice = Callable[[], float]
Item = TypeVar("Item")

FEWEST_TERRITORIES = 2
# The widest that neighbours stand apart, in a territory's `x` and `y`.
WIDEST = 200
# How ragged the map's outline is, in hexes.
RAGGEDNESS = {"hexes": 0.8, "stars": 0.9}
TALLNESS = 1.2
# How far a star strays from its cell, and the chance of a lane that the map can do without.
STRAY = 0.2
SPARE_LANE = 0.4


class Place(NamedTuple):
    name: str
    x: int
    y: int
    # Their positions in the map.
    neighbours: tuple[int, ...]


def generate(kind: Kind, size: int, dice: Dice) -> list[Place]:
    """In reading order. Each can be reached from every other."""
    cells = _grow(size, RAGGEDNESS[kind], dice)
    pairs = [
        (first, second)
        for first, second in combinations(range(size), 2)
        if abs(cells[first].centre - cells[second].centre) < 1.1
    ]
    points = [cell.centre for cell in cells]
    if kind == "stars":
        pairs = _lanes(pairs, size, dice)
        points = [point + STRAY * complex(dice() - 0.5, dice() - 0.5) for point in points]

    links: list[list[int]] = [[] for _ in cells]
    for first, second in pairs:
        links[first].append(second)
        links[second].append(first)
    names = _names(kind, size, dice)
    return [
        Place(name, round(point.real), round(point.imag), tuple(sorted(neighbours)))
        for name, point, neighbours in zip(names, _fitted(points), links, strict=True)
    ]


def home_grounds(places: Sequence[Place], sides: int, dice: Dice) -> list[int]:
    """A different position for each side, as far from the others as can readily be found."""
    links: Links = [place.neighbours for place in places]
    steps = [steps_from(position, links) for position in range(len(places))]

    def spread_from(first: int) -> list[int]:
        homes = [first]
        to_a_home = steps[first]
        while len(homes) < sides:
            farthest = max(to_a_home, key=to_a_home.__getitem__)
            homes.append(farthest)
            to_a_home = {one: min(far, steps[farthest][one]) for one, far in to_a_home.items()}
        return homes

    def gaps(homes: list[int]) -> list[int]:
        return sorted(steps[first][second] for first, second in combinations(homes, 2))

    starts = _shuffled(range(len(places)), dice)[:12]
    return _shuffled(max(map(spread_from, starts), key=gaps)[:sides], dice)


def _grow(size: int, raggedness: float, dice: Dice) -> list[Cell]:
    """Outwards from one cell, into a rough oblong that stands upright, as a phone does."""

    def cost(cell: Cell) -> float:
        centre = cell.centre
        from_middle: float = ((centre.real * TALLNESS) ** 6 + centre.imag**6) ** (1 / 6)
        return from_middle + raggedness * dice()

    cells: set[Cell] = set()
    border = {Cell(0, 0): 0.0}
    while len(cells) < size:
        cheapest = min(border, key=border.__getitem__)
        del border[cheapest]
        cells.add(cheapest)
        for neighbour in cheapest.neighbours():
            if neighbour not in cells and neighbour not in border:
                border[neighbour] = cost(neighbour)
    return sorted(cells, key=lambda cell: (cell.row, cell.column))


def _lanes(pairs: list[tuple[int, int]], size: int, dice: Dice) -> list[tuple[int, int]]:
    """Enough of the pairs to join every star, and some of the rest."""
    clusters = list(range(size))
    lanes = []
    for first, second in _shuffled(pairs, dice):
        joined = clusters[first]
        joining = clusters[second]
        if joined != joining or dice() < SPARE_LANE:
            lanes.append((first, second))
            clusters = [joined if cluster == joining else cluster for cluster in clusters]
    return lanes


def _fitted(points: list[complex]) -> list[complex]:
    """In the middle of the map's square, with half a hex to spare all round."""
    across = [point.real for point in points]
    down = [point.imag for point in points]
    middle = complex(max(across) + min(across), max(down) + min(down)) / 2
    extent = max(max(across) - min(across), max(down) - min(down))
    scale = min(MAP_SIZE / (extent + 1), WIDEST)
    return [(point - middle) * scale + complex(MAP_SIZE, MAP_SIZE) / 2 for point in points]


def _names(kind: Kind, size: int, dice: Dice) -> list[str]:
    """No first word comes twice until all have come once."""
    firsts, seconds = map_names.WORDS[kind]
    firsts = _shuffled(firsts, dice)
    seconds = _shuffled(seconds, dice)
    names = []
    for number in range(size):
        lap, position = divmod(number, len(firsts))
        names.append(f"{firsts[position]} {seconds[(position + lap) % len(seconds)]}")
    return _shuffled(names, dice)


def _shuffled(items: Sequence[Item], dice: Dice) -> list[Item]:
    return sorted(items, key=lambda _: dice())
