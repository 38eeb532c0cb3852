from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from crusade.models import Battle, Fixture
from crusade.services.fixtures import upcoming
from crusade.services.war import territories
from tests.clients import refused
from tests.factories import officer_of
from tests.tabs import Tab


def day(club, days_ahead=0):
    return str(club.campaign.today() + timedelta(days_ahead))


def pair(club, days_ahead=7, **more):
    return club.api.post(f"{club.path}fixtures/", date=day(club, days_ahead), **more)


def add(club, first, second, days_ahead=0, **more):
    body = {"forces": [first.id, second.id], "date": day(club, days_ahead)}
    return club.api.post(f"{club.path}fixtures/add/", body, **more)


def challenge(force, opponent, days_ahead=7, **more):
    body = {"force": force.id, "opponent": opponent.id, "date": day(force.club, days_ahead)}
    return force.api.post("challenges/", body, **more)


def be_available(force, **availability):
    return force.api.patch(f"seats/{force.row.seat_id}/availability/", availability)


def listed(club):
    return club.api.all(f"{club.path}fixtures/")


def games(fixtures):
    return Counter(frozenset(fixture["forces"]) for fixture in fixtures)


def waiting(force):
    return " ".join(f"{task['title']} {task['note']}" for task in force.api.all("waiting/"))


@pytest.fixture
def rival(club):
    return club.force(name="Rivals")


def test_a_night_is_paired_once_however_often_it_is_asked_for(club):
    forces = {club.force().id for _ in range(5)}
    paired = pair(club)
    playing = [force for fixture in paired["fixtures"] for force in fixture["forces"]]
    assert sorted(playing + paired["byes"]) == sorted(forces)
    assert pair(club) == paired
    assert listed(club) == paired["fixtures"]
    assert club.api.all(f"battles/?campaign={club.id}") == []

    latecomer = club.force()
    assert set(pair(club)["fixtures"][-1]["forces"]) == {latecomer.id, *paired["byes"]}
    assert club.api.all(f"{club.path}byes/") == []


def test_a_season_counts_the_battles_fought_and_the_nights_set(club):
    first, second, third, fourth, leaver = [club.force() for _ in range(5)]
    club.api.delete(f"seats/{leaver.row.seat_id}/")
    club.record(first.side(first.add()), second.side(second.add(), result="loss"))
    pair(club)
    pair(club, 14)
    assert games(listed(club)).keys().isdisjoint({frozenset((first.id, second.id))})
    assert list(games(listed(club)).values()) == [1] * 4
    season = pair(club, 21, nights=3, days_between=14, time="19:00", points_limit=2000)
    assert {fixture["date"] for fixture in season["fixtures"]} == {
        day(club, days) for days in (21, 35, 49)
    }
    assert games(season["fixtures"])[frozenset((third.id, fourth.id))] >= 1


def test_allies_and_absent_players_are_not_paired(club):
    ally, other_ally, away, busy_that_weekday = forces = [club.force() for _ in range(4)]
    club.api.patch(ally.path, team="The Imperium")
    club.api.patch(other_ally.path, team="the  imperium")
    be_available(away, away=[{"first": day(club, 6), "last": day(club, 7)}])
    be_available(busy_that_weekday, weekdays=[(club.campaign.today().weekday() + 1) % 7])
    paired = pair(club)
    assert (paired["fixtures"], paired["byes"]) == ([], [ally.id, other_ally.id])
    assert len(pair(club, 8)["fixtures"]) == len(forces) // 2


def test_pairing_again_keeps_accepted_challenges_and_battles(club):
    forces = [club.force() for _ in range(6)]
    agreed = forces[5].api.post(f"challenges/{challenge(forces[0], forces[5], 0)['id']}/accept/")
    _, started, replaced = pair(club, 0)["fixtures"]
    club.api.post(f"fixtures/{started['id']}/start/")
    ids = {fixture["id"] for fixture in pair(club, 0, again=True)["fixtures"]}
    assert len(ids) == 3
    assert ids & {agreed["id"], started["id"], replaced["id"]} == {agreed["id"], started["id"]}


def test_the_page_sets_only_what_it_previewed(club, force, rival):
    tab = Tab(club.browser, f"/{club.path}fixtures/pair/").press("Preview", nights=2)
    assert "adds 2 fixtures" in tab.text
    club.force()
    club.force()
    assert "changed since the preview" in tab.press("Set the fixtures").text
    assert listed(club) == []
    tab.press("Set the fixtures")
    assert len(listed(club)) == 4


