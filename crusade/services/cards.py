"""The units of an Order of Battle: adding, editing, removing, adjusting and repricing them."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any
from uuid import uuid4

from crusade.engine import facts, wargear
from crusade.engine.state import Card, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import datasheet_changes, loadouts, prices
from crusade.services.forces import describe_adjustment, without_zeros
from crusade.services.ledger import Writer, card_in, force_in, writing, writing_for
from crusade.services.quotes import CardPrices, next_copy
from warledger import datasheets
from warledger.access import Actor
from warledger.campaigns.services import descriptions
from warledger.core.facts import Problem, Refused
from warledger.datasheets import pricing
from warledger.datasheets.loadouts import Taken
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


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
        return writer.commit().map(lambda rows: rows.cards[fact.id])


def edit(
    *,
    actor: Actor,
    card: CrusadeCard,
    version: int | None = None,
    profile_version: str | None = None,
    name: str | None = None,
    lore: str | None = None,
    swaps: Taken | None = None,
    options: WriteOptions = COMMIT,
    **details: Any,
) -> WriteResult[CrusadeCard]:
    """The name and lore are free to change. The `details` of its profile are a correction."""
    with writing_for(actor, card.force, options) as (writer, force):
        unit = card_in(force, card.pk)
        if profile_version not in (None, version_of(unit.profile)):
            message = f"{unit.name} has been changed since you opened this page."
            raise Refused.outright("edit-conflict", message)
        given = {"name": name, "lore": lore}
        words = {column: text for column, text in given.items() if text is not None}
        descriptions.edit(card, version, words, save=not options.dry_run)
        if card.name != unit.name:
            renamed = facts.UnitRenamed(id=uuid4(), force=force.id, card=card.pk, name=card.name)
            writer.write(renamed, f"{unit.name} became {card.name}")

        profile = _corrected(writer, card.force.faction, force, unit, swaps, details)
        if profile != unit.profile:
            # A unit that has fought needs an override for any correction.
            if not (unit.has_fought or options.override):
                _require_honoured_weapons(unit, profile)
            fact = facts.UnitCorrected(id=uuid4(), force=force.id, card=card.pk, profile=profile)
            writer.write(fact, f"{card.name} had its details corrected")

        result = writer.commit().map(lambda rows: rows.cards[card.pk])
        # Lore is outside the ledger, so the row of a dry run does not have it.
        result.row.lore = card.lore
        return result


def version_of(profile: facts.Profile) -> str:
    return hashlib.sha256(profile.model_dump_json().encode()).hexdigest()[:16]


def _corrected(
    writer: Writer,
    faction: str,
    force: Force,
    card: Card,
    swaps: Taken | None,
    details: dict[str, Any],
) -> facts.Profile:
    """Only swaps change the price unasked. A new size brings the known counts with it."""
    models = details.get("models", card.profile.models)
    datasheet = details.get("datasheet", card.profile.datasheet)
    if swaps is not None:
        card = datasheet_changes.repaired(writer, faction, card)
    if datasheet != card.profile.datasheet:
        card = datasheet_changes.moved(faction, card, datasheet, models)
        details = _with_counted_weapons(details)
    corrected = card.profile.model_dump()
    if swaps is not None:
        corrected |= loadouts.require_picker(faction, force, card).equip(models, swaps).details
    elif models != card.profile.models:
        corrected |= loadouts.resized(faction, force, card, models)
    return _priced_profile(corrected | details)


def _require_honoured_weapons(card: Card, profile: facts.Profile) -> None:
    """A correction takes no honour away, so the honour would keep its weapon on the card unpaid."""
    before = card.profile.weapons
    if profile.weapons == before:
        return
    problems = []
    for honour in card.honours:
        is_carried = honour.weapon and (not before or wargear.includes(before, honour.weapon))
        if is_carried and not wargear.includes(profile.weapons, honour.weapon):
            message = (
                f"The {honour.weapon} has the honour “{honour.name}”. Keep one, "
                "or give up both with Rearm and Resupply."
            )
            problems.append(Problem("weapon-has-honour", message))
    if problems:
        raise Refused(problems)


def remove(
    *, actor: Actor, card: CrusadeCard, options: WriteOptions = COMMIT
) -> WriteResult[CrusadeCard]:
    with writing_for(actor, card.force, options) as (writer, force):
        fact = facts.UnitRemoved(id=uuid4(), force=force.id, card=card.pk)
        writer.write(fact, f"{card} left {card.force}")
        return writer.commit().map(lambda rows: rows.cards[card.pk])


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
            counters=without_zeros(counters or {}),
            reason=reason,
            xp=xp,
            kills=kills,
            pending_honours=pending_honours,
        )
        amounts = {"XP": xp, "kills": kills, "honours to choose": pending_honours}
        changes = describe_adjustment(amounts | adjustment.counters)
        writer.write(adjustment, f"{card}: {changes} ({reason})")
        return writer.commit().map(lambda rows: rows.cards[card.pk])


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
        raise Refused.outright(
            "no-new-prices", "No price was changed. Type at least one new price."
        )
    force_ids = list({card.force_id for card in changed})
    with writing(actor, campaign.pk, force_ids, options) as writer:
        summary = f"Units repriced: {len(changed)}"
        for card, points in changed.items():
            stage_price(writer, card, points, summary)
            summary = ""  # One line in the log stands for them all.
        return writer.commit().map(lambda rows: [rows.cards[card.pk] for card in changed])


def stage_price(writer: Writer, card: CrusadeCard, points: int, summary: str = "") -> None:
    """A price that needs the officer is only proposed, and the unit keeps its own meanwhile."""
    writer.role.require_acts_for(card.force.seat_id)
    if not writer.role.is_officer:
        force = force_in(writer.state_after(), card.force_id)
        unit = card_in(force, card.pk)
        repriced = unit.profile.model_copy(update={"points": points})
        if CardPrices.of(card.force.faction, force, unit).needs_officer(repriced):
            prices.ask_for(writer, card.force_id, unit, points)
            return
    fact = facts.UnitRepriced(id=uuid4(), force=card.force_id, card=card.pk, points=points)
    writer.write(fact, summary)


def profile_for(
    faction: str,
    datasheet: str,
    serving: Iterable[str] = (),
    swaps: Taken | None = None,
    **given: Any,
) -> facts.Profile:
    """A new unit's profile: what is given, and for the rest what its datasheet says.

    `serving` has the datasheet of each unit that the force has, since a later copy can cost more.
    """
    listed = datasheets.find(datasheet, faction) or datasheets.find(datasheet)
    if listed:
        picker = loadouts.Picker(listed, faction, next_copy(listed.name, serving))
        return profile_from(picker, swaps, datasheet=datasheet, **given)
    if swaps:
        raise Refused.outright("no-datasheet", f"No datasheet is called {datasheet}.")
    return _priced_profile({"datasheet": datasheet} | _with_counted_weapons(given))


def profile_from(
    picker: loadouts.Picker, swaps: Taken | None = None, **given: Any
) -> facts.Profile:
    listed = picker.datasheet
    models = given.get("models", listed.min_models)
    details = picker.equip(models, swaps).details | {
        "datasheet": listed.name,
        "max_models": listed.max_models,
        "keywords": listed.keywords,
        "faction_keywords": listed.faction_keywords,
    }
    given = _with_counted_weapons(given)
    if "weapons" in given:
        details |= {"weapon_counts": {}, "wargear": ()}
    elif not listed.allows(models):
        details["weapon_counts"] = {}
    details |= given
    if "points" not in given:
        unpriced = tidy_profile(details | {"points": 0})
        carried = wargear.counted(unpriced)
        quote = pricing.price(listed, models, picker.faction, picker.copy, carried)
        details["points"] = quote.total if quote else None
    return _priced_profile(details)


def _with_counted_weapons(given: dict[str, Any]) -> dict[str, Any]:
    """Counts that come without a list of weapons are that list."""
    if given.get("weapon_counts"):
        return {"weapons": tuple(given["weapon_counts"])} | given
    return given


def _priced_profile(details: dict[str, Any]) -> facts.Profile:
    if details.get("points") is None:
        name = details["datasheet"]
        message = f"Give the points for {name}: no datasheet prices it at that size."
        raise Refused.outright("points-needed", message)
    return tidy_profile(details)


def tidy_profile(details: dict[str, Any]) -> facts.Profile:
    """A profile whose keywords are spelled as the rules spell them, with no stray counts."""
    tidied = {
        "keywords": _normalise_keywords(details.get("keywords", ())),
        "faction_keywords": _normalise_keywords(details.get("faction_keywords", ())),
        "weapon_counts": wargear.counts_of(
            details.get("weapons", ()), details.get("weapon_counts", {})
        ),
    }
    return facts.Profile.model_validate(details | tidied)


def _normalise_keywords(typed: Iterable[str]) -> tuple[str, ...]:
    capitals = (" ".join(keyword.upper().split()) for keyword in typed)
    respelled = (_rule_spellings().get(keyword, keyword) for keyword in capitals)
    return tuple(dict.fromkeys(respelled))


@cache
def _rule_spellings() -> dict[str, str]:
    """The rules match keywords exactly, so "EPIC-HEROES" has to become "EPIC HERO"."""
    spellings = {}
    for keyword in facts.RULE_KEYWORDS:
        for singular in (keyword, keyword.replace(" ", "-"), keyword.replace(" ", "_")):
            for spelling in (singular, f"{singular}S", f"{singular}ES"):
                spellings[spelling] = keyword
    return spellings
