"""Where territories are drawn, and how their links show."""

from itertools import combinations
from random import Random

import pytest

from crusade.engine.war.hex_grid import hexes_apart
from crusade.engine.war.map_generator import generate
from crusade.pages.maps.layouts import lay_out
from crusade.pages.maps.shapes import Plot, shapes_of


def generated(kind, size):
    return tuple(Plot(*place) for place in generate(kind, size, Random(0).random))


@pytest.mark.parametrize("size", [2, 5, 60, 200])
def test_generated_hexes_touch_just_where_they_are_linked(size):
    shapes = shapes_of(generated("hexes", size), "hexes")
    assert shapes.routes == shapes.walls == ""


def test_hexes_show_a_distant_link_and_a_missing_one():
    plots = (Plot("A", 0, 0, (2,)), Plot("B", 100, 0, (2,)), Plot("C", 200, 0, (0, 1)))
    shapes = shapes_of(plots, "hexes")
    assert shapes.routes.count("M") == shapes.walls.count("M") == 1


def test_territories_are_drawn_to_the_scale_of_the_maps_square():
    shapes = shapes_of((Plot("A", 800, 500, ()), Plot("B", 1000, 500, ())), "places")
    assert shapes.territories[1].position == f"{shapes.extent},{shapes.extent // 2}"


@pytest.mark.parametrize(
    "given", [[None], [None] * 30, [5 + 5j] * 9, [0j, 1j, None, 1000 + 1000j, None]]
)
def test_no_territory_hides_another(given):
    points = lay_out(given, [()] * len(given), as_hexes=True).points
    assert len(points) == len(given)
    assert all(hexes_apart(one - other) > 0.9 for one, other in combinations(points, 2))


@pytest.mark.parametrize("unplaced", [1, 3])
def test_places_stand_near_those_they_are_linked_to_and_keep_their_own(unplaced):
    plots = generated("stars", 40)
    given = [plot.point if position % unplaced else None for position, plot in enumerate(plots)]
    links = [plot.neighbours for plot in plots]
    layout = lay_out(given, links, as_hexes=False)
    assert layout == lay_out(given, links, as_hexes=False)

    lengths = []
    for wanted, point, neighbours in zip(given, layout.points, links, strict=True):
        assert wanted is None or point * layout.spacing == pytest.approx(wanted)
        lengths += [abs(point - layout.points[other]) for other in neighbours]
    assert sum(lengths) / len(lengths) < 1.4
