from collections import defaultdict
from fractions import Fraction

import pytest

from vehicles.engine.charts import charts
from vehicles.engine.shots import Aim


def test_each_army_adds_up_to_its_chart():
    rows = defaultdict(list)
    for vehicle in charts().vehicles:
        row = (1, vehicle.move, vehicle.armour, vehicle.hits, vehicle.capacity, vehicle.points)
        rows[vehicle.army_name].append(row)
    totals = {army: tuple(map(sum, zip(*chart, strict=True))) for army, chart in rows.items()}
    assert totals == {
        "Imperial Guard": (7, 78, 15, 102, 20, 255),
        "Space Marines": (13, 132, 31, 145, 71, 475),
        "Orks": (5, 68, 10, 48, 27, 110),
        "Eldar": (4, 52, 8, 41, 20, 160),
        "Chaos": (4, 44, 8, 58, 0, 105),
        "Tyranids": (3, 24, 6, 38, 20, 70),
    }


@pytest.mark.parametrize(
    ("aim", "fail"),
    [
        ({"dice": "OOO"}, Fraction(16, 216)),
        ({"dice": "Oo"}, Fraction(1, 36)),
        ({"dice": "O"}, 0),
        ({"weapon": "lascannon"}, 0),
        ({"weapon": "multilauncher"}, 1 - Fraction(35, 36) ** 3),
    ],
)
def test_the_chance_of_failure(aim, fail):
    assert Aim(**aim).odds().fail == fail


def test_each_full_foot_costs_one_unless_range_is_ignored():
    most = [max(Aim(weapon="autocannon", range=inches).odds().hits) for inches in (11.9, 12, 24)]
    assert most == [9, 8, 7]
    assert max(Aim(weapon="battle-cannon", range=48).odds().hits) == 7


def test_armour_comes_off_each_shot():
    odds = Aim(weapon="lascannon", two_shots=True, armour=5).odds()
    assert odds.hits == {0: Fraction(35, 36) ** 2, 1: Fraction(70, 1296), 2: Fraction(1, 1296)}
