from fractions import Fraction

import pytest

from tests.clients import Api, refused, text_of
from vehicles.engine import loadouts
from vehicles.engine.charts import charts
from vehicles.engine.shooting import Aim
from warledger.core.names import slugify

pytestmark = pytest.mark.django_db


def test_each_army_adds_up_to_its_chart():
    totals = {}
    for one in charts().vehicles:
        row = (1, one.move, one.armour, one.hits, one.capacity, one.points)
        totals[one.army] = tuple(map(sum, zip(row, totals.get(one.army, [0] * 6), strict=True)))
    assert totals == {
        "Imperial Guard": (7, 78, 15, 102, 20, 255),
        "Space Marines": (13, 132, 31, 145, 71, 475),
        "Orks": (5, 68, 10, 48, 27, 110),
        "Eldar": (4, 52, 8, 41, 20, 160),
        "Chaos": (4, 44, 8, 58, 0, 105),
        "Tyranids": (3, 24, 6, 38, 20, 70),
    }


def test_three_weapons_have_no_profile_and_the_page_says_so(client):
    named = {name for one in charts().vehicles for mount in one.mounts for name in mount.split("/")}
    unknown = {n for n in named if not loadouts.is_open(n) and slugify(n) not in charts().weapon}
    assert unknown == {"Multilaser", "Conversion Beam", "Bolter"}
    page = text_of(client.get("/vehicles/", {"army": "Eldar"}))
    assert ("Multilaser (no profile)" in page, "Baneblade" in page, "Deathspitter" in page) == (
        True,
        False,
        False,
    )


def test_the_charts_need_no_token():
    shown = Api().get("vehicles/")
    single = [weapon for weapon in shown["weapons"] if not weapon["slug"].startswith("twin-")]
    assert (len(shown["vehicles"]), len(single)) == (36, 26)


@pytest.mark.parametrize("dice", ["OO+1", "OO 1", "OO+P"])
def test_odds_are_exact(dice):
    odds = Api().get("vehicles/odds/", dice=dice, armour=2, range=0)
    assert odds["hits"] == {str(n): ways / 36 for n, ways in enumerate([15, 7, 8, 3, 2, 1])}
    assert odds["fail"] == 1 / 36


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
    assert (most, max(Aim(weapon="battle-cannon", range=48).odds().hits)) == ([9, 8, 7], 7)


def test_armour_comes_off_each_shot():
    odds = Aim(weapon="lascannon", two_shots=True, armour=5).odds()
    assert odds.hits == {0: Fraction(35, 36) ** 2, 1: Fraction(70, 1296), 2: Fraction(1, 1296)}


@pytest.mark.parametrize(
    ("asked", "rule"),
    [
        ({"dice": "2D6"}, "bad-dice"),
        ({"dice": "O" * 21}, "bad-dice"),
        ({}, "weapon-or-dice"),
        ({"dice": "O", "range": "nan"}, "invalid"),
    ],
)
def test_bad_odds_are_refused(asked, rule):
    with refused(rule):
        Api().get("vehicles/odds/", asked)
