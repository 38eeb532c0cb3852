"""When a battle was fought, and so where it belongs among the campaign's chapters and battles."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from uuid import UUID

from django.db.models import Min, Q
from django.utils import timezone

from crusade.engine import facts
from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.services.ledger import Writer, force_in, ledger_of
from warledger.core.facts import Refused
from warledger.models import Campaign

AN_EVENING = timedelta(hours=6)
# A battle that is still unreported after this has probably been forgotten.
FORGOTTEN_AFTER = timedelta(days=14)


def same_evening(campaign: Campaign, day: date) -> Q:
    """A filter for the battles of a day. An evening that runs past midnight has two dates."""
    evening_began = timezone.now() - AN_EVENING
    tonight = {_local_day(campaign, evening_began), campaign.today()}
    if day not in tonight:
        return Q(played_on=day)
    return Q(played_on=day) | Q(played_on__in=tonight, created__gte=evening_began)


def is_forgotten(battle: Battle) -> bool:
    long_ago = timezone.now() - FORGOTTEN_AFTER
    return battle.created < long_ago and battle.played_on < long_ago.date()


def day_of(campaign: Campaign, fact_id: UUID) -> date | None:
    """The day on which a battle was fought, or on which any other fact was entered."""
    if battle := _battle_with_fact(campaign, fact_id):
        return battle.played_on
    entry = campaign.entries.filter(fact=fact_id).first()
    return _local_day(campaign, entry.at) if entry else None


def backdate_creation(battle: Battle, before: UUID) -> None:
    """List an inserted battle ahead of another. The battles of one day are sorted by `created`."""
    following = _battle_with_fact(battle.campaign, before)
    if following is None or following == battle:
        return
    earlier = battle.campaign.battles.filter(created__lt=following.created)
    previous = earlier.order_by("created").last()
    gap = following.created - previous.created if previous else AN_EVENING
    battle.created = following.created - gap / 2
    battle.save(update_fields=["created"])


def force_before_battle(
    force: OrderOfBattle, side: BattleSide | None, before: UUID | None
) -> Force:
    """The force as it went into a battle: one inserted `before` a fact, or the one of its `side`.

    Failing both, or if it had not been founded by then, it is the force as it is now.
    """
    ledger = ledger_of(force)
    if before:
        # The fact may not exist. The write refuses that, and says so.
        with suppress(Refused):
            earlier = ledger.state_before_place(ledger.place_before(before))
            return earlier.forces.get(force.pk) or force_in(ledger.state, force.pk)
    if side and side.reported:
        return force_in(ledger.state_before_fact(side.pk), force.pk)
    return force_in(ledger.state, force.pk)


def place_in_chapter(writer: Writer, day: date, chapter: int | None = None) -> float:
    """The place for a battle's header: in the numbered chapter, or else in that of its day.

    The header alone decides the chapter. The halves count from when they are reported, since
    their units may have joined after the battle's day.
    """
    chapters = writer.facts_of(facts.ChapterBegun)
    if chapter is None:
        chapter = _chapters_begun_by(day, writer.campaign, chapters)
    if chapter > len(chapters):
        raise Refused.outright("unknown-chapter", "That chapter has not begun.", "in_chapter")
    if chapter == len(chapters):
        return writer.end
    # Chapters count from 1, so this index is that of the next one.
    next_chapter = writer.versions[chapters[chapter].id]
    # Actions take whole places, so this is between the next chapter and the action before it.
    return next_chapter.place - 0.5


def _chapters_begun_by(day: date, campaign: Campaign, chapters: list[facts.ChapterBegun]) -> int:
    if day >= campaign.today():
        return len(chapters)
    entries = campaign.entries.filter(fact__in=[chapter.id for chapter in chapters])
    first_entered = entries.order_by().values_list("fact").annotate(Min("at"))
    return sum(_local_day(campaign, moment) <= day for _, moment in first_entered)


def _battle_with_fact(campaign: Campaign, fact_id: UUID) -> Battle | None:
    """A header has the id of its battle, and a half that of its side."""
    return campaign.battles.filter(Q(pk=fact_id) | Q(sides=fact_id)).first()


def _local_day(campaign: Campaign, moment: datetime) -> date:
    return timezone.localdate(moment, campaign.zone)
