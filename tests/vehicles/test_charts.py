import pytest

from tests.clients import Api, refused, text_of
from vehicles.engine.charts import charts

pytestmark = pytest.mark.django_db


def test_three_weapons_have_no_profile_and_the_page_says_so(client):
    names = {weapon.name for weapon in charts().weapons_without_profile}
    assert names == {"Multilaser", "Conversion Beam", "Bolter"}
    page = text_of(client.get("/vehicles/", {"army": "Eldar"}))
    assert "Multilaser (no profile)" in page
    assert "Baneblade" not in page
    assert "Deathspitter" not in page


def test_the_api_gives_armies_and_mounts_by_name():
    vehicles = {vehicle["slug"]: vehicle for vehicle in Api().get("vehicles/")["vehicles"]}
    assert vehicles["leman-russ"]["army"] == "Imperial Guard"
    assert vehicles["leman-russ"]["mounts"][:2] == ["Battle Cannon/Thunderer", "Lascannon"]
    assert vehicles["razorback"]["mounts"] == ["Storm Bolter", "vehicle"]


def test_the_charts_need_no_token():
    answer = Api().get("vehicles/")
    single = [weapon for weapon in answer["weapons"] if not weapon["slug"].startswith("twin-")]
    assert (len(answer["vehicles"]), len(single)) == (36, 26)


@pytest.mark.parametrize("dice", ["OO+1", "OO 1", "OO+P"])
def test_odds_are_exact(dice):
    odds = Api().get("vehicles/odds/", dice=dice, armour=2, range=0)
    assert odds["hits"] == {str(n): ways / 36 for n, ways in enumerate([15, 7, 8, 3, 2, 1])}
    assert odds["fail"] == 1 / 36


@pytest.mark.parametrize(
    ("query", "rule"),
    [
        ({"dice": "2D6"}, "bad-dice"),
        ({"dice": "O" * 21}, "bad-dice"),
        ({}, "weapon-or-dice"),
        ({"dice": "O", "range": "nan"}, "invalid"),
    ],
)
def test_bad_odds_are_refused(query, rule):
    with refused(rule):
        Api().get("vehicles/odds/", query)
