"""A battle's mission from a campaign book: picking or rolling it, and keeping its score."""

import pytest

from tests.clients import refused
from tests.crusade.club import Club
from tests.tabs import Forms, Tab
from warledger.core.names import slugify
from warledger.ledger import dice

WARLORD_SLAIN = "6.rotting-biomass.warlord"


@pytest.fixture
def club(db):
    return Club(book="tyrannic-war")


@pytest.fixture
def load_dice(monkeypatch):
    def load(*faces):
        monkeypatch.setattr(dice, "d6", iter(faces).__next__)

    return load


def plan(force, opponent=None, **details):
    against = {"opponent": opponent.id} if opponent else {"guest": "A guest"}
    return force.api.post("battles/planned/", against, force=force.id, points_limit=1000, **details)


def tap(force, battle, *cells, value=1):
    taps = [{"cell": cell, "value": value} for cell in cells]
    return force.api.post(f"battles/{battle['id']}/taps/", taps=taps)


def open_report(force, side):
    force.api.put(f"sides/{side['id']}/muster/", units=[{"card": force.add().id}])
    return Tab(force.browser, f"/sides/{side['id']}/report/")


def score_in(report):
    (form,) = [form for form in Forms(report.html).forms if "data-report" in form]
    names = ("result", "victory_points", "opponent_victory_points")
    return [form["values"].get(name, [""])[0] for name in names]


def test_both_players_keep_one_sheet_that_fills_in_their_reports(club, force):
    rival = club.force()
    battle = plan(force, rival, mission="rotting-biomass")
    assert battle["mission"] == "Rotting Biomass"
    tap(force, battle, f"0.{WARLORD_SLAIN}")
    sheet = tap(rival, battle, "1.0.painted")
    scores = [(score["victory_points"], score["result"]) for score in sheet["scores"]]
    assert scores == [(15, "win"), (10, "loss")]

    own_side, rival_side = battle["sides"]
    assert score_in(open_report(rival, rival_side)) == ["loss", "10", "15"]
    open_report(force, own_side).press("Confirm")
    reported = force.api.get(f"battles/{battle['id']}/")["sides"]
    assert [side["victory_points"] for side in reported] == [15, 10]
    with refused("already-reported"):
        tap(rival, battle, f"1.{WARLORD_SLAIN}")


def test_a_sheet_with_only_its_set_up_suggests_nothing(force):
    battle = plan(force, mission="Rotting Biomass")
    tap(force, battle, "0.0.painted", f"1.{WARLORD_SLAIN}")
    tap(force, battle, f"1.{WARLORD_SLAIN}", value=0)
    assert score_in(open_report(force, battle["sides"][0])) == ["", "", ""]


def test_an_open_report_is_not_confirmed_over_a_later_score(force):
    battle = plan(force, mission="Rotting Biomass")
    tap(force, battle, "0.1.rotting-biomass.one")
    report = open_report(force, battle["sides"][0])
    tap(force, battle, f"1.{WARLORD_SLAIN}")
    report.press("Confirm")
    assert "Check it" in report.text
    assert score_in(report) == ["loss", "5", "15"]


def test_changing_the_mission_and_back_loses_no_marks(force):
    battle = plan(force, mission="Rotting Biomass")
    path = f"battles/{battle['id']}/"
    tap(force, battle, f"0.{WARLORD_SLAIN}")
    force.api.put(f"{path}mission/", mission="Kicking the Nest")
    assert score_in(open_report(force, battle["sides"][0])) == ["", "", ""]
    force.api.put(f"{path}mission/", mission="Rotting Biomass")
    assert force.api.get(f"{path}sheet/")["scores"][0]["victory_points"] == 15


def test_allies_share_a_column_and_three_sides_have_no_sheet(club, force):
    ally = club.force()
    doubles = plan(force, ally=ally.id, mission="Rotting Biomass")
    sheet = tap(ally, doubles, f"0.{WARLORD_SLAIN}")
    assert [len(score["sides"]) for score in sheet["scores"]] == [2, 1]
    three_way = plan(force, second_opponent=ally.id, mission="Rotting Biomass")
    with refused("no-score-sheet"):
        tap(force, three_way, f"0.{WARLORD_SLAIN}")


def test_the_attacker_starts_as_answered_before_the_battle(force):
    battle = plan(force, mission="Spawning Ground")
    own_side, _ = battle["sides"]
    force.api.put(f"sides/{own_side['id']}/muster/", units=[{"card": force.add().id}])
    force.answer(role="defender")
    assert force.api.get(f"battles/{battle['id']}/sheet/")["cells"] == {"1.0.attacks": 1}
    assert tap(force, battle, "0.0.attacks")["cells"] == {"0.0.attacks": 1}

    next_battle = plan(force, mission="Spawning Ground")
    assert force.api.get(f"battles/{next_battle['id']}/sheet/")["cells"] == {}


def test_a_typed_mission_has_no_sheet(force):
    battle = plan(force, mission="Our Own Ambush")
    assert battle["mission"] == "Our Own Ambush"
    with refused("no-score-sheet"):
        force.api.get(f"battles/{battle['id']}/sheet/")


def test_a_rolled_mission_stands(club, force, load_dice):
    rival = club.force()
    load_dice(5, 4)
    battle = plan(force, rival, roll_mission=True)
    assert battle["mission_roll"] == ["5 on a D6: Table B", "4 on a D6: Insurgency"]
    path = f"battles/{battle['id']}/"
    assert rival.api.put(f"{path}mission/", roll_mission=True)["mission"] == "Insurgency"
    with refused("roll-stands"):
        rival.api.put(f"{path}mission/", mission="Routed Prey")

    force.api.call("delete", path)
    again = plan(rival, force, roll_mission=True)
    assert again["mission"] == "Insurgency"
    changed = club.api.put(f"battles/{again['id']}/mission/", mission="Routed Prey")
    assert (changed["mission"], changed["mission_roll"]) == ("Routed Prey", [])


def test_the_club_tables_have_no_missions_to_roll(db):
    force = Club().force()
    with refused("no-missions"):
        plan(force, roll_mission=True)
    assert force.api.get("battles/")["results"] == []


def test_a_battle_is_arranged_and_scored_without_script(club, force, load_dice):
    load_dice(1, 5)
    tab = Tab(force.browser, f"/{club.path}battles/new/")
    tab.press("Muster the army", guest="Gus", listed_mission="roll for it")
    assert "The app rolled 1 on a D6: Table A; 5 on a D6: Spawning Ground." in tab.text

    (battle,) = force.api.get("battles/")["results"]
    url = f"/battles/{battle['id']}/"
    assert "The deployment map is in the book" in Tab(force.browser, url).text
    for cell in ("1.0.attacks", "both.6.spawning-ground.prevented"):
        sent = {"tap": f"set 1 {cell}", "request_key": slugify(cell)}
        force.browser.post(f"{url}sheet/taps/", sent)
    assert ">Victory for Gus<" in Tab(force.browser, f"{url}sheet/").html
