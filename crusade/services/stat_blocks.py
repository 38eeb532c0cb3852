"""A card's stats, weapon profiles and abilities: storing its own copy, reading and editing it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from uuid import UUID

from crusade.engine import facts
from crusade.models import CrusadeCard, OrderOfBattle, StoredStatBlock
from crusade.services.ledger import Writer
from warledger import datasheets
from warledger.core.bounds import batches
from warledger.core.stats import MOST_WEAPONS, StatBlock
from warledger.datasheets.names import stem
from warledger.models import Campaign

ROWS_AT_ONCE = 100


class _Unit(NamedTuple):
    force: UUID
    card: UUID
    profile: facts.Profile


def store_for_new_units(writer: Writer) -> None:
    """Copy from the library for each unit that a write adds, proposes or gives a new datasheet."""
    units = list(_units_in(version.fact for version in writer.staged.values() if not version.void))
    if not units:
        return
    force_ids = {unit.force for unit in units}
    copies = StoredStatBlock.objects.filter(force__in=force_ids)
    stored = set(copies.values_list("card", "datasheet"))
    factions = dict(writer.campaign.forces.filter(pk__in=force_ids).values_list("pk", "faction"))
    rows = [
        StoredStatBlock.of(
            unit.force, unit.card, _from_library(unit.profile, factions.get(unit.force, ""))
        )
        for unit in units
        if (unit.card, unit.profile.datasheet) not in stored
    ]
    StoredStatBlock.objects.bulk_create(rows, ROWS_AT_ONCE, ignore_conflicts=True)


def _units_in(staged: Iterable[object]) -> Iterator[_Unit]:
    for fact in staged:
        match fact:
            case facts.UnitAdded():
                yield _Unit(fact.force, fact.id, fact.profile)
            case facts.UnitCorrected():
                yield _Unit(fact.force, fact.card, fact.profile)
            case facts.Proposal():
                yield from _units_in(fact.facts)


def store_listed(
    force: OrderOfBattle, listed: Mapping[UUID, tuple[facts.Profile, StatBlock]]
) -> None:
    """Store an army list's own stat blocks, by card. The library fills in what they lack."""
    rows = [
        StoredStatBlock.of(force.pk, card, _filled(block, _from_library(profile, force.faction)))
        for card, (profile, block) in listed.items()
        if not block.is_empty
    ]
    StoredStatBlock.objects.bulk_create(
        rows,
        ROWS_AT_ONCE,
        update_conflicts=True,
        unique_fields=["card", "datasheet"],
        update_fields=["content"],
    )


def _filled(listed: StatBlock, library: StatBlock) -> StatBlock:
    """A list has only the weapons that the unit holds, and it may take the others later."""
    has = {stem(profile.weapon) for profile in listed.weapon_profiles}
    edition = "" if library.edition == listed.edition else library.edition
    others = [
        profile.model_copy(update={"edition": edition})
        for profile in library.weapon_profiles
        if stem(profile.weapon) not in has
    ]
    filled = {
        "datasheet": library.datasheet,
        "stats": listed.stats or library.stats,
        "weapon_profiles": (*listed.weapon_profiles, *others)[:MOST_WEAPONS],
        "standard_weapons": library.standard_weapons,
    }
    return listed.model_copy(update=filled)


def store_missing(campaign: Campaign) -> None:
    """Copy from the library for the cards of an archive that has no stat blocks."""
    stored = StoredStatBlock.objects.filter(force__campaign=campaign).values("card")
    cards = CrusadeCard.objects.filter(force__campaign=campaign).exclude(pk__in=stored)
    units = cards.values_list("force", "pk", "datasheet", "force__faction", "faction_keywords")
    rows = (
        StoredStatBlock.of(force, card, datasheets.stat_block(datasheet, faction, keywords))
        for force, card, datasheet, faction, keywords in units
    )
    for batch in batches(rows, ROWS_AT_ONCE):
        StoredStatBlock.objects.bulk_create(batch)


def carry_over(old: OrderOfBattle, new: OrderOfBattle, card_ids: Mapping[UUID, UUID]) -> None:
    """`card_ids` are those of the next season's cards, by those of the last."""
    rows = [
        StoredStatBlock(
            force=new, card=card_ids[row.card], datasheet=row.datasheet, content=row.content
        )
        for row in old.stat_blocks.all()
        if row.card in card_ids
    ]
    StoredStatBlock.objects.bulk_create(rows, ROWS_AT_ONCE)


def _from_library(profile: facts.Profile, faction: str) -> StatBlock:
    return datasheets.stat_block(profile.datasheet, faction, profile.faction_keywords)
