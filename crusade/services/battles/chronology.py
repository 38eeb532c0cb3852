"""When a battle was fought, and so where it belongs among the campaign's chapters and battles."""

from datetime import date, datetime, timedelta
from uuid import UUID

from django.db.models import Min, Q
from django.utils import timezone

from crusade.engine import facts
from crusade.models import Battle
from crusade.services.ledger import Writer
from warledger.core.facts import Refused
from warledger.models import Campaign

AN_EVENING = timedelta(hours=6)
# A battle that is still unreported after this has probably been forgotten.
FORGOTTEN_AFTER = timedelta(days=14)


def same_evening(campaign: Campaign, day: date) -> Q:
    """The battles of a day. Just after midnight, also those set up on its other side."""
    began = timezone.now() - AN_EVENING
    tonight = {_day(campaign, began), campaign.today()}
    if day not in tonight:
        return Q(played_on=day)
    return Q(played_on=day) | Q(played_on__in=tonight, created__gte=began)


def is_forgotten(battle: Battle) -> bool:
    long_ago = timezone.now() - FORGOTTEN_AFTER
    return battle.created < long_ago and battle.played_on < long_ago.date()


def day_of(campaign: Campaign, fact_id: UUID) -> date | None:
    """The day on which a battle was fought, or on which any other fact was entered."""
    if battle := _battle_with(campaign, fact_id):
        return battle.played_on
    entry = campaign.entries.filter(fact=fact_id).first()
    return _day(campaign, entry.at) if entry else None


def list_before(battle: Battle, fact_id: UUID) -> None:
    """The battles of one day are listed by when they were set up, so an inserted one is too."""
    following = _battle_with(battle.campaign, fact_id)
    if following is None or following == battle:
        return
    earlier = battle.campaign.battles.filter(created__lt=following.created)
    previous = earlier.order_by("created").last()
    gap = following.created - previous.created if previous else AN_EVENING
    battle.created = following.created - gap / 2
    battle.save(update_fields=["created"])


def place_in_chapter(writer: Writer, day: date, chapter: int | None = None) -> float:
    """The place for a battle's header: in the numbered chapter, or else in that of its day.

    The header alone decides the chapter. The halves count from when they are reported, since
    their units may have joined after the battle's day.
    """
    chapters = writer.facts_of(facts.ChapterBegun)
    if chapter is None:
        chapter = _chapters_begun(writer.campaign, chapters, day)
    if chapter > len(chapters):
        raise Refused.outright("unknown-chapter", "That chapter has not begun.", "in_chapter")
    if chapter == len(chapters):
        return writer.end
    # Actions take whole places, so this is between the next chapter and the action before it.
    return writer.versions[chapters[chapter].id].place - 0.5


def _chapters_begun(campaign: Campaign, chapters: list[facts.ChapterBegun], day: date) -> int:
    if day >= campaign.today():
        return len(chapters)
    entries = campaign.entries.filter(fact__in=[chapter.id for chapter in chapters])
    begun = entries.order_by().values_list("fact").annotate(Min("at"))
    return sum(_day(campaign, at) <= day for _, at in begun)


def _battle_with(campaign: Campaign, fact_id: UUID) -> Battle | None:
    return campaign.battles.filter(Q(pk=fact_id) | Q(sides=fact_id)).first()


def _day(campaign: Campaign, moment: datetime) -> date:
    return timezone.localdate(moment, campaign.zone)
