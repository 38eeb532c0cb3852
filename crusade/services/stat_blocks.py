"""A card's stats, weapon profiles and abilities: storing its own copy, and reading it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from crusade.engine import facts, played_stats
from crusade.engine.facts import effects
from crusade.engine.played_stats import PlayedStats
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade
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


def played(cards: Sequence[CrusadeCard], rules: Rules) -> dict[UUID, PlayedStats]:
    """What each card shows, by its id, in one query."""
    blocks = shown(cards)
    return {
        card.pk: played_stats.play(blocks[card.pk], _unit(card, rules), rules) for card in cards
    }


def _unit(card: CrusadeCard, rules: Rules) -> played_stats.Unit:
    return played_stats.Unit(
        models=card.model_count,
        weapons=card.weapons,
        weapon_counts=card.weapon_counts,
        wargear=card.wargear,
        held=played_stats.held_from(rules, card.honours, card.scars),
    )


def shown(cards: Sequence[CrusadeCard]) -> dict[UUID, StatBlock]:
    """Each card's stat block before its honours and scars, by its id."""
    rows = StoredStatBlock.objects.filter(card__in=[card.pk for card in cards])
    stored = {
        (card, datasheet): content
        for card, datasheet, content in rows.values_list("card", "datasheet", "content")
    }
    return {card.pk: _shown(card, stored.get((card.pk, card.datasheet))) for card in cards}


def _shown(card: CrusadeCard, stored: object) -> StatBlock:
    if stored is None:  # A dry run has stored nothing.
        block = datasheets.stat_block(card.datasheet, card.force.faction, card.faction_keywords)
    else:
        block = StatBlock.model_validate(stored)
    if card.edited_stats is None:
        return block
    edited = StatBlock.model_validate(card.edited_stats)
    # Edits belong to one datasheet, but a hand-made unit keeps them under any name.
    return edited if edited.datasheet == card.datasheet or block.is_empty else block


def store_for_new_units(writer: Writer, state: Crusade) -> None:
    """Copy from the library for each unit that a write adds, proposes or gives a new datasheet."""
    units = list(_units_in((version.fact for version in writer.staged.values()), state))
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


def _units_in(staged: Iterable[object], state: Crusade) -> Iterator[_Unit]:
    for fact in staged:
        match fact:
            case facts.UnitAdded():
                yield _Unit(fact.force, fact.id, fact.profile)
            case facts.UnitCorrected() if force := state.forces.get(fact.force):
                # The card's own profile, since the correction may be one that is being undone.
                if card := force.cards.get(fact.card):
                    yield _Unit(force.id, card.id, card.profile)
            case facts.StepTaken():
                yield from _units_made_by(fact)
            case facts.Proposal():
                yield from _units_in(fact.facts, state)


def _units_made_by(step: facts.StepTaken) -> Iterator[_Unit]:
    for effect in step.effects:
        if isinstance(effect, effects.AddUnit):
            yield _Unit(step.force, effect.id, effect.profile)
        elif isinstance(effect, effects.ReplaceUnit):
            yield _Unit(step.force, effect.card, effect.profile)


def store_listed(
    force: OrderOfBattle, listed: Mapping[UUID, tuple[facts.Profile, StatBlock]]
) -> None:
    """Store an army list's own stat blocks, by card. The library fills in what they lack."""
    rows = [
        StoredStatBlock.of(force.pk, card, filled(block, profile, force.faction))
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


def filled(listed: StatBlock, profile: facts.Profile, faction: str) -> StatBlock:
    """A list has only the weapons that the unit holds, and it may take the others later."""
    library = _from_library(profile, faction)
    has = {stem(weapon.weapon) for weapon in listed.weapon_profiles}
    edition = "" if library.edition == listed.edition else library.edition
    others = [
        weapon.model_copy(update={"edition": edition})
        for weapon in library.weapon_profiles
        if stem(weapon.weapon) not in has
    ]
    whole = {
        "datasheet": library.datasheet,
        "stats": listed.stats or library.stats,
        "weapon_profiles": (*listed.weapon_profiles, *others)[:MOST_WEAPONS],
        "standard_weapons": library.standard_weapons,
    }
    return listed.model_copy(update=whole)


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
