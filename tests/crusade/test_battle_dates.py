"""A battle is dated where the club plays, and counts where it was fought."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.clients import refused
from tests.tabs import Tab


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        now = datetime.fromisoformat(moment).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)

    return set_to


def days_ago(club, days):
    return str(club.campaign.today() - timedelta(days=days))


def listed(club):
    return [battle["mission"] for battle in club.api.all("battles/", campaign=club.id)]


@pytest.mark.parametrize(
    ("first", "second", "battles"),
    [
        ("2031-02-04 18:55-05:00", "2031-02-04 19:05-05:00", 1),
        ("2031-02-04 23:50-05:00", "2031-02-05 00:10-05:00", 1),
        ("2031-02-04 19:00-05:00", "2031-02-05 19:00-05:00", 2),
    ],
)
def test_one_evening_in_new_york_is_one_battle(club, force, clock, first, second, battles):
    club.api.patch(club.path, time_zone="America/New_York")
    rival = club.force()
    clock(first)
    club.plan(force, rival)
    clock(second)
    Tab(rival.browser, f"/{club.path}battles/new/").press("Muster the army", opponent=force.id)
    days = [battle["played_on"] for battle in club.api.all("battles/")]
    assert (len(days), days[-1]) == (battles, "2031-02-04")


def test_an_inserted_battle_is_listed_where_it_was_fought(club, force):
    squad = force.add()
    body = force.against_guest(squad)
    club.api.post("battles/", body, mission="first", played_on=days_ago(club, 9))
    last = club.api.post("battles/", body, mission="last", played_on=days_ago(club, 9))
    for mission in ("second", "third"):
        club.api.post("battles/", body, mission=mission, before=last["id"], reason="Forgotten")
    assert listed(club) == ["last", "third", "second", "first"]
    chronicle = club.api.get(f"{club.path}chronicle/")["results"]
    assert {battle["played_on"] for battle in chronicle} == {days_ago(club, 9)}
    assert chronicle[-1]["id"] == last["id"]
    editor = f"/{club.path}battles/enter/?before={last['id']}&force={force.id}&guests=1"
    assert f'value="{days_ago(club, 9)}"' in Tab(club.browser, editor).html


def test_a_paper_battle_scores_in_the_chapter_of_its_date(club, force):
    club.set(scoring__most_per_chapter=3)
    club.api.post(f"{club.path}chapters/", name="The siege")
    body = force.against_guest(force.add())
    assert club.api.post("battles/", body)["chapter"] == 1
    paper = club.api.post("battles/", body, played_on=days_ago(club, 20))
    assert (paper["chapter"], force.score) == (0, 6)

    moved = club.correct(paper, body | {"played_on": days_ago(club, 0)})
    assert (moved["chapter"], force.score) == (1, 3)
    named = club.api.post("battles/", body, played_on=days_ago(club, 20), in_chapter=1)
    assert club.correct(named, body | {"mission": "Relic"})["chapter"] == 1
    with refused("unknown-chapter"):
        club.api.post("battles/", body, in_chapter=2)
    with refused(403):
        force.api.post("battles/", body, in_chapter=0)
    assert club.differences() == []


def test_a_battle_reported_late_keeps_its_chapter_and_one_reported_early_is_todays(club, force):
    squad = force.add()
    club.api.post(f"{club.path}chapters/", name="The siege")
    reported = []
    for day in (days_ago(club, 2), days_ago(club, -7)):
        game = {"force": force.id, "guest": "A guest", "points_limit": 1000, "played_on": day}
        side = f"sides/{force.api.post('battles/planned/', game)['sides'][0]['id']}/"
        force.api.put(f"{side}muster/", units=[squad.does()])
        battle = force.api.post(f"{side}report/", result="win")
        reported.append((battle["chapter"], battle["played_on"]))
    assert reported == [(0, days_ago(club, 2)), (1, days_ago(club, 0))]
    notes = [item["note"] for item in club.api.all(f"{club.path}desk/")]
    assert ["chapter that had ended" in note for note in notes[-2:]] == [True, False]


@pytest.mark.parametrize("day", ["2071-03-01", "0026-03-01"])
def test_an_unlikely_date_is_queried(club, force, day):
    body = force.against_guest(force.add()) | {"played_on": day}
    with refused("unlikely-date"):
        force.api.post("battles/", body)
    battle = force.api.post("battles/", body, insist=True)
    assert club.correct(battle, body | {"mission": "Relic"})["played_on"] == day

    tab = Tab(force.browser, f"/{club.path}battles/new/")
    assert "Is that right?" in tab.press("Muster the army", guest="Orks", played_on=day).text
    assert "Tick the units" in tab.press("Muster the army", insist="on").text
