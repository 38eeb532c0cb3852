"""A campaign's story so far: its rolls of honour, and its battles a page at a time."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from crusade.models import Battle, Chapter, CrusadeCard
from warledger.models import Campaign

ROLL_LENGTH = 5
A_PAGE = 100


@dataclass(frozen=True)
class Chronicle:
    """The fallen and the battles turn their pages together."""

    page: Page[int]
    deadliest: list[CrusadeCard]
    most_scarred: list[CrusadeCard]
    fallen: list[CrusadeCard]
    fallen_count: int
    battles: list[Battle]
    battle_count: int


def read(campaign: Campaign, page_number: int | str | None) -> Chronicle:
    cards = CrusadeCard.objects.filter(force__campaign=campaign, void=False, battles_fought__gt=0)
    cards = cards.select_related("force").defer("force__history", "force__flags", "force__scores")
    cards = cards.order_by("force__created", "position")
    fallen = cards.exclude(fate="")
    battles = campaign.battles.filter(recorded=True, void=False)
    battles = battles.order_by("chapter", "played_on", "created")

    fallen_count = fallen.count()
    battle_count = battles.count()
    page = Paginator(range(max(fallen_count, battle_count)), A_PAGE).get_page(page_number)
    shown = slice((page.number - 1) * A_PAGE, page.number * A_PAGE)

    scars = dict(cards.exclude(scars=[]).values_list("pk", "scars"))
    scarred = sorted(scars, key=lambda pk: -len(scars[pk]))[:ROLL_LENGTH]
    return Chronicle(
        page=page,
        deadliest=list(cards.filter(kills__gt=0).order_by("-kills", "position")[:ROLL_LENGTH]),
        most_scarred=sorted(cards.filter(pk__in=scarred), key=lambda card: -len(card.scars)),
        fallen=list(fallen[shown]),
        fallen_count=fallen_count,
        battles=list(battles.listed()[shown]),
        battle_count=battle_count,
    )


def by_chapter(campaign: Campaign, told: Chronicle) -> list[tuple[Chapter | None, list[Battle]]]:
    """The page's battles under their chapters. One with no battle is shown where it falls."""
    chapters = [None, *campaign.chapters.filter(void=False)]
    earlier = campaign.battles.filter(recorded=True, void=False).order_by("chapter")
    before = (told.page.number - 1) * A_PAGE
    if before and not told.battles:
        return []
    first = min(earlier[before - 1].chapter + 1, told.battles[0].chapter) if before else 0
    is_last = before + A_PAGE >= told.battle_count
    last = len(chapters) - 1 if is_last else told.battles[-1].chapter
    return [
        (chapters[number], [battle for battle in told.battles if battle.chapter == number])
        for number in range(first, last + 1)
    ]


def page_of_chapter(campaign: Campaign, number: int) -> int:
    earlier = campaign.battles.filter(recorded=True, void=False, chapter__lt=number)
    return earlier.count() // A_PAGE + 1
