"""The Warmaster's corrections, and the end of a phase."""

from functools import partial

from tests.dominatus.event import Event
from tests.previews.cases import REASON, Cases, Write, preview
from tests.tabs import Tab

cases = Cases()


def at_war(players=4):
    event = Event(players)
    event.begin("the-mannheim-gap")
    return event


@cases.add("phase-end")
def phase_end(club, force):
    event = at_war()
    first, second = event.pair()["games"]

    def liberator_wins(game):
        seats = {side["seat"] for side in game["sides"]}
        event.report(game, *seats.intersection(event.seats[::2]))
        event.keep_all()

    liberator_wins(first)
    tab = preview(event, f"/phases/{event.phase}/end/", close_anyway="on")
    return Write(tab, partial(liberator_wins, second))


@cases.add("game-result")
def another_winner(club, force):
    event = at_war(2)
    (game,) = event.play_round(keep=False)
    tab = preview(event, f"/games/{game['id']}/result/", winner="1", **REASON)
    return Write(tab, event.keep_all)


@cases.add("stash-hand")
def hand(club, force):
    event = at_war(2)
    tab = preview(event, f"/players/{event.seats[0]}/hand/", agenda_achieved=1, **REASON)
    return Write(tab, partial(event.give, event.seats[0], agenda_achieved=1))


@cases.add("draw")
def another_card(club, force):
    event = at_war(2)
    game = event.pair()["games"][0]
    event.report(game, event.seats[0], {event.seats[0]: 1})
    draw = next(draw for draw in event.draws() if len(draw["offered"]) > 1)
    event.keep(draw)
    tab = preview(event, f"/draws/{draw['id']}/", card=draw["offered"][1], **REASON)
    return Write(tab, lambda: event.give(draw["seat"], draw["offered"][1]))


@cases.add("game-call-off")
def call_off(club, force):
    event = at_war(2)
    paired = event.pair()
    substitute = event.seat("liberators")
    tab = Tab(event.browser, f"/games/{paired['games'][0]['id']}/call-off/")
    swap = partial(
        event.api.post, f"rounds/{paired['id']}/swap/", seats=[event.seats[0], substitute]
    )
    return Write(tab, swap)


@cases.add("game-new")
def forgotten_game(club, force):
    event = at_war(2)
    event.end(control="oppressors")
    one, other = event.seats
    tab = preview(event, f"/phases/{event.phase}/games/new/", one=one, other=other, **REASON)
    games = f"phases/{event.phase}/games/"
    return Write(tab, partial(event.api.post, games, seats=event.seats, **REASON))


@cases.add("phase-new")
def another_location(club, force):
    event = Event(2)
    event.reach("cerbera-base", 2)
    url = f"/{event.path}phases/new/?corrects={event.phase}"
    tab = preview(event, url, location="victorinius-spaceport", **REASON)
    return Write(tab, lambda: (event.play_round(), event.end()))


@cases.add("stash-edit")
def another_alliance(club, force):
    event = at_war(2)
    enlisted = event.campaign.entries.filter(kind="enlisted").first()
    url = f"/players/{event.seats[0]}/edit/?corrects={enlisted.fact}"
    return Write(preview(event, url, alliance="oppressors", **REASON), event.play_round)
