import pytest

from tests.clients import refused, text_of


@pytest.fixture
def mustered(club, force):
    unit = force.add()
    rival = club.force()
    side, _ = club.plan(force, rival)
    force.api.put(f"{side}muster/", units=[unit.does()])
    return side, unit, rival


def test_tallies_fill_in_the_report(force, mustered):
    side, unit, _ = mustered
    kill = {"cell": f"kills-{unit.id}", "op": "add"}
    taps = [kill | {"id": tap_id} for tap_id in "abca"]
    fell = [{"cell": f"destroyed-{unit.id}", "value": value} for value in (1, 0)]
    force.api.post(f"{side}taps/", taps=taps + fell)
    report = force.browser.get(f"/{side}report/").context["form"].report().units[0]
    assert (report.kills, report.destroyed) == (3, False)


def test_the_reports_draft_shows_at_the_table(force, mustered):
    side, unit, _ = mustered
    force.browser.post(f"/{side}report/", {f"kills-{unit.id}": " 2", f"destroyed-{unit.id}": "on"})
    assert force.api.get(f"{side}tallies/")["cells"] == {
        f"kills-{unit.id}": 2,
        f"destroyed-{unit.id}": 1,
    }


def test_tallies_are_the_players_own_and_end_with_the_report(force, mustered):
    side, unit, rival = mustered
    with refused(403):
        rival.api.get(f"{side}tallies/")
    force.api.post(f"{side}report/", result="win")
    with refused("already-reported"):
        force.api.post(f"{side}taps/", taps=[{"cell": f"kills-{unit.id}"}])


def test_honours_and_scars_are_in_words(club, force):
    veteran = force.add(xp=6, traits=[1])
    force.fight(veteran.falls(scar="fatigued"))
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[veteran.does()])
    page = force.browser.get(f"/{side}table/").context["units"][0][1]
    shown = text_of(force.browser.get(f"/{side}table/"))
    assert [one["effect"][:15] in shown for one in page.honours + page.scars] == [True, True]


@pytest.mark.parametrize("button", ["save", "confirm"])
def test_a_report_opened_earlier_does_not_erase_later_taps(force, mustered, button):
    side, unit, _ = mustered
    force.api.post(f"{side}taps/", taps=[{"cell": f"kills-{unit.id}", "value": 3}])
    stale = {"taps": 0, f"kills-{unit.id}": "", "victory_points": 40, "result": "win", button: ""}
    report = force.browser.post(f"/{side}report/", stale, follow=True).context["form"].report()
    assert (report.units[0].kills, report.victory_points, force.battle_tally) == (3, 40, 0)
