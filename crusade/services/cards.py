from collections.abc import Iterable, Mapping
from typing import Any
from uuid import uuid4

from crusade.engine import facts
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import prices
from crusade.services.forces import describe
from crusade.services.ledger import Writer, card_in, force_in, writing, writing_for
from warledger import datasheets
from warledger.access import Actor
from warledger.campaigns.services import descriptions
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


def profile_for(faction: str, datasheet: str, **given: Any) -> facts.Profile:
    """A unit's profile: what is given, and for the rest what its datasheet says."""
    details: dict[str, Any] = {"datasheet": datasheet}
    if sheet := datasheets.find(datasheet, faction) or datasheets.find(datasheet):
        models = given.get("models", sheet.min_models)
        details |= {
            "models": models,
            "points": sheet.points_for(models),
            "max_models": sheet.max_models,
            "keywords": sheet.keywords,
            "faction_keywords": sheet.faction_keywords,
            "weapons": sheet.weapons,
        }
    details |= given
    if details.get("points") is None:
        message = f"Give the points for {datasheet}: no datasheet prices it at that size."
        raise Refused.outright("points-needed", message)
    return tidy_profile(details)


def tidy_profile(details: dict[str, Any]) -> facts.Profile:
    tidied = {key: _keywords(details.get(key, ())) for key in ("keywords", "faction_keywords")}
    return facts.Profile.model_validate(details | tidied)


def _keywords(typed: Iterable[str]) -> tuple[str, ...]:
    """The rules match keywords exactly, so "Epic-hero" has to become "EPIC HERO"."""
    spaced = (" ".join(keyword.upper().split()) for keyword in typed)
    return tuple(dict.fromkeys(_SPELLINGS.get(keyword, keyword) for keyword in spaced))


_SPELLINGS = {
    spelling: keyword
    for keyword in facts.RULE_KEYWORDS
    for base in (keyword, keyword.replace(" ", "-"), keyword.replace(" ", "_"))
    for spelling in (base, f"{base}S", f"{base}ES")
}


def add(
    *,
    actor: Actor,
    force: OrderOfBattle,
    name: str,
    profile: facts.Profile,
    options: WriteOptions = COMMIT,
) -> WriteResult[CrusadeCard]:
    with writing_for(actor, force, options) as (writer, _):
        fact = facts.UnitAdded(id=uuid4(), force=force.pk, name=name, profile=profile)
        writer.write(fact, f"{name} joined {force} ({profile.points} points)")
        return writer.commit().map(lambda books: books.cards[fact.id])


def edit(
    *,
    actor: Actor,
    card: CrusadeCard,
    version: int | None = None,
    name: str | None = None,
    lore: str | None = None,
    options: WriteOptions = COMMIT,
    **details: Any,
) -> WriteResult[CrusadeCard]:
    """Names and lore are always free to change. The `details` of its profile are a correction."""
    with writing_for(actor, card.force, options) as (writer, force):
        unit = card_in(force, card.pk)
        words = {
            key: text for key, text in {"name": name, "lore": lore}.items() if text is not None
        }
        descriptions.edit(card, version, words, save=not options.dry_run)
        if card.name != unit.name:
            renamed = facts.UnitRenamed(id=uuid4(), force=force.id, card=card.pk, name=card.name)
            writer.write(renamed, f"{unit.name} became {card.name}")
        if (profile := tidy_profile(unit.profile.model_dump() | details)) != unit.profile:
            fix = facts.UnitCorrected(id=uuid4(), force=force.id, card=card.pk, profile=profile)
            writer.write(fix, f"{card.name} had its details corrected")
        outcome = writer.commit().map(lambda books: books.cards[card.pk])
        outcome.row.lore = card.lore
        return outcome


def remove(
    *, actor: Actor, card: CrusadeCard, options: WriteOptions = COMMIT
) -> WriteResult[CrusadeCard]:
    with writing_for(actor, card.force, options) as (writer, force):
        fact = facts.UnitRemoved(id=uuid4(), force=force.id, card=card.pk)
        writer.write(fact, f"{card} left {card.force}")
        return writer.commit().map(lambda books: books.cards[card.pk])


def adjust(
    *,
    actor: Actor,
    card: CrusadeCard,
    reason: str,
    xp: int = 0,
    kills: int = 0,
    pending_honours: int = 0,
    counters: dict[str, int] | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[CrusadeCard]:
    with writing_for(actor, card.force, options) as (writer, force):
        writer.role.require_officer()
        adjustment = facts.Adjustment(
            id=writer.new_id(facts.Adjustment),
            force=force.id,
            card=card.pk,
            counters={slug: change for slug, change in (counters or {}).items() if change},
            reason=reason,
            xp=xp,
            kills=kills,
            pending_honours=pending_honours,
        )
        amounts = describe(
            {"XP": xp, "kills": kills, "honours to choose": pending_honours} | adjustment.counters
        )
        writer.write(adjustment, f"{card}: {amounts} ({reason})")
        return writer.commit().map(lambda books: books.cards[card.pk])


def listed_price(card: CrusadeCard) -> int | None:
    sheet = datasheets.find(card.datasheet, card.force.faction)
    return sheet.points_for(card.model_count) if sheet else None


def stage_price(writer: Writer, card: CrusadeCard, points: int, summary: str = "") -> None:
    """A price that needs the officer is proposed, and the unit keeps its own meanwhile."""
    writer.role.require_acts_for(card.force.seat_id)
    if not writer.role.is_officer:
        unit = card_in(force_in(writer.state_after(), card.force_id), card.pk)
        if prices.needs_officer(card.force.faction, unit, points):
            prices.ask_for(writer, card.force_id, unit, points)
            return
    writer.write(
        facts.UnitRepriced(id=uuid4(), force=card.force_id, card=card.pk, points=points), summary
    )


def reprice(
    *,
    actor: Actor,
    campaign: Campaign,
    prices: Mapping[CrusadeCard, int],
    options: WriteOptions = COMMIT,
) -> WriteResult[list[CrusadeCard]]:
    """Give cards new totals after a points update. It is free, and past battles keep their own."""
    changed = {card: points for card, points in prices.items() if points != card.points}
    if not changed:
        raise Refused.outright("no-new-prices", "No price is different.")
    with writing(actor, campaign.pk, list({card.force_id for card in changed}), options) as writer:
        summary = f"Units repriced: {len(changed)}"
        for card, points in changed.items():
            stage_price(writer, card, points, summary)
            summary = ""
        return writer.commit().map(lambda books: [books.cards[card.pk] for card in changed])
