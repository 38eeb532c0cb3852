"""Players who leave, sit out, change sides or never report."""

from dataclasses import replace

import pytest

from dominatus.engine import facts
from dominatus.engine.cards import deck
from dominatus.models import ScoreSheet
from dominatus.services.ledger import as_warmaster, place_within
from tests.clients import refused, signed_in
from tests.dominatus.event import Event
from tests.factories import officer_of
from tests.rosters.exports import IOS
from tests.tabs import Tab
from warledger.ledger.writes import COMMIT


def seats_of(game):
    return [side["seat"] for side in game["sides"]]


def rules(event):
    return [flag["rule"] for flag in event.flags]


def tab(event, seat, url):
    return Tab(signed_in(event.accounts[seat]), url)


def sit_out(event, seat):
    event.api.patch(f"players/{seat}/", sitting_out=True)


def remove(event, seat):
    event.api.delete(f"seats/{seat}/")


@pytest.fixture
def three(db):
    """A Liberator, an Oppressor and a second Liberator."""
    return Event(3)


@pytest.fixture
def game(event):
    event.begin("volcanus-archipelago")
    return event.pair()["games"][0]


@pytest.mark.parametrize("leave", [sit_out, remove])
def test_someone_who_went_home_does_not_change_the_outcome(three, leave):
    liberator, oppressor, absent = three.seats
    three.give(absent, *deck().pile["skills"][:3])
    three.reach("hive-acheron-subsprawl", 3)
    leave(three, absent)
    three.fight(liberator, {oppressor: 1})
    ended = three.end()
    assert ended["ascendant"] == ["oppressors"]
    assert ended["narrative_points"] == {"liberators": 2, "oppressors": 1}


@pytest.mark.parametrize(("leaves", "cards"), [(False, 2), (True, 1)])
def test_a_bye_is_a_part_in_the_phase_for_someone_who_stays(three, leaves, cards):
    for seat in three.seats[::2]:
        three.give(seat, *deck().pile["skills"][:3])
    three.reach("hive-acheron-subsprawl", 3)
    paired = three.pair()
    (playing,) = set(three.seats[::2]) - set(paired["byes"])
    three.report(paired["games"][0], playing)
    remove(three, playing)
    if leaves:
        remove(three, *paired["byes"])
    assert three.end()["agenda_achieved"]["liberators"] == cards
    remove(three, three.seats[1])
    assert (three.flags, three.differences()) == ([], [])


def test_the_preview_names_who_gains_what(three):
    liberator, oppressor, absent = three.seats
    three.reach("victorinius-spaceport", 2)
    sit_out(three, absent)
    three.fight(liberator, {oppressor: 1})
    page = Tab(three.browser, f"/phases/{three.phase}/end/")
    assert "Player 01 Liberators Fresh Supplies" in page.text
    assert "Player 02 Oppressors A Relic, from a draw of 2" in page.text
    assert "Player 03 Liberators Nothing: took no part" in page.text
    page.press("End phase 2")
    assert three.draws(absent) == []


def test_only_those_who_took_part_choose_the_location(three):
    liberator, _, absent = three.seats
    three.reach("cerbera-base", 2)
    sit_out(three, absent)
    three.fight(liberator)
    three.end()
    asked = "Your Alliance chooses the next Location"
    assert asked in tab(three, liberator, "/").text
    assert asked not in tab(three, absent, "/").text
    with refused(403):
        three.as_player(absent).post(f"{three.path}next-location/", location="titangrave")


def test_a_recount_passes_the_choice_of_location_on(event):
    one, other = event.seats
    event.reach("cerbera-base", 2)
    game = event.fight(one)
    event.end()
    event.as_player(one).post(f"{event.path}next-location/", location="titangrave")
    event.report(game, other, reason="Misread")
    event.end(reason="Counted again")
    war = event.api.get(f"{event.path}set-up/")
    assert (war["chooser"], war["next_location"]) == ("oppressors", "")


