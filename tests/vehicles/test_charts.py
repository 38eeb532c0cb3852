import pytest

from tests.clients import Api, refused, text_of
from vehicles.engine import loadouts
from vehicles.engine.charts import charts
from warledger.core.names import slugify

pytestmark = pytest.mark.django_db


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
