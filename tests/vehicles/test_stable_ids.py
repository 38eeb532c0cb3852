"""Names are not keys: stored rosters hold ids, and any entry can be renamed.

The fixture was made by release d95e14a. It has that release's ids, and a roster of every vehicle
in mid-game, with what the release worked out for each.
"""

import json
import runpy
from pathlib import Path

import pytest

from tests.clients import Api, signed_in, text_of
from tests.factories import AccountFactory
from vehicles.engine import charts as charts_module
from vehicles.engine import resolvers
from vehicles.engine.charts import charts
from vehicles.engine.resolvers import RESOLVERS
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.core.assets import read_rules

RELEASED = json.loads(Path(__file__).with_name("release-d95e14a.json").read_text(encoding="utf-8"))
TABLES = ("rules", "armies", "vehicles", "weapons", "weapons_without_profile")
RENAMED = "Renamed "


@pytest.fixture
def roster(db):
    roster = VehicleRoster.objects.create(account=AccountFactory(), name="Column")
    for vehicle in RELEASED["roster"]:
        RosterVehicle.objects.create(roster=roster, **vehicle["stored"])
    return roster


@pytest.fixture
def renamed(monkeypatch):
    rules = read_rules("vehicles")
    for table in TABLES:
        for entry in rules[table]:
            entry["name"] = RENAMED + entry["name"]
    monkeypatch.setattr(charts_module, "read_rules", lambda game: rules)
    charts.cache_clear()
    yield
    charts.cache_clear()


def shown_by_the_api(roster):
    """Each vehicle in the shape of the fixture."""
    answer = Api(roster.account).get(f"vehicle-rosters/{roster.pk}/")
    vehicles = []
    for vehicle in answer["vehicles"]:
        state = vehicle["state"]
        weapons = [[weapon["name"], weapon["readiness"]] for weapon in state["weapons"]]
        totals = {"points": vehicle["points"], "hits": state["hits"]}
        vehicles.append(totals | {"weapons": weapons, "log": state["log"]})
    return vehicles


def shown_by_the_release():
    keys = ("points", "hits", "weapons", "log")
    return [{key: vehicle[key] for key in keys} for vehicle in RELEASED["roster"]]


def test_every_released_id_is_still_there():
    current = {
        "vehicles": charts().vehicle,
        "weapons": charts().weapon,
        "rules": [rule.id for rule in charts().rules],
        "resolvers": RESOLVERS,
    }
    for table, ids in RELEASED["ids"].items():
        assert set(ids) - set(current[table]) == set(), table


@pytest.mark.parametrize("table", TABLES)
def test_no_two_entries_share_an_id(table):
    ids = [entry.id for entry in getattr(charts(), table)]
    assert len(set(ids)) == len(ids)


def test_every_reference_is_an_id():
    armies = {entry.army for entry in (*charts().vehicles, *charts().weapons)}
    assert armies - {""} == charts().army.keys()

    mounted = set()
    for vehicle in charts().vehicles:
        for mount in vehicle.mounts:
            mounted.update(mount.weapons)
    without_profile = {weapon.id for weapon in charts().weapons_without_profile}
    assert mounted - charts().weapon.keys() == without_profile


def test_a_released_roster_opens_whole(roster):
    assert shown_by_the_api(roster) == shown_by_the_release()


def test_only_names_change_when_every_entry_is_renamed(roster, renamed):
    vehicles = shown_by_the_api(roster)
    for vehicle in vehicles:
        assert all(RENAMED in name for name, _ in vehicle["weapons"])
    assert json.loads(json.dumps(vehicles).replace(RENAMED, "")) == shown_by_the_release()


def test_a_renamed_vehicle_can_be_refitted_and_played(roster, renamed):
    api = Api(roster.account)
    for row in roster.vehicles.all():
        api.patch(f"roster-vehicles/{row.pk}/", loadout=row.loadout)

    api.post(f"vehicle-rosters/{roster.pk}/reset/")
    path = f"roster-vehicles/{roster.vehicles.get(vehicle='dreadnought').pk}/"
    api.patch(path, loadout={"weapons": ["flamer", "twin-autocannon"]})
    verdict = api.post(f"{path}fire/", weapon=1, armour=2, rolled="3 3 0")
    assert verdict["figures"] == {"hits": 5, "failed": 1}
    state = api.post(f"{path}events/", kind="hit", hits=4, weapons=[0])["state"]
    assert state["log"] == [
        "Fired the Twin Renamed Autocannon, which failed",
        "Took 4 hits, 1 absorbed by Renamed Flamer",
    ]


def test_the_pages_show_the_new_names(roster, renamed):
    browser = signed_in(roster.account)
    eldar = text_of(browser.get("/vehicles/", {"army": "Renamed Eldar"}))
    assert "Renamed Lascannon, Renamed Multilaser (no profile), Renamed Shurikat" in eldar
    assert "Renamed Eldar only" in eldar
    assert "Renamed Falcon" in text_of(browser.get(f"/vehicle-rosters/{roster.pk}/print/"))
    leman_russ = roster.vehicles.filter(vehicle="leman-russ").first()
    refit = text_of(browser.get(f"/roster-vehicles/{leman_russ.pk}/edit/"))
    assert "Mount 1: Renamed Battle Cannon/Renamed Thunderer" in refit


def test_a_resolver_keeps_its_url_under_a_new_title(monkeypatch):
    for resolver in RESOLVERS.values():
        monkeypatch.setattr(resolver, "title", RENAMED + resolver.title)
    built_again = runpy.run_path(resolvers.__file__)["RESOLVERS"]
    assert built_again == RESOLVERS
