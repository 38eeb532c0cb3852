from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from crusade.models import Battle, Chapter, CrusadeCard, OrderOfBattle
from warledger.campaigns.models import Campaign
from warledger.standings import places

Table = list[tuple[int, OrderOfBattle]]
ROLL_LENGTH = 5
SHOWN = (
    "campaign",
    "name",
    "seat__name",
    "seat__removed",
    "battle_tally",
    "faction",
    "team",
    "score",
    "wins",
    "draws",
    "losses",
    "supply_used",
    "supply_limit",
    "requisition_points",
)


def table(campaign: Campaign, *more: str) -> Table:
    forces = campaign.forces.filter(void=False).select_related("seat").only(*SHOWN, *more)
    ranked = places({force: force.standing for force in forces.order_by("name")})
    return [(place, force) for force, place in ranked.items()]


def teams(forces: Table) -> list[tuple[int, str, int]]:
    """Each team's place, name and the campaign points of its forces."""
    scores: Counter[str] = Counter()
    for _, force in forces:
        if force.team:
            scores[force.team] += force.score
    return [(place, team, scores[team]) for team, place in places(scores).items()]


def over_time(forces: Table) -> tuple[list[date], dict[OrderOfBattle, list[int]]]:
    """The days of play, and each force's campaign points from battles at the end of each."""
    days = sorted({day for _, force in forces for day, _ in force.scores})
    running = {}
    for _, force in forces:
        gained: Counter[str] = Counter()
        for day, points in force.scores:
            gained[day] += points
        running[force] = list(accumulate(gained[day] for day in days))
    return [date.fromisoformat(day) for day in days], running


@dataclass(frozen=True)
class Chronicle:
    deadliest: list[CrusadeCard]
    most_scarred: list[CrusadeCard]
    fallen: list[CrusadeCard]
    chapters: list[tuple[Chapter | None, list[Battle]]]


def chronicle(campaign: Campaign) -> Chronicle:
    fought = CrusadeCard.objects.filter(force__campaign=campaign, void=False, battles_fought__gt=0)
    cards = list(fought.select_related("force").defer("force__history", "force__flags"))
    battles = list(
        campaign.battles.filter(recorded=True, void=False).order_by("played_on", "created").listed()
    )
    chapters = [None, *campaign.chapters.filter(void=False)]
    return Chronicle(
        deadliest=sorted((c for c in cards if c.kills), key=lambda card: -card.kills)[:ROLL_LENGTH],
        most_scarred=sorted((c for c in cards if c.scars), key=lambda card: -len(card.scars))[
            :ROLL_LENGTH
        ],
        fallen=[card for card in cards if card.fate],
        chapters=[
            (chapter, [b for b in battles if b.chapter == number])
            for number, chapter in enumerate(chapters)
        ],
    )