def test_an_officer_swaps_moves_and_cancels(club):
    for _ in range(3):
        club.force()
    paired = pair(club)
    (fixture,) = paired["fixtures"]
    (rested,) = paired["byes"]
    stays, leaves = fixture["forces"]
    club.api.post(f"{club.path}fixtures/swap/", date=fixture["date"], forces=[leaves, rested])
    assert listed(club)[0]["forces"] == [stays, rested]
    assert [bye["force"] for bye in club.api.all(f"{club.path}byes/")] == [leaves]

    path = f"fixtures/{fixture['id']}/"
    assert club.api.patch(path, date=day(club, 9))["date"] == day(club, 9)
    with refused("opponent-needed"):
        club.api.patch(path, forces=[stays, stays])
    with refused("date-too-far"):
        club.api.patch(path, date="9999-12-31")
    club.api.delete(path)
    assert listed(club) == []


def test_an_unlikely_fixture_must_be_insisted_on(club, force, rival):
    third = club.force()
    add(club, force, rival)
    with refused("fixture-exists"):
        add(club, rival, force, insist=True)
    with refused("player-busy"):
        add(club, force, third)
    add(club, force, third, insist=True)
    assert len(listed(club)) == 2


def test_a_fixture_becomes_one_battle_and_is_open_again_if_that_goes(club, force, rival):
    path = f"fixtures/{add(club, force, rival, 7, points_limit=2000)['id']}/"
    battle_id = rival.api.post(f"{path}start/")["battle"]
    assert force.api.post(f"{path}start/")["battle"] == battle_id
    battle = force.api.get(f"battles/{battle_id}/")
    assert (battle["played_on"], battle["points_limit"]) == (day(club), 2000)
    assert upcoming(club.campaign, club.campaign.forces.all(), 5) == []
    with refused("fixture-played"):
        club.api.delete(path)

    force.api.delete(f"battles/{battle_id}/")
    assert force.api.get(path)["battle"] is None
    assert len(upcoming(club.campaign, club.campaign.forces.all(), 5)) == 1


def test_a_battle_entered_on_the_day_settles_a_fixture_until_it_is_voided(club, force, rival):
    add(club, force, rival)
    add(club, force, rival, 7)
    assert "plays Rivals today" in waiting(force)
    battle = club.record(rival.side(rival.add()), force.side(force.add(), result="loss"))
    assert [fixture["battle"] for fixture in listed(club)] == [battle["id"], None]
    assert "today" not in waiting(force)
    club.void(battle)
    assert [fixture["battle"] for fixture in listed(club)] == [None, None]


def test_a_challenge_waits_on_its_opponent(club, force, rival):
    declined = challenge(force, rival)
    assert "challenges Rivals" in waiting(rival)
    assert listed(club) == []
    rival.api.post(f"challenges/{declined['id']}/decline/")
    assert "declined the challenge" in waiting(force)

    accepted = challenge(force, rival)
    rival.api.post(f"challenges/{accepted['id']}/accept/")
    assert [fixture["id"] for fixture in listed(club)] == [accepted["id"]]
    with refused("challenge-accepted"):
        force.api.delete(f"challenges/{accepted['id']}/")
    with refused("date-passed"):
        challenge(force, rival, -1)


def test_a_challenge_passes_its_territory_to_the_battle_while_it_is_on_the_map(club, force, rival):
    officer = officer_of(club.campaign)
    hive = territories.add(actor=officer, campaign=club.campaign, name="The Hive").row
    with refused("unknown-territory"):
        challenge(force, rival, territory=force.id)
    offers = [challenge(force, rival, days, territory=str(hive.pk)) for days in (1, 2)]
    assert "for The Hive" in waiting(rival)

    def territory_fought_for(offer):
        rival.api.post(f"challenges/{offer['id']}/accept/")
        battle = Battle.objects.get(pk=rival.api.post(f"fixtures/{offer['id']}/start/")["battle"])
        rival.api.delete(f"battles/{battle.pk}/")
        return battle.territory_id

    assert territory_fought_for(offers[0]) == hive.pk
    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))["id"]
    assert club.api.all(f"campaigns/{restored}/fixtures/")[0]["territory"] is not None
    territories.remove(actor=officer, territory=hive)
    assert territory_fought_for(offers[1]) is None


def test_a_challenge_cannot_double_a_fixture_that_was_paired_since(club, force, rival):
    offer = challenge(force, rival)
    pair(club)
    with refused("fixture-exists"):
        rival.api.post(f"challenges/{offer['id']}/accept/")


