"""Undoing and restoring a pairing, and games that outlive the plans for them."""

import pytest
from django.urls import reverse

from tests.clients import refused, signed_in, text_of
from tests.dominatus.event import Event
from tests.dominatus.test_comings_and_goings import seats_of, sit_out
from tests.tabs import Tab


def restore_as_paired(event, fact, **options):
    entries = event.api.all(f"{event.path}entries/")
    first = min(entry["action"] for entry in entries if entry["fact"] == fact)
    path = f"{event.path}facts/{fact}/restore/"
    return event.api.post(path, action=first, reason="They came back", **options)


def places(event, paired):
    now = event.api.get(f"rounds/{paired['id']}/")
    return [seats_of(game) for game in now["games"]], now["byes"]


def swap(event, paired, *seats, **options):
    return event.api.post(f"rounds/{paired['id']}/swap/", seats=seats, **options)


def ally_of(event, seat, among):
    alliance = event.player(seat)["alliance"]
    return next(one for one in among if event.player(one)["alliance"] == alliance)


def started(players):
    event = Event(players)
    event.begin("the-morpheon-line")
    return event, event.pair()


def test_restoring_a_game_that_was_called_off_takes_back_its_bye(db):
    event, paired = started(2)
    game = paired["games"][0]
    sit_out(event, event.seats[0])
    event.api.post(f"games/{game['id']}/call-off/")
    assert places(event, paired) == ([], [event.seats[1]])
    restore_as_paired(event, game["id"])
    assert places(event, paired) == ([seats_of(game)], [])


def test_restoring_a_game_from_before_a_swap_gives_the_bye_back(db):
    event, paired = started(3)
    game = paired["games"][0]
    (bye,) = paired["byes"]
    swap(event, paired, bye, ally_of(event, bye, seats_of(game)))
    restore_as_paired(event, game["id"])
    assert places(event, paired) == ([seats_of(game)], [bye])


def test_a_round_is_not_restored_with_a_bye_for_someone_who_plays(db):
    event, paired = started(3)
    (bye,) = paired["byes"]
    swap(event, paired, bye, ally_of(event, bye, seats_of(paired["games"][0])))
    with refused("paired-twice"):
        restore_as_paired(event, paired["id"])


def test_nobody_is_restored_into_two_games_of_a_round(db):
    event, paired = started(4)
    one, other = paired["games"]
    moved = seats_of(one)[0]
    swap(event, paired, moved, ally_of(event, moved, seats_of(other)))
    with refused("paired-twice"):
        restore_as_paired(event, one["id"])
    restore_as_paired(event, one["id"], override="The other is next")
    assert [flag["fact"] for flag in event.flags] == [other["id"]]
    restore_as_paired(event, other["id"])
    assert event.flags == []


@pytest.fixture
def substitutes_game(event):
    """A substitute has taken a place, and has begun scoring."""
    event.begin("the-morpheon-line")
    paired = event.pair()
    game = paired["games"][0]["id"]
    swap(event, paired, event.seats[0], event.seat("liberators"))
    tap = {"id": "one", "cell": "0.2.primary", "op": "set", "value": 7}
    event.api.post(f"games/{game}/taps/", taps=[tap])
    return game


def cells(event, game):
    return event.api.get(f"games/{game}/sheet/")["cells"]


def test_restoring_a_game_warns_before_it_wipes_the_sheet(event, substitutes_game):
    with refused("sheet-in-use"):
        restore_as_paired(event, substitutes_game)
    assert cells(event, substitutes_game) == {"0.2.primary": 7}
    restore_as_paired(event, substitutes_game, override="The wrong player was swapped")
    assert cells(event, substitutes_game) == {}


def test_undoing_a_swap_warns_before_it_wipes_the_sheet(event, substitutes_game):
    latest = event.officer.entries.last().action
    tab = Tab(signed_in(event.officer.account), reverse("undo", args=[event.id, latest]))
    assert "has begun scoring" in tab.press("Undo it").text
    assert cells(event, substitutes_game) == {"0.2.primary": 7}
    tab.press("Undo it", override="The wrong player was swapped")
    assert cells(event, substitutes_game) == {}


@pytest.mark.parametrize("way", ["swap", "arrange"])
def test_someone_seated_after_a_phase_ended_can_have_played_in_it(db, way):
    event, paired = started(2)
    event.end(close_anyway=True, control="liberators")
    late = event.seat("liberators")
    if way == "swap":
        game = swap(event, paired, event.seats[0], late)["games"][0]
    else:
        path = f"phases/{event.phase}/games/"
        game = event.api.post(path, seats=[late, event.seats[1]], reason="Forgotten")
    event.report(game, late, {late: 1}, reason="Handed in late")
    assert event.api.get(f"phases/{event.phase}/")["honours"] == {"liberators": 1, "oppressors": 0}
    draws = event.api.all("draws/", campaign=event.id, seat=late)
    assert [draw["kind"] for draw in draws] == ["battle-honour", "relic"]


@pytest.mark.parametrize("page", ["sheet/", "mission/", "upgrades/{seat}/", "sheet/finish/"])
def test_every_page_of_a_game_that_was_called_off_says_so(db, page):
    event, paired = started(2)
    game = paired["games"][0]["id"]
    seat = event.seats[0]
    event.api.post(f"games/{game}/call-off/")
    client = signed_in(event.accounts[seat])
    ask = client.post if "finish" in page else client.get
    response = ask(f"/games/{game}/{page.format(seat=seat)}", follow=True)
    assert "has been called off" in text_of(response)
