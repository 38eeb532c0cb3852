"""A sample campaign in the middle of phase 2, played through the real services."""

from random import Random

from dominatus.engine import alliances
from dominatus.models import Game
from dominatus.services import draws, endings, phases, plans, players, results, rounds, sheets
from warledger.access import Actor
from warledger.campaigns.services import campaigns
from warledger.core.taps import Tap
from warledger.models import Campaign
from warledger.people.services import seats

SEED = 3
FACTIONS = (
    "Space Marines", "Astra Militarum", "Adepta Sororitas", "Blood Angels", "Orks", "Orks", "Orks",
    "World Eaters", "Aeldari", "Necrons", "Drukhari", "Tyranids",
)  # fmt: skip
BRIEFING = (
    "Twelve players fight a weekend for Armageddon. This campaign is a sample: every player and "
    "result in it is made up. Look around, and delete it from its settings when you are done."
)


def play() -> Campaign:
    warmaster = campaigns.start_sample(
        name="Armageddon Weekend (sample)", system="dominatus", briefing=BRIEFING
    )
    actor, campaign, random = Actor(seat=warmaster), warmaster.campaign, Random(SEED)
    names = [f"Sample player {number}" for number in range(1, len(FACTIONS) + 1)]
    added = seats.add_many(actor=actor, campaign=campaign, names=names)
    factions = {seat.pk: faction for seat, faction in zip(added, FACTIONS, strict=True)}
    changes = {
        pk: {"alliance": alliance, "faction": factions[pk]}
        for pk, alliance in alliances.propose(factions, 3).items()
    }
    players.enlist(actor=actor, campaign=campaign, changes=changes)

    def fight(game: Game) -> None:
        scores = sorted(random.sample(range(35, 96), 2), reverse=True)
        order = zip(random.sample(game.seat_ids, 2), ("win", "loss"), scores, strict=True)
        sides = [
            {
                "seat": seat,
                "result": result,
                "victory_points": vp,
                "agenda_achieved": int(random.random() < vp / 120),
            }
            for seat, result, vp in order
        ]
        results.report(actor=actor, game=game, sides=sides)

    def keep_cards() -> None:
        while draw := campaign.draws.filter(status="open", void=False).first():
            draws.keep(actor=actor, draw=draw, card=draw.offered[0])

    phase = phases.begin(actor=actor, campaign=campaign, location="volcanus-archipelago").row
    for _ in range(2):
        for game in rounds.pair(actor=actor, phase=phase).row.games:
            fight(game)
    phase.refresh_from_db()
    endings.end(actor=actor, phase=phase, control=phase.leaders[0])
    phases.reveal(actor=actor, phase=phase)
    keep_cards()

    phase = phases.begin(actor=actor, campaign=campaign, location="cerbera-base").row
    *over, under_way, _ = rounds.pair(actor=actor, phase=phase).row.games
    for game in over:
        fight(game)
    _begin_scoring(actor, under_way)
    return campaign


def _begin_scoring(actor: Actor, game: Game) -> None:
    changes = [{"disposition": "take-and-hold"}, {"disposition": "purge-the-foe"}]
    plans.set_mission(
        actor=actor, game=game, plans=dict(zip(game.seat_ids, changes, strict=True)), battlefield={}
    )
    cells = [
        cell
        for column in sheets.of_game(game).columns
        for cell in (column.general(0)["ready"], column.general(1)["draw"], *column.primary(2)[:2])
    ]
    sheets.tap(
        actor=actor, game_id=game.pk, sent=[Tap(cell.name, cell.name, "set", 1) for cell in cells]
    )
