"""Dominatus events, and what a result and a kept card cost in a large one against a small one."""

from itertools import cycle
from uuid import uuid4

from dominatus.models import Draw
from dominatus.services.players import enlist
from tests.benchmark.timing import Figure, Timing, timed
from tests.clients import signed_in
from tests.dominatus.event import TWO, Event
from tests.factories import SeatFactory, officer_of

SMALL = 12
LARGE = 128
ROUNDS_PLAYED = 2
GAMES = 30
MOST_GROWTH = 1.5


def on_the_day(players, webhook_url=None):
    """An event in its first phase, with named tables, a running clock and an announcement."""
    event = Event(0)
    seats = SeatFactory.create_batch(players, campaign=event.campaign)
    event.accounts = {str(seat.pk): seat.account for seat in seats}
    alliances = cycle(TWO)
    changes = {seat.pk: {"alliance": next(alliances)} for seat in seats}
    enlist(actor=officer_of(event.campaign), campaign=event.campaign, changes=changes)
    if webhook_url:
        event.api.post(f"{event.path}webhooks/", kind="discord", url=webhook_url)
    day = f"{event.path}event-day/"
    event.api.put(f"{day}tables/", names=[f"Hall {number}" for number in range(players // 2)])
    event.api.post(f"{day}clock/start/", minutes=180)
    event.api.post(f"{day}announcements/", text="Lunch is at one.")
    event.begin("the-mannheim-gap")
    return event


def tables(players, webhook_url=None):
    """A round with its missions set. Gives each game with its players' accounts."""
    event = on_the_day(players, webhook_url)
    for game in event.pair()["games"]:
        path = f"games/{game['id']}/"
        seats = [side["seat"] for side in game["sides"]]
        for seat in seats:
            event.api.put(f"{path}disposition/", seat=seat, disposition="take-and-hold")
        draws = [{"cell": f"{side}.{number}.draw"} for side in (0, 1) for number in (1, 2, 3)]
        event.api.post(f"{path}taps/", taps=draws)
        yield path, [event.accounts[seat] for seat in seats]


def games_to_report(players, webhook_url):
    """Games of the third round. When an event has none left, another is played up to there."""
    while True:
        event = on_the_day(players, webhook_url)
        for _ in range(ROUNDS_PLAYED):
            event.play_round()
        for game in event.pair(override="One more")["games"]:
            yield event, game


def finish(event, game):
    """The winner files the result and keeps a card. Gives the seconds that each took."""
    winner = game["sides"][0]["seat"]
    browser = signed_in(event.accounts[winner])
    # A client loads the middleware on its first request.
    browser.get("/healthz")

    def submit(url, **fields):
        response = browser.post(url, fields | {"request_key": uuid4()})
        assert response.status_code == 302, response.content

    reporting = timed(lambda: submit(f"/games/{game['id']}/result/", winner=0))
    draw = Draw.objects.get(seat=winner, status="open")
    keeping = timed(lambda: submit(draw.get_absolute_url(), card=draw.offered[0]))
    draw.refresh_from_db()
    assert draw.kept
    return {"A Dominatus result": reporting, "Keeping a card": keeping}


def measure(webhook_url):
    small_games = games_to_report(SMALL, webhook_url)
    large_games = games_to_report(LARGE, webhook_url)
    small_runs = []
    large_runs = []
    # Taken in turn, so that a machine that slows down slows both.
    for _ in range(GAMES):
        small_runs.append(finish(*next(small_games)))
        large_runs.append(finish(*next(large_games)))
    for name in small_runs[0]:
        small = Timing.of([run[name] for run in small_runs]).median
        large = Timing.of([run[name] for run in large_runs]).median
        yield Figure.at_most(
            f"{name}, at {LARGE} players",
            MOST_GROWTH,
            large / small,
            f"× at {SMALL}",
            f"{large:.1f} ms against {small:.1f} ms",
        )