def test_players_are_swapped_after_the_phase_has_closed(db):
    event = Event(4)
    event.begin("the-mannheim-gap")
    paired = event.pair()
    event.end(close_anyway=True, control="liberators")
    swapped = event.api.post(f"rounds/{paired['id']}/swap/", seats=event.seats[::2])
    for game in swapped["games"]:
        event.report(game, min(game["sides"], key=lambda s: s["alliance"])["seat"], reason="Late")
    assert event.api.get(f"phases/{event.phase}/")["honours"]["liberators"] == 2
    assert (event.flags, event.differences()) == ([], [])


def test_a_game_stored_as_swapped_too_late_takes_a_result(event, game):
    event.end(close_anyway=True, control="liberators")
    with as_warmaster(officer_of(event.campaign), event.campaign.pk, COMMIT) as writer:
        writer.write(writer.facts_of(facts.GamePaired)[0], place=writer.end)
        writer.commit()
    event.report(game, event.seats[0], reason="Late")
    assert event.api.get(f"phases/{event.phase}/")["honours"]["liberators"] == 1


def test_any_number_of_late_facts_fit_before_an_ending(event, game):
    event.end(close_anyway=True, control="liberators")
    with as_warmaster(officer_of(event.campaign), event.campaign.pk, COMMIT) as writer:
        phase = writer.state.phase
        ending = writer.versions[phase.ended.id]
        for number in range(500):
            writer.versions[number] = replace(ending, place=place_within(writer, phase))
            assert writer.versions[number].place < ending.place


def test_allies_are_flagged_for_as_long_as_they_are_paired(event, game):
    path = f"players/{event.seats[0]}/"
    moved = event.api.patch(path, alliance="oppressors")
    assert [flag["rule"] for flag in moved["flags_raised"]] == rules(event) == ["allies"]
    event.api.patch(path, alliance="raiders")
    assert rules(event) == []
    event.report(game, None)
    event.api.patch(path, alliance="oppressors")
    assert rules(event) == []


def test_a_declared_card_that_is_taken_back_leaves_play(event, game):
    one, other = event.seats
    path = f"games/{game['id']}/upgrades/"
    event.give(one, "kingslayer", "grim-veterans")
    given = [{"card": "kingslayer", "unit": "A"}, {"card": "grim-veterans", "unit": "B"}]
    event.as_player(one).put(path, seat=one, upgrades=given)
    event.as_player(other).put(path, seat=other, upgrades=[])
    event.api.post(f"players/{one}/hand/", remove=["kingslayer"], reason="Never earned")

    (side,) = (s for s in event.api.get(f"games/{game['id']}/")["sides"] if s["seat"] == one)
    assert [upgrade["card"] for upgrade in side["upgrades"]] == ["grim-veterans"]
    assert not side["upgrades_declared"]
    assert "You no longer hold Kingslayer" in tab(event, one, "/").text
    with refused("upgrades-revealed"):
        event.as_player(other).put(path, seat=other, upgrades=[])
    tab(event, one, f"/games/{game['id']}/upgrades/{one}/").press("Declare")
    with refused("upgrades-revealed"):
        event.as_player(one).put(path, seat=one, upgrades=[])


def test_a_substitute_starts_on_a_clean_sheet_after_a_warning(event, game):
    path = f"games/{game['id']}/"
    event.api.post(f"{path}taps/", taps=[{"id": "a", "cell": "0.0.ready", "op": "set", "value": 1}])
    leaving = game["sides"][0]
    seats = [leaving["seat"], event.seat(leaving["alliance"])]
    with refused("sheet-in-use"):
        event.api.post(f"rounds/{game['round']}/swap/", seats=seats)
    page = Tab(event.browser, f"/rounds/{game['round']}/swap/")
    assert "A swap wipes that score sheet" in page.press("Swap", one=seats[0], other=seats[1]).text
    assert ScoreSheet.objects.get().marks
    page.press("Swap", override="Taken ill")
    assert seats[1] in seats_of(event.api.get(path))
    assert ScoreSheet.objects.get().marks == {}


