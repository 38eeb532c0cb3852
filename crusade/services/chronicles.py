"""A campaign's chronicle: its rolls of honour, and its battles a page at a time."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from crusade.models import Battle, Battles, Chapter, CrusadeCard
from crusade.services import turning_points
from crusade.services.battles import territories
from crusade.services.turning_points import TurningPoint
from warledger.models import Campaign

ROLL_LENGTH = 5
A_PAGE = 100


class Episode(NamedTuple):
    battle: Battle
    turning_points: list[TurningPoint]
    stake: territories.Stake | None


@dataclass(frozen=True)
class Chronicle:
    """One page of it. `fallen` and `episodes` are paged together, and the counts are of all."""

    page: Page[int]
    deadliest: list[CrusadeCard]
    most_scarred: list[CrusadeCard]
    fallen: list[CrusadeCard]
    fallen_count: int
    episodes: list[Episode]
    battle_count: int


class ChapterEpisodes(NamedTuple):
    # None for the battles before the first chapter.
    chapter: Chapter | None
    episodes: list[Episode]


def read(campaign: Campaign, page_number: int | str | None) -> Chronicle:
    veterans = (
        CrusadeCard.objects.filter(force__campaign=campaign, void=False, battles_fought__gt=0)
        .select_related("force")
        .defer("force__history", "force__flags", "force__scores")
        .order_by("force__created", "position")
    )
    deadliest = veterans.filter(kills__gt=0).order_by("-kills", "position")
    fallen = veterans.exclude(fate="")
    battles = _fought(campaign)

    fallen_count = fallen.count()
    battle_count = battles.count()
    page = Paginator(range(max(fallen_count, battle_count)), A_PAGE).get_page(page_number)
    on_page = slice((page.number - 1) * A_PAGE, page.number * A_PAGE)
    return Chronicle(
        page=page,
        deadliest=list(deadliest[:ROLL_LENGTH]),
        most_scarred=_most_scarred(veterans),
        fallen=list(fallen[on_page]),
        fallen_count=fallen_count,
        episodes=_episodes(campaign, list(battles.listed("history")[on_page])),
        battle_count=battle_count,
    )


def by_chapter(campaign: Campaign, chronicle: Chronicle) -> list[ChapterEpisodes]:
    """A page's battles under their chapters. A chapter with no battle is on one page only."""
    chapters = [None, *campaign.chapters.filter(void=False)]
    battles = [episode.battle for episode in chronicle.episodes]
    on_earlier_pages = (chronicle.page.number - 1) * A_PAGE

    first = 0
    if on_earlier_pages:
        if not battles:
            return []
        previous_battle = _fought(campaign)[on_earlier_pages - 1]
        first = min(previous_battle.chapter + 1, battles[0].chapter)
    has_last_battle = on_earlier_pages + A_PAGE >= chronicle.battle_count
    last = len(chapters) - 1 if has_last_battle else battles[-1].chapter

    shown = {number: ChapterEpisodes(chapters[number], []) for number in range(first, last + 1)}
    for episode in chronicle.episodes:
        shown[episode.battle.chapter].episodes.append(episode)
    return list(shown.values())


def page_of_chapter(campaign: Campaign, number: int) -> int:
    return _fought(campaign).filter(chapter__lt=number).count() // A_PAGE + 1


def page_of_battle(campaign: Campaign, battle_id: UUID) -> int:
    """The first page, for a battle that is not in the chronicle."""
    fought = list(_fought(campaign).values_list("pk", flat=True))
    return fought.index(battle_id) // A_PAGE + 1 if battle_id in fought else 1


def _episodes(campaign: Campaign, battles: list[Battle]) -> list[Episode]:
    by_battle = turning_points.by_battle(campaign, battles)
    stakes = territories.stakes(campaign, battles)
    return [Episode(battle, by_battle[battle.pk], stakes.get(battle.pk)) for battle in battles]


def _fought(campaign: Campaign) -> Battles:
    return campaign.battles.filter(recorded=True, void=False).order_by(
        "chapter", "played_on", "created"
    )


def _most_scarred(cards: QuerySet[CrusadeCard]) -> list[CrusadeCard]:
    """Scars are a JSON list, so they are counted here, before any whole row is read."""
    scars = dict(cards.exclude(scars=[]).values_list("pk", "scars"))
    ranked = sorted(scars, key=lambda pk: len(scars[pk]), reverse=True)
    leaders = cards.filter(pk__in=ranked[:ROLL_LENGTH])
    return sorted(leaders, key=lambda card: len(card.scars), reverse=True)
