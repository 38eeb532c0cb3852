"""Taps that reach the server after the game has moved on, or that it cannot take."""

import re

import pytest

from dominatus.models import ScoreSheet
from tests.clients import Api, refused, signed_in, text_of
from tests.dominatus.test_score_sheets import Playing, add
from tests.world import ANY_MISSION
from warledger.core import readings

TOLD = "Scores that arrived after Finish change the winner"


@pytest.fixture
def playing(db):
    return Playing()


def page_of(playing, side=0):
    return playing.browser(side).get(f"/{playing.path}sheet/")


def test_both_sheets_say_when_late_taps_change_the_winner(playing):
    playing.tap(playing.one, add("a", 7))
    playing.one.post(f"{playing.path}finish/")
    assert not playing.tap(playing.other, {"cell": "1.2.primary", "value": 6})["contested"]
    assert playing.tap(playing.other, {"cell": "1.2.primary", "value": 7})["contested"]
    assert playing.tap(playing.other, {"cell": "1.0.cp"})["contested"]
    assert [TOLD in text_of(page_of(playing, side)) for side in (0, 1)] == [True, True]
    warmaster = signed_in(playing.event.officer.account)
    assert "Keep the result" in text_of(warmaster.get(f"/{playing.path}sheet/"))
    assert not playing.tap(playing.one, add("b"))["contested"]
    assert TOLD not in text_of(page_of(playing))


def test_taps_made_before_a_swap_stay_off_the_clean_sheet(playing):
    playing.tap(playing.one, add("a", 9))
    address = page_of(playing).context["taps_url"]
    alliance = playing.game["sides"][1]["alliance"]
    newcomer = playing.event.api.post(f"{playing.event.path}seats/", name="Late", alliance=alliance)
    swap = {"seats": [playing.seats[1], newcomer["id"]], "override": "Gone home"}
    playing.event.api.post(f"rounds/{playing.game['round']}/swap/", swap)
    late = {"id": "late", "tap": "add 5 1.1.primary"}
    answer = playing.browser().post(address, late)
    assert (answer.status_code, playing.one.get(f"{playing.path}sheet/")["cells"]) == (409, {})
    assert playing.browser().post(page_of(playing).context["taps_url"], late).status_code == 200


def test_finish_files_nothing_if_the_mission_is_not_the_one_shown(playing):
    playing.tap(playing.one, add("a"))
    shown = dict(re.findall(r'name="(shape)" value="(\w+)"', text_of(page_of(playing))))
    playing.one.put(f"{playing.path}disposition/", seat=playing.seats[0], disposition="disruption")
    page = playing.browser().post(f"/{playing.path}sheet/finish/", shown, follow=True)
    assert "just changed" in text_of(page)
    assert playing.one.get(playing.path)["result"] is None


@pytest.mark.parametrize(
    "body",
    [
        "tap=&" * 30_000,
        "id=a&tap=set+1+0.0.ready&" * (readings.MOST_AT_ONCE + 1),
        "tap=set+1+0.0.ready",
        "id=a&tap=double+0.0.ready",
    ],
    ids=["30,000 empty", "one too many", "no id", "unreadable"],
)
def test_the_page_takes_only_a_batch_that_it_can_read(db, client, body):
    game = Api().post("one-off-games/", ANY_MISSION)
    answer = client.post(f"{game['page_url']}taps/", body, "application/x-www-form-urlencoded")
    assert (answer.status_code, ScoreSheet.objects.get().taps_seen) == (400, {})


def test_a_sheet_remembers_only_so_many_taps_even_refused_ones(db, monkeypatch):
    monkeypatch.setattr(readings, "MOST_ON_A_SHEET", 3)
    path = f"one-off-games/{Api().post('one-off-games/', ANY_MISSION)['id']}/taps/"
    Api().post(path, taps=[{"cell": "x" * 400}] * 3)
    with refused("sheet-full"):
        Api().post(path, taps=[add("a")])
    assert [len(why) < 100 for why in ScoreSheet.objects.get().taps_seen.values()] == [True] * 3


def test_only_the_copy_that_the_script_asks_for_is_kept(playing):
    copy = playing.browser().get(f"/{playing.path}sheet/", headers={"Offline-Copy": "yes"})
    assert copy["Cache-Control"] == "private, max-age=43200"
    assert "Cookie" in copy["Vary"]
    assert page_of(playing)["Cache-Control"] == "private, no-cache"
