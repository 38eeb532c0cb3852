"""The desk's rows, and its count in the navigation."""

import pytest
from django.utils import timezone

from tests.crusade.club import CHARACTER, Club
from tests.dominatus.event import Event
from tests.factories import SeatFactory
from tests.tabs import Tab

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
