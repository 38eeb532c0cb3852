"""Twelve players, three Alliances, five rounds."""

from collections import Counter

import pytest

from dominatus.engine.cards import deck
from tests.dominatus.event import Event
from tests.factories import AccountFactory

FACTIONS = ["Space Marines", "Orks", "Aeldari"] * 4


def latest_round(event):
    event.phase = event.api.all(f"{event.path}phases/")[-1]["id"]
    return [game for game in event.api.all("games/", phase=event.phase) if not game["result"]]


def play_out(event):
    """The Liberators win every game of theirs, and the Oppressors beat the Raiders."""
    games = latest_round(event)
    for game in games:
        best = min(game["sides"], key=lambda side: side["alliance"])
        event.report(game, best["seat"])
    return games


def pair(warmaster, event):
    warmaster.open(f"/{event.path}")
    warmaster.tap("Pair the round")
    warmaster.sees("is paired")


def end_phase(warmaster, event, number):
    warmaster.open(f"/{event.path}")
    warmaster.tap("End the phase")
    warmaster.sees("Before and after")
    warmaster.check("phase-end")
    warmaster.tap(f"End phase {number}")


def start_phase(warmaster, event, number, location):
    warmaster.open(f"/{event.path}")
    warmaster.tap(f"Start phase {number}")
    warmaster.tick(location)
    warmaster.tap("Start the phase")


@pytest.mark.django_db(transaction=True)
def test_a_weekend(phones, live_server):
    event = Event(0, name="Armageddon")
    account = AccountFactory()
    seats = [
        event.api.post(f"{event.path}seats/", name="Player 01", account=account.username)["id"]
    ]
    seats += [
        s["id"]
        for s in event.api.post(
            f"{event.path}seats/bulk/", names=[f"Player {n:02}" for n in range(2, 13)]
        )
    ]
    warmaster = phones(live_server.url, event.officer.account, width=1280, scheme="light")
    player = phones(live_server.url, account)
    screen = phones(live_server.url, event.officer.account, width=1280)

    warmaster.tap("Form Alliances")
    for number, faction in enumerate(FACTIONS, 1):
        warmaster.fill("Faction", faction, warmaster.group(f"Player {number:02}"))
    warmaster.tap("Propose three")
    warmaster.check("alliances")
    warmaster.tap("Save Alliances")
    start_phase(warmaster, event, 1, "Mannheim Gap")
    pair(warmaster, event)
    screen.open(f"/{event.path}screen/")
    screen.sees("Round 1")
    play_own_game(player)
    saturday = play_out(event)
    for number, location in ((2, "Victorinius"), (3, "Titangrave")):
        pair(warmaster, event)
        play_out(event)
        end_phase(warmaster, event, number - 1)
        outcome = deck().briefing["liberators", number - 1].outcomes[2]
        screen.open(f"/{event.path}screen/")
        screen.sees("Liberators took it")
        screen.lacks(outcome)
        warmaster.tap("Reveal all")
        screen.sees(outcome)
        start_phase(warmaster, event, number, location)
        if number == 2:
            pair(warmaster, event)
            play_out(event)
    screen.check("screen")

    games = event.api.all("games/")
    by_round = Counter((g["round"], *sorted(s["alliance"] for s in g["sides"])) for g in games)
    assert set(by_round.values()) == {2}
    assert len({frozenset(s["seat"] for s in g["sides"]) for g in games}) == 24
    sunday(warmaster, event, seats, next(g for g in saturday if "liberators" in str(g["sides"])))


def play_own_game(player):
    player.open("/")
    player.tap("Open the game")
    player.tap("The mission")
    for select in player.page.get_by_label("Force Disposition").all():
        select.select_option(label="Take and Hold")
    player.tap("Show the mission")
    player.sees("Planetfall")
    player.tap("Give Upgrades")
    player.tap("Declare")
    player.check("game")
    player.tap("Enter the result")
    player.page.get_by_role("radio", name="Player 01").check()
    player.group("Player 01").get_by_role("radio", name="1").check()
    player.check("result")
    player.tap("Save result")
    player.tap("Choose")
    offered = player.page.locator("form").inner_text()
    player.page.reload()
    assert player.page.locator("form").inner_text() == offered
    player.check("draw")
    player.page.get_by_role("radio").last.check()
    player.tap("Keep it")
    player.check("stash")


def sunday(warmaster, event, seats, saturday):
    warmaster.open(f"/{event.path}alliances/")
    warmaster.tick("Sitting out", warmaster.group("Player 02"))
    warmaster.choose("Alliance", "Raiders", warmaster.group("Player 04"))
    warmaster.tap("Save Alliances")
    pair(warmaster, event)
    warmaster.check("warmaster")
    assert seats[1] not in str(play_out(event))

    warmaster.open(f"/games/{saturday['id']}/")
    warmaster.tap("Correct the result")
    loser = max(saturday["sides"], key=lambda side: side["alliance"])
    warmaster.page.get_by_role("radio", name=loser["name"]).check()
    warmaster.fill("Reason", "The slip was misread")
    warmaster.tap("Preview")
    warmaster.sees("Battle Honours")
    warmaster.tap("Apply")
    warmaster.sees("Done")
    first = event.api.all(f"{event.path}phases/")[0]
    assert (first["honours"]["liberators"], first["control"]) == (7, "liberators")

    warmaster.open(f"/phases/{first['id']}/")
    warmaster.tap("Count it again")
    warmaster.fill("Reason", "After the correction")
    warmaster.tap("Count phase 1 again")
    end_phase(warmaster, event, 3)
    warmaster.tap("Reveal all")
    warmaster.open(f"/{event.path}war/")
    warmaster.sees("Phase 3: Outcomes")
    warmaster.check("war-chronicle")
    assert event.differences() == []
