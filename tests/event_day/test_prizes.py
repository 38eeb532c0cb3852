from urllib.parse import urlencode

import pytest
from django.test import Client

from tests.clients import Api, refused
from tests.crusade.war import WarClub
from tests.dominatus.event import Event
from tests.factories import AccountFactory
from tests.tabs import Tab


def give(club, seat, title="Best Painted", **more):
    return club.api.post("prizes/", campaign=club.id, seat=str(seat), title=title, **more)


def suggested(club):
    suggestions = club.api.get(f"{club.path}suggested-prizes/")["results"]
    return {suggestion["title"]: suggestion for suggestion in suggestions}


def test_an_award_is_hidden_everywhere_until_it_is_announced(db):
    event = Event(2)
    event.api.patch(event.path, published=True)
    prize = give(event, event.seats[0], "<b>Best</b> Painted")
    pages = ["awards/", "awards/certificates/", "war/", "screen/?awards=0"]

    def pages_that_show_it():
        return [page for page in pages if "&lt;b&gt;Best" in read(page)]

    def read(page):
        return Tab(Client(), f"/{event.path}{page}").html

    assert pages_that_show_it() == []
    assert Client().get(f"/{event.path}awards/{prize['id']}/certificate/").status_code == 404
    assert "Painted" not in Tab(event.browser, f"/{event.path}screen/?awards=0").text
    Tab(event.browser, f"/{event.path}awards/").press("Announce <b>Best</b> Painted")
    assert pages_that_show_it() == pages


def test_a_crusades_records_suggest_awards_until_they_are_given(db):
    club = WarClub()
    north, south = club.enlist("North", "South")
    assert suggested(club) == {}
    club.record(north.side(north.squad.does(kills=4)), south.side(south.squad, result="loss"))

    suggestions = suggested(club)
    for title in ("Champion", "Victorious Team", "Deadliest Unit"):
        assert suggestions[title]["seats"] == [str(north.row.seat_id)]
    assert suggestions["Deadliest Unit"]["citation"].endswith("with 4 kills.")
    give(club, north.row.seat_id, "Champion", announced=True)
    assert "Champion" not in suggested(club)
    assert "Champion" in Tab(club.browser, f"/{club.path}chronicle/").text


def test_agenda_achieved_cards_still_count_once_they_are_discarded(db):
    event = Event(2)
    first, second = event.seats
    event.begin("the-mannheim-gap")
    event.fight(first, achieved={first: 1, second: 1})
    event.end()
    event.begin("cerbera-base")
    event.fight(first, achieved={second: 1})
    event.end()
    suggestion = suggested(event)["Master of Agendas"]
    assert suggestion["seats"] == [second]
    assert suggestion["citation"] == "For 2 Agenda Achieved cards."


@pytest.mark.parametrize(("winners", "champions"), [(3, 3), (4, 0)])
def test_a_title_that_too_many_would_share_is_not_suggested(db, winners, champions):
    event = Event(2 * winners)
    event.begin("the-mannheim-gap")
    event.play_round(keep=False)
    assert len(suggested(event).get("Champion", {}).get("seats", [])) == champions


def test_the_champion_is_whoever_heads_the_standings(db):
    event = Event(3)
    first, second, third = event.seats
    event.begin("the-mannheim-gap")
    for seat, winner in ((first, first), (third, third), (third, None)):
        games = f"phases/{event.phase}/games/"
        event.report(event.api.post(games, seats=[seat, second], override="One more"), winner)
    assert suggested(event)["Champion"]["seats"] == [third]


def test_a_crusade_suggests_no_title_that_everyone_ties_for(db):
    club = WarClub()
    forces = club.enlist(*["North", "South"] * 2)
    for north, south in (forces[:2], forces[2:]):
        club.record(north.side(north.squad), south.side(south.squad, result="loss"))
    assert suggested(club).keys() == {"Champion", "Victorious Team"}


def test_a_suggestion_fills_the_form_for_a_whole_alliance(db):
    event = Event(4)
    event.begin("the-mannheim-gap")
    event.end(control="liberators")
    suggestion = suggested(event)["Victorious Alliance"]
    query = urlencode({name: suggestion[name] for name in ("title", "citation")})
    Tab(event.browser, f"/{event.path}awards/new/?{query}").press("Give it")
    prizes = event.api.all("prizes/")
    assert [prize["seat"] for prize in prizes] == event.seats[::2]

    event.api.post(f"prizes/{prizes[0]['id']}/announce/")
    assert [prize["announced"] for prize in event.api.all("prizes/")] == [True, True]


def test_an_award_is_given_once_and_can_be_mended(db):
    event = Event(2)
    first, second = event.seats
    prize = give(event, first)
    with refused("prize-repeated"):
        give(event, first)
    with refused("unknown-seat"):
        give(event, Event(1).seats[0])

    url = f"/{event.path}awards/{prize['id']}/"
    other_tab = Tab(event.browser, url)
    Tab(event.browser, url).press("Save", seat=second)
    other_tab.press("Save", citation="For the rust.")
    mended = event.api.get(f"prizes/{prize['id']}/")
    assert (mended["seat"], mended["citation"]) == (second, "For the rust.")
    Tab(event.browser, url).press("Take it back")
    assert event.api.all("prizes/") == []


def test_an_archive_carries_awards_and_the_next_season_does_not(db):
    event = Event(2)
    give(event, event.seats[1], citation="For the rust.", announced=True)
    give(event, event.seats[0], "Wooden Spoon")

    def prizes(api, campaign_id):
        columns = ("player", "title", "citation", "announced", "given_on")
        listed = api.get("prizes/", campaign=campaign_id)["results"]
        return [[prize[column] for column in columns] for prize in listed]

    reader = Api(AccountFactory(may_create_campaigns=True))
    restored = reader.post("archives/", event.api.get(f"{event.path}archive/"))
    assert prizes(reader, restored["id"]) == prizes(event.api, event.id) != []
    next_season = event.api.post(f"{event.path}next-season/", name="Next year")
    assert prizes(event.api, next_season["id"]) == []
