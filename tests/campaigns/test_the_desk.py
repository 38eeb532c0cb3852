"""The desk's rows, and its count in the navigation."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.clients import Api
from tests.crusade.club import CHARACTER, Club
from tests.dominatus.event import Event
from tests.factories import AccountFactory, SeatFactory
from tests.tabs import Tab
from warledger.models import Campaign

pytestmark = pytest.mark.django_db


def rows(club):
    """Each row's player and headings. The navigation's count must agree with them."""
    shown = club.browser.get(f"/{club.path}desk/").context["rows"]
    count = club.browser.get(f"/{club.path}desk/count/").text
    assert int(count) == sum(len(row.items) for row in shown)
    return [(row.player, [item.heading for item in row.items]) for row in shown]


@pytest.mark.parametrize("system", ["crusade", "dominatus"])
def test_the_first_day_is_one_line(system):
    club = Club(system=system)
    SeatFactory.create_batch(13, campaign=club.campaign, account=None)

    assert rows(club) == [(None, ["Invitations"])]
    desk = Tab(club.browser, f"/{club.path}desk/")
    assert "13 players have not joined yet" in desk.text
    assert f"/{club.path}players/" in desk.html
    assert len(club.desk) == 26


def test_a_player_has_a_row_from_opening_their_link_until_they_have_a_force():
    club = Club()
    seat = SeatFactory(campaign=club.campaign, account=None)
    club.campaign.seats.filter(pk=seat.pk).update(link_opened=timezone.now())
    assert rows(club) == [(seat, ["Forces"])]

    force = club.api.post("forces/", campaign=club.id, seat=str(seat.pk), name="A", faction="Orks")
    club.api.post(f"forces/{force['id']}/cards/", name="Mob", points=50)
    assert rows(club) == []


def test_a_row_holds_all_about_its_player_and_the_most_pressing_comes_first():
    club = Club()
    empty = club.force()
    winner = club.force()
    loser = club.force()
    veterans = loser.add(keywords=CHARACTER, xp=6, owed=True)
    battle = club.record(
        winner.side(winner.add(keywords=CHARACTER)), loser.side(veterans, result="loss")
    )
    assert rows(club) == [(empty.row.seat, ["Forces"]), (loser.row.seat, ["Choices not made"])]

    loser.api.post(f"sides/{battle['sides'][1]['id']}/dispute/", note="We drew")
    assert rows(club) == [
        (loser.row.seat, ["Disputed results", "Choices not made"]),
        (empty.row.seat, ["Forces"]),
    ]
    seats = [item["seat"] for item in club.api.all(f"{club.path}desk/")]
    assert seats == [str(force.row.seat_id) for force in (loser, empty, loser)]


def test_a_game_between_two_players_has_a_row_of_its_own():
    event = Event(4)
    event.begin()
    event.pair()
    assert rows(event) == [(None, ["Games with no result"])] * 2


def test_only_an_officer_has_the_desk_in_the_navigation():
    club = Club()
    player = club.force()
    assert "desk-count" in club.browser.get(f"/{club.path}log/").text
    assert "desk-count" not in player.browser.get(f"/{club.path}log/").text


def test_an_unchanged_desk_is_counted_once(django_assert_max_num_queries):
    club = Club()
    club.force()
    browser = club.browser
    browser.get(f"/{club.path}desk/count/")
    with django_assert_max_num_queries(7):
        assert browser.get(f"/{club.path}desk/count/").text == "1"


def test_the_count_follows_people_though_the_ledger_is_unchanged():
    club = Club()
    force = club.force()
    unit = force.add()
    assert rows(club) == []

    SeatFactory(campaign=club.campaign)
    assert len(rows(club)) == 1
    link = club.api.get(f"{club.path}join-link/")["join_url"]
    Api(AccountFactory()).post("claims/", join_url=link, name="Newcomer")
    assert len(rows(club)) == 2
    force.api.post("correction-requests/", campaign=club.id, fact=unit.id, note="Wrong name")
    assert len(rows(club)) == 3


def test_the_count_follows_planned_battles_and_the_date(monkeypatch):
    club = Club()
    force = club.force()
    rival = club.force()
    force.add()
    boyz = rival.add()
    _, theirs = club.plan(force, rival)
    battle = rival.api.put(f"{theirs}muster/", units=[boyz.does()])["side"]["battle"]
    club.plan(force, "A guest")
    assert rows(club) == []

    force.api.delete(f"battles/{battle}/")
    assert len(rows(club)) == 1
    tomorrow = club.campaign.today() + timedelta(days=1)
    monkeypatch.setattr(Campaign, "today", lambda campaign: tomorrow)
    assert len(rows(club)) == 2


def test_the_count_follows_late_taps_on_a_score_sheet():
    event = Event(2)
    event.begin()
    (game,) = event.pair()["games"]
    path = f"games/{game['id']}/"
    event.api.post(f"{path}taps/", taps=[{"cell": "0.0.ready", "op": "set", "value": 1}])
    event.api.post(f"{path}finish/")
    assert (None, ["Flagged"]) not in rows(event)

    event.api.post(f"{path}taps/", taps=[{"cell": "1.1.primary", "op": "set", "value": 15}])
    assert (None, ["Flagged"]) in rows(event)