def test_a_withdrawn_challenge_cannot_be_accepted_from_a_stale_tab(club, force, rival):
    withdrawn = challenge(force, rival)
    tab = Tab(rival.browser, f"/{club.path}fixtures/")
    force.api.delete(f"challenges/{withdrawn['id']}/")
    assert "has been cancelled or replaced" in tab.press("Accept").text


def test_an_absence_that_hits_a_fixture_is_shown_to_those_concerned(club, force, rival):
    add(club, force, rival, 7)
    be_available(rival, away=[{"first": day(club, 7)}])
    assert listed(club)[0]["absent"] == [str(rival.row.seat_id)]
    assert f"{rival.row.seat} cannot play that day" in waiting(force)
    assert len(club.api.all("notices/")) == 1


def test_two_tabs_keep_each_others_availability(club, force):
    url = f"/seats/{force.row.seat_id}/fixtures/availability/"
    first = Tab(force.browser, url)
    second = Tab(force.browser, url)
    first.press("Save", weekdays=[1], first=day(club, 3))
    second.press("Save", first=day(club, 9), last=day(club, 12))
    stored = be_available(force)
    assert (stored["weekdays"], len(stored["away"])) == ([1], 2)


def test_a_player_who_leaves_frees_their_opponent(club, force, rival):
    pair(club)
    newcomer = club.force()
    club.api.delete(f"seats/{rival.row.seat_id}/")
    assert listed(club) == []
    assert games(pair(club)["fixtures"]) == {frozenset((force.id, newcomer.id)): 1}


def test_a_battle_set_up_for_next_week_is_not_under_way(club, force, rival):
    body = {"force": force.id, "opponent": rival.id, "points_limit": 1000}
    battle = force.api.post("battles/planned/", body, played_on=day(club, 7))
    assert battle["status"] == "planned"
    for path in (club.path, f"battles/{battle['id']}/"):
        text = Tab(force.browser, f"/{path}").text
        assert ("Scheduled" in text, "Under way" in text) == (True, False)
    assert pair(club)["fixtures"] == []


def test_a_season_of_fixtures_costs_the_campaign_page_one_query(club, force, rival):
    browser = force.browser

    def queries():
        with CaptureQueriesContext(connection) as captured:
            browser.get(f"/{club.path}")
        return len(captured)

    queries()
    before = queries()
    pair(club, 0, nights=10)
    challenge(rival, force, 1)
    assert queries() == before + 1


def test_an_archive_carries_the_schedule_and_a_new_season_the_availability(club, force, rival):
    club.force()
    availability = be_available(
        force, weekdays=[0, 1, 2, 3, 4, 5, 6], away=[{"first": day(club, 30)}]
    )
    pair(club, time="19:30", points_limit=750)
    challenge(force, rival, 2)

    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))["id"]
    (fixture,) = club.api.all(f"campaigns/{restored}/fixtures/")
    assert (fixture["time"], fixture["points_limit"]) == ("19:30:00", 750)
    assert len(club.api.all(f"campaigns/{restored}/byes/")) == 1
    assert len(club.api.all("challenges/", campaign=restored)) == 1

    next_season = club.api.post(f"{club.path}next-season/", name="Next")["id"]
    assert club.api.all(f"campaigns/{next_season}/fixtures/") == []
    for campaign in (restored, next_season):
        seats = {seat["name"]: seat["id"] for seat in club.api.all(f"campaigns/{campaign}/seats/")}
        assert club.api.get(f"seats/{seats[force.row.seat.name]}/availability/") == availability
    club.api.delete(club.path)
    assert not Fixture.objects.filter(campaign=club.id).exists()


def test_the_list_names_a_force_whose_opponent_has_left(club, force, rival):
    third = club.force()
    add(club, force, rival, 7)
    club.api.delete(f"seats/{rival.row.seat_id}/")
    stranded = f"No opponent: {force.name} ({force.row.seat}), since {rival.name} has left."
    assert stranded in Tab(club.browser, f"/{club.path}fixtures/").text
    add(club, force, third, 7)
    assert "No opponent" not in Tab(club.browser, f"/{club.path}fixtures/").text


@pytest.mark.parametrize("call", ["fixtures/", "fixtures/clear/"])
def test_a_player_who_comes_back_has_no_fixture_on_a_night_settled_without_them(
    club, force, rival, call
):
    club.force()
    add(club, force, rival, 7)
    later = add(club, force, rival, 14)
    club.api.delete(f"seats/{rival.row.seat_id}/")
    club.api.post(f"{club.path}{call}", date=day(club, 7))
    club.api.post(f"seats/{rival.row.seat_id}/reopen/")
    assert [one["id"] for one in listed(club) if rival.id in one["forces"]] == [later["id"]]
