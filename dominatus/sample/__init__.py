"""A sample campaign in the middle of phase 2, played through the real services."""

import tomllib
from importlib.resources import files
from random import Random

from django.urls import reverse

from dominatus.engine import alliances
from dominatus.models import Game
from dominatus.services import draws, endings, phases, plans, players, results, rounds, sheets
from warledger.access import Actor
from warledger.campaigns.services import campaigns
from warledger.core.sheet_pages import SET_UP_PAGE
from warledger.core.taps import Tap
from warledger.models import Campaign
from warledger.people.services import seats

SEED = 3


def play() -> Campaign:
    words = tomllib.loads(files(__name__).joinpath("weekend.toml").read_text(encoding="utf-8"))
    warmaster = campaigns.start_sample(name=words["name"], system="dominatus")
    actor = Actor(seat=warmaster)
    campaign = warmaster.campaign
    random = Random(SEED)
    _enlist_players(actor, campaign, words["factions"])
    _play_first_phase(actor, campaign, random)
    under_way = _start_second_phase(actor, campaign, random)
    briefing = words["briefing"].format(
        chronicle=reverse("war", args=[campaign.pk]),
        screen=reverse("screen", args=[campaign.pk]),
        game=under_way.get_absolute_url(),
    )
    campaigns.edit(actor=actor, campaign=campaign, version=None, briefing=briefing)
    return campaign


def _enlist_players(actor: Actor, campaign: Campaign, armies: list[str]) -> None:
    names = [f"Sample player {number}" for number in range(1, len(armies) + 1)]
    added = seats.add_many(actor=actor, campaign=campaign, names=names)
    factions = {seat.pk: faction for seat, faction in zip(added, armies, strict=True)}
    changes = {
        seat: {"alliance": alliance, "faction": factions[seat]}
        for seat, alliance in alliances.propose(factions, 3).items()
    }
    players.enlist(actor=actor, campaign=campaign, changes=changes)


def _play_first_phase(actor: Actor, campaign: Campaign, random: Random) -> None:
    phase = phases.begin(actor=actor, campaign=campaign, location="volcanus-archipelago").row
    for _ in range(2):
        for game in rounds.pair(actor=actor, phase=phase).row.games:
            _fight(actor, game, random)
    phase.refresh_from_db()
    endings.end(actor=actor, phase=phase, control=phase.leaders[0])
    phases.reveal(actor=actor, phase=phase)
    while draw := campaign.draws.filter(status="open", void=False).first():
        draws.keep(actor=actor, draw=draw, card=draw.offered[0])


def _start_second_phase(actor: Actor, campaign: Campaign, random: Random) -> Game:
    """Gives the game that is left under way."""
    phase = phases.begin(actor=actor, campaign=campaign, location="cerbera-base").row
    *finished, under_way, _not_begun = rounds.pair(actor=actor, phase=phase).row.games
    for game in finished:
        _fight(actor, game, random)
    _begin_scoring(actor, under_way)
    return under_way


def _fight(actor: Actor, game: Game, random: Random) -> None:
    scores = sorted(random.sample(range(35, 96), 2), reverse=True)
    winner_first = random.sample(game.seat_ids, 2)
    sides = [
        {
            "seat": seat,
            "result": result,
            "victory_points": vp,
            "agenda_achieved": int(random.random() < vp / 120),
        }
        for seat, result, vp in zip(winner_first, ("win", "loss"), scores, strict=True)
    ]
    results.report(actor=actor, game=game, sides=sides)


def _begin_scoring(actor: Actor, game: Game) -> None:
    dispositions = {
        game.first_id: {"disposition": "take-and-hold"},
        game.second_id: {"disposition": "purge-the-foe"},
    }
    plans.set_mission(actor=actor, game=game, plans=dispositions, battlefield={})
    cells = []
    for column in sheets.of_game(game).columns:
        cells.append(column.general(SET_UP_PAGE)["ready"])
        cells.append(column.general(page=1)["draw"])
        cells += column.primary(page=2)[:2]
    taps = [Tap(id=cell.name, cell=cell.name, op="set", value=1) for cell in cells]
    sheets.tap(actor=actor, game_id=game.pk, sent=taps)
