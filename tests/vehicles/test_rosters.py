import pytest

from tests.clients import Api, refused
from tests.factories import AccountFactory
from vehicles.models import RosterVehicle


class Garage:
    def __init__(self):
        self.account = AccountFactory()
        self.api = Api(self.account)
        self.path = f"vehicle-rosters/{self.api.post('vehicle-rosters/', name='Column')['id']}/"

    def add(self, vehicle, **loadout):
        added = self.api.post(f"{self.path}vehicles/", vehicle=vehicle, loadout=loadout)
        self.latest = f"roster-vehicles/{added['id']}/"
        return added

    def add_event(self, kind, **details):
        return self.api.post(f"{self.latest}events/", kind=kind, **details)["state"]

    def fire(self, weapon, rolled):
        self.api.post(f"{self.latest}fire/", weapon=weapon, armour=2, rolled=rolled)
        return self.api.get(self.latest)["state"]["weapons"][weapon]["readiness"]


@pytest.fixture
def garage(db):
    return Garage()


def test_points_count_cards_and_pairs_of_disposables(garage):
    weapons = ["twin-lascannon", "heavy-bolter", "twin-heavy-flamer"]
    added = garage.add(
        "predator", weapons=weapons, disposables=["hk-missile"] * 3, equipment=["Smoke"]
    )
    assert (added["points"], len(added["state"]["weapons"])) == (35 + 3 * 3, 6)
    garage.add("chimera")
    assert garage.api.patch(garage.path, equipment_price=5)["points"] == 35 + 3 * 5 + 30


@pytest.mark.parametrize(
    ("vehicle", "weapons", "rule"),
    [
        ("trukk", ["battle-cannon"], "wrong-slot"),
        ("trukk", ["shuricannon"], "wrong-army"),
        ("razorback", ["", "superlaser"], "wrong-army"),
        ("rhino", ["flamer"], "wrong-slot"),
        ("rhino", ["", "flamer"], "too-many-weapons"),
        ("dreadnought", ["twin-storm-bolter"], "unknown-weapon"),
    ],
)
def test_an_illegal_loadout_names_its_rule(garage, vehicle, weapons, rule):
    with refused(rule):
        garage.add(vehicle, weapons=weapons)


def test_a_dreadnought_may_take_a_superlaser(garage):
    weapons = garage.add("dreadnought", weapons=["flamer", "superlaser"])["state"]["weapons"]
    assert [weapon["name"] for weapon in weapons] == ["Flamer", "Superlaser"]


def test_a_card_is_due_for_every_five_hits_until_it_is_wrecked(garage):
    garage.add("rhino")
    assert [garage.add_event("hit", hits=hits)["cards_due"] for hits in (4, 1)] == [0, 1]
    garage.add_event("drew", card="Fire")
    with refused("no-card-due"):
        garage.add_event("drew", card="Fire")
    garage.add_event("hit", hits=5)
    assert "cumulative" in garage.add_event("drew", card="fire")["log"][-1]
    state = garage.add_event("hit", hits=20)
    assert (state["wrecked"], state["hits"], state["cards_due"]) == (True, 12, 0)
    with refused("wrecked"):
        garage.fire(0, "0 0")


def test_a_wreck_draws_no_damage_card(garage):
    garage.add("leman-russ")
    assert garage.add_event("hit", hits=16)["cards_due"] == 0
    with refused("wrecked"):
        garage.add_event("drew", card="Fire")


def test_a_failure_does_what_the_weapons_letter_says(garage):
    garage.add("blood-cauldron")
    assert [garage.fire(0, rolled) for rolled in ("3 2", "3 3")] == ["ready", "destroyed"]
    with refused("not-ready"):
        garage.fire(0, "0 0")
    garage.add("brass-scorpion")
    assert garage.fire(0, "3 3 0") == "jammed"


def test_a_stored_game_opens_though_the_rules_would_now_refuse_it(garage):
    added = garage.add("hellhound")
    events = [
        {"kind": "fired", "weapon": 0, "failed": True},
        {"kind": "fired", "weapon": 0},
        {"kind": "hit", "hits": 5, "weapons": [0]},
        {"kind": "hit", "hits": 10},
        {"kind": "drew", "card": "Fire"},
    ]
    RosterVehicle.objects.filter(pk=added["id"]).update(events=events)
    state = garage.api.get(garage.latest)["state"]
    assert (state["hits"], state["damage_cards"], len(state["log"])) == (12, ["Fire"], 5)


def test_weapons_and_equipment_absorb_hits_once(garage):
    garage.add("chimera")
    state = garage.add_event("hit", hits=6, weapons=[1], equipment=[0])
    assert (state["hits"], state["cards_due"], state["weapons"][1]["readiness"]) == (
        3,
        0,
        "destroyed",
    )
    for again in ({"weapons": [1]}, {"equipment": [0]}):
        with refused("cannot-absorb"):
            garage.add_event("hit", hits=1, **again)
    with refused("absorbs-nothing"):
        garage.add_event("hit", hits=1, weapons=[0], equipment=[1])


def test_jams_reloads_and_disposables(garage):
    garage.add("vindicator", disposables=["hk-missile"])
    assert [garage.fire(*shot) for shot in ((0, "3 1"), (0, "3 2"), (1, "3 3"), (2, "0 0"))] == [
        "ready",
        "jammed",
        "jammed",
        "spent",
    ]
    with refused("not-ready"):
        garage.fire(0, "0 0")
    tended = [garage.add_event("tended", weapon=1)["weapons"][1]["readiness"] for _ in range(2)]
    assert tended == ["reloading", "ready"]
    with refused("weapon-gone"):
        garage.add_event("tended", weapon=2)


@pytest.mark.parametrize(
    ("vehicle", "aboard", "expected"),
    [
        ("trukk", {"normal": 1, "heavy": 1, "big": 1}, 6),
        ("trukk", {"normal": 5, "heavy": 1}, "over-capacity"),
        ("rhino", {"heavy": 1}, "too-large"),
        ("land-raider", {"heavy": 5}, 10),
        ("predator", {"normal": 1}, "over-capacity"),
        ("thunderhawk", {"rhino": True}, 0),
        ("thunderhawk", {"rhino": True, "normal": 1}, "no-rhino"),
    ],
)
def test_passengers_take_space_by_size(garage, vehicle, aboard, expected):
    garage.add(vehicle)
    if isinstance(expected, int):
        assert garage.add_event("carrying", **aboard)["spaces_filled"] == expected
    else:
        with refused(expected):
            garage.add_event("carrying", **aboard)


def test_undo_and_reset(garage):
    garage.add("rhino")
    for hits in (2, 3):
        garage.add_event("hit", hits=hits)
    assert garage.api.post(f"{garage.latest}undo/")["state"]["hits"] == 2
    with refused("in-play"):
        garage.api.patch(garage.latest, loadout={"equipment": ["Smoke"]})
    assert garage.api.post(f"{garage.path}reset/")["vehicles"][0]["state"]["hits"] == 0
