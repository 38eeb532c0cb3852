import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.crusade.war import WarClub
from tests.dominatus.event import Event
from tests.tabs import Tab


def next_slide(club, tab):
    """Where a browser without script goes."""
    url = re.search(r'http-equiv="refresh" content="10; url=([^"]+)"', tab.html)[1]
    return Tab(club.browser, unescape(url))


def every_slide(club):
    tabs = [Tab(club.browser, f"/{club.path}screen/")]
    while "Page 1 of" not in (following := next_slide(club, tabs[-1])).text:
        tabs.append(following)
    return " ".join(tab.text for tab in tabs)


def test_it_pages_without_script_through_rounds_byes_and_arranged_games(db):
    event = Event(3)
    assert "Page 1 of 1" in every_slide(event)
    event.begin("the-mannheim-gap")
    event.fight(None)
    event.api.post(f"phases/{event.phase}/games/", seats=event.seats[:2], override="A grudge")
    shown = every_slide(event)
    for words in ("Round 1", "1 of 1 reported", "Draw", "Bye", "Arranged games", "Alliances"):
        assert words in shown


def test_a_crusade_shows_the_days_battles_teams_map_and_standings(db):
    club = WarClub()
    north, south = club.enlist("North", "South")
    club.territory("The Hive", north)
    club.battle(north, south)
    north.fight(north.squad)
    shown = every_slide(club)
    for words in ("2 of 2 reported", "Won–Lost", "Teams", "The Hive", "Standings"):
        assert words in shown


def test_it_turns_at_once_to_an_award_and_then_goes_on(db):
    event = Event(2)
    event.begin("the-mannheim-gap")
    event.pair()
    tab = Tab(event.browser, f"/{event.path}screen/")
    event.api.post("prizes/", campaign=event.id, seat=event.seats[0], title="Best", announced=True)
    tab = next_slide(event, tab)
    assert "Awards" in tab.text
    assert "Round 1" in next_slide(event, tab).text


def test_it_turns_to_an_outcome_though_an_award_was_announced_before(db):
    event = Event(2)
    event.api.post("prizes/", campaign=event.id, seat=event.seats[0], title="Best", announced=True)
    event.begin("the-mannheim-gap")
    event.end(control="liberators")
    tab = Tab(event.browser, f"/{event.path}screen/")
    event.api.post(f"phases/{event.phase}/reveal/", alliances=["liberators"])
    assert "Phase 1: Outcomes" in next_slide(event, tab).text


def test_a_slide_makes_no_query_for_each_fixture(db):
    def queries(forces):
        club = WarClub()
        first, second, *_ = club.enlist(*["North", "South"] * (forces // 2))
        club.api.post(f"{club.path}fixtures/", date=str(club.campaign.today()), nights=2)
        club.battle(first, second)
        browser = club.browser
        with CaptureQueriesContext(connection) as made:
            assert b"reported" in browser.get(f"/{club.path}screen/").content
        return len(made)

    assert queries(8) == queries(4)
