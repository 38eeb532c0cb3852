import pytest

from tests.clients import Api, refused, signed_in
from tests.tabs import Tab
from tests.vehicles.test_rosters import Garage

pytestmark = pytest.mark.django_db


@pytest.fixture
def garage():
    return Garage()


def tabs(garage, path):
    return [Tab(signed_in(garage.account), f"/{path}") for _ in range(2)]


def test_the_last_of_weapon_and_dice_wins(client):
    tab = Tab(client, "/vehicles/odds/")
    assert "1/36" in tab.press("Work it out", dice="OO").text
    assert "2/27" in tab.press("Work it out", weapon="autocannon").text
    assert "1/36" in tab.press("Work it out", dice="OO").text

    tab = Tab(client, "/vehicles/resolve/shoot/")
    assert "ooo rolls" in tab.press("Resolve", dice="ooo").text
    assert "OOOOO rolls" in tab.press("Resolve", weapon="pulsar").text


def test_a_weapon_and_dice_at_once_is_refused():
    with refused("weapon-or-dice"):
        Api().get("vehicles/odds/", weapon="pulsar", dice="Oo")


def test_a_reset_wipes_only_what_it_showed(garage):
    garage.add("rhino")
    garage.add_event("hit", hits=2)
    tab = Tab(signed_in(garage.account), f"/{garage.path}reset/")
    assert "Took 2 hits" in tab.text
    garage.add_event("hit", hits=1)
    assert "Took 2 hits · Took 1 hit" in tab.press("Wipe this game").text
    assert garage.api.get(garage.latest)["state"]["hits"] == 3
    tab.press("Wipe this game")
    assert garage.api.get(garage.latest)["state"]["hits"] == 0


def test_undo_takes_back_only_what_its_page_showed(garage):
    garage.add("rhino")
    for hits in (2, 1):
        garage.add_event("hit", hits=hits)
    for tab in tabs(garage, garage.latest):
        tab.press("Undo the latest")
    assert garage.api.get(garage.latest)["state"]["hits"] == 2


def test_two_tabs_each_keep_their_change_to_a_roster(garage):
    first, second = tabs(garage, f"{garage.path}edit/")
    first.press("Save", equipment_price=5)
    second.press("Save", name="Spearhead")
    roster = garage.api.get(garage.path)
    assert (roster["name"], roster["equipment_price"]) == ("Spearhead", 5)


def test_two_tabs_each_keep_their_change_to_a_loadout(garage):
    garage.add("predator", weapons=["", "autocannon"], equipment=["Smoke"])
    first, second = tabs(garage, f"{garage.latest}edit/")
    first.press("Save", {"mount-0": "battle-cannon"}, name="Old Faithful", equipment="Smoke\nRam")
    second.press("Save", {"mount-1": "", "hk-missile": 1})
    vehicle = garage.api.get(garage.latest)
    assert vehicle["name"] == "Old Faithful"
    assert vehicle["loadout"] == {
        "weapons": ["battle-cannon", "", ""],
        "disposables": ["hk-missile"],
        "equipment": ["Smoke", "Ram"],
    }


def test_two_tabs_each_keep_their_passengers(garage):
    garage.add("battlewagon")
    first, second = tabs(garage, garage.latest)
    first.press("Set passengers", normal=3)
    assert "5 of 8 open spaces" in second.press("Set passengers", heavy=1).text