def test_a_round_is_not_paired_early_or_past_the_schedule(event, game):
    with refused("round-under-way"):
        event.pair()
    event.report(game, None)
    event.fight(None)
    with refused("past-the-schedule"):
        event.pair()
    page = Tab(event.browser, f"/phases/{event.phase}/").press("Pair a round")
    assert "has had the rounds on its schedule" in page.text
    assert "Round 3 is paired" in page.press("Pair the round", override="Time to spare").text


def test_a_previewed_round_is_the_one_that_is_paired(db):
    event = Event(8)
    event.begin()
    path = f"phases/{event.phase}/rounds/"
    preview = event.api.post(f"{path}?dry_run=true")
    paired = event.api.post(f"{path}?preview={preview['preview']}")
    assert [*map(seats_of, paired["games"])] == [*map(seats_of, preview["games"])]


def test_players_arrange_only_the_games_on_the_schedule(event):
    event.api.patch(f"{event.path}set-up/", players_arrange=True)
    event.begin()
    path = f"phases/{event.phase}/games/"
    player = event.as_player(event.seats[0])
    for _ in range(2):
        event.report(player.post(path, seats=event.seats), event.seats[0], api=player)
    with refused("past-the-schedule"):
        player.post(path, seats=event.seats)
    assert event.api.post(path, seats=event.seats)["result"] is None


def test_a_game_whose_opponent_has_left_is_called_off_at_the_desk(event, game):
    one, other = event.seats
    remove(event, other)
    assert "You play" not in tab(event, one, "/").text
    page = tab(event, one, f"/games/{game['id']}/")
    assert "Player 02 has left" in page.text
    assert "Enter the result" not in page.text
    with refused("player-away"):
        event.report(game, one, api=event.as_player(one))
    with refused(403):
        event.as_player(one).post(f"games/{game['id']}/call-off/")

    call_off = f"/games/{game['id']}/call-off/"
    assert call_off in Tab(event.browser, f"/{event.path}desk/").html
    Tab(event.browser, call_off).press("Call it off")
    assert event.api.get(f"rounds/{game['round']}/")["byes"] == [one]
    assert "has been called off" in tab(event, one, f"/games/{game['id']}/").text
    assert event.end(control="liberators")["shares"][0]["seat"] == other


def test_a_game_that_was_never_reported_does_not_lead_the_page(event, game):
    one, _ = event.seats
    tonight = event.pair(override="Time")["games"][0]
    home = tab(event, one, "/").html
    assert home.index(tonight["id"]) < home.index(game["id"])
    event.end(close_anyway=True, control="liberators")
    page = tab(event, one, f"/games/{game['id']}/")
    assert "only the Warmaster can enter this game" in page.text
    assert "Give Upgrades" not in page.text


def test_the_desk_has_one_row_for_a_players_draws(event, game):
    one, other = event.seats
    event.report(game, one)
    event.fight(one)
    remove(event, other)
    rows = [title for heading, title in event.desk if heading == "Choices not made"]
    assert rows == ["Player 01: Battle Honour, and 1 more"]


def test_the_next_season_keeps_subgroups_and_army_lists(event):
    one, _ = event.seats
    event.api.patch(f"players/{one}/", group="North", sitting_out=True)
    units = event.api.put(f"players/{one}/list/", text=IOS)["units"]
    season = event.api.post(f"{event.path}next-season/", name="Again")["id"]
    player = event.api.all("players/", campaign=season)[0]
    assert (player["group"], player["units"], player["sitting_out"]) == ("North", units, False)


def test_a_renamed_player_leaves_no_stale_rows(event, game):
    event.report(game, event.seats[0])
    event.api.patch(f"seats/{event.seats[1]}/", name="Renamed")
    assert event.draws(event.seats[0])[0]["why"] == "Victory against Renamed"
    assert event.differences() == []
