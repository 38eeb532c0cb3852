"""A player's edits to a card's stats, weapon profiles and abilities. They never change points."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar
from uuid import uuid4

from crusade.engine import facts
from crusade.engine.stat_changes import MODEL_CHARACTERISTICS, WEAPON_CHARACTERISTICS
from crusade.engine.stat_spellings import as_printed
from crusade.models import CrusadeCard
from crusade.services import stat_blocks
from crusade.services.ledger import card_in, writing_for
from warledger.access import Actor
from warledger.core.facts import Problem, Refused, Severity, parsed
from warledger.core.stats import HEADINGS, ModelStats, StatBlock, WeaponProfile
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

Row = TypeVar("Row", ModelStats, WeaponProfile)

MOST_IN_THE_LOG = 4
# The characteristics in each of a stat block's lists of rows.
CHARACTERISTICS = {
    "stats": (*MODEL_CHARACTERISTICS, "invulnerable"),
    "weapon_profiles": WEAPON_CHARACTERISTICS,
}


def version_of(block: StatBlock) -> str:
    return hashlib.sha256(block.model_dump_json().encode()).hexdigest()[:16]


def edit(
    *,
    actor: Actor,
    card: CrusadeCard,
    parts: Mapping[str, Any],
    version: str | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[CrusadeCard]:
    """Replace any of the stat block's `edition`, `stats`, `weapon_profiles` and `abilities`."""
    with writing_for(actor, card.force, options) as (writer, force):
        card_in(force, card.pk)
        card.refresh_from_db(fields=["name", "datasheet", "edited_stats"])
        before = stat_blocks.shown([card])[card.pk]
        if version not in (None, version_of(before)):
            message = "These stats have been changed since you opened them."
            raise Refused.outright("edit-conflict", message)

        typed = parsed(StatBlock, before.as_json() | dict(parts))
        after = _with_weapons_editions(_respelled(typed, before), before)
        if after != before:
            block = after.model_copy(update={"source": "player", "datasheet": card.datasheet})
            fact = facts.StatsEdited(id=uuid4(), force=force.id, card=card.pk, stat_block=block)
            writer.write(fact, f"{card} had its stats edited: {_summary(before, after)}")
        return writer.commit().map(lambda rows: rows.cards[card.pk])


def reset(
    *, actor: Actor, card: CrusadeCard, options: WriteOptions = COMMIT
) -> WriteResult[CrusadeCard]:
    """Go back to the copy that the card took from the library or from its army list."""
    with writing_for(actor, card.force, options) as (writer, force):
        if card_in(force, card.pk).edited_stats:
            fact = facts.StatsEdited(id=uuid4(), force=force.id, card=card.pk, stat_block=None)
            writer.write(fact, f"{card} went back to its datasheet’s stats")
        return writer.commit().map(lambda rows: rows.cards[card.pk])


def _respelled(typed: StatBlock, before: StatBlock) -> StatBlock:
    """With each characteristic as a datasheet prints it. Refuses any that none could print."""
    problems: list[Problem] = []
    lists: dict[str, Any] = {}
    for part, characteristics in CHARACTERISTICS.items():
        rows = []
        for index, row in enumerate(getattr(typed, part)):
            values = {}
            for characteristic in characteristics:
                text = getattr(row, characteristic)
                # An army list's own spelling may stay, however odd.
                if any(text == getattr(old, characteristic) for old in getattr(before, part)):
                    continue
                try:
                    values[characteristic] = as_printed(characteristic, text)
                except ValueError as error:
                    heading = HEADINGS[characteristic]
                    message = f"{row.title} cannot have {heading} “{text}”: {error}."
                    field = f"{part}.{index}.{characteristic}"
                    problems.append(Problem("invalid", message, Severity.IMPOSSIBLE, field=field))
            rows.append(row.model_copy(update=values))
        lists[part] = tuple(rows)
    if problems:
        raise Refused(problems)
    return typed.model_copy(update=lists)


def _with_weapons_editions(after: StatBlock, before: StatBlock) -> StatBlock:
    """A profile from another edition says so until it is edited."""

    def marked(profile: WeaponProfile, edition: str) -> WeaponProfile:
        return profile.model_copy(update={"edition": "" if edition == after.edition else edition})

    editions = {marked(profile, ""): profile.edition for profile in before.weapon_profiles}
    profiles = (marked(profile, "") for profile in after.weapon_profiles)
    with_editions = tuple(marked(profile, editions.get(profile, "")) for profile in profiles)
    return after.model_copy(update={"weapon_profiles": with_editions})


def _summary(before: StatBlock, after: StatBlock) -> str:
    differences = [
        *_row_differences(before.stats, after.stats),
        *_row_differences(before.weapon_profiles, after.weapon_profiles),
        *(f"{name} added" for name in after.abilities if name not in before.abilities),
        *(f"{name} removed" for name in before.abilities if name not in after.abilities),
    ]
    if after.edition != before.edition:
        differences.append(f"{after.edition or 'no stated'} edition")
    shown = "; ".join(differences[:MOST_IN_THE_LOG]) or "rearranged"
    more = len(differences) - MOST_IN_THE_LOG
    return f"{shown}; and {more} more" if more > 0 else shown


def _row_differences(before: Sequence[Row], after: Sequence[Row]) -> Iterator[str]:
    replaced = {row.title: row for row in before if row not in after}
    for row in after:
        if row in before:
            continue
        old = replaced.pop(row.title, None)
        if old is None:
            yield f"{row.title} added"
            continue
        for name, value in row:
            if name in HEADINGS and value != getattr(old, name):
                change = f"{getattr(old, name) or 'none'} → {value or 'none'}"
                yield f"{row.title} {HEADINGS[name]} {change}"
            elif name == "keywords" and value != getattr(old, name):
                yield f"{row.title} keywords"
    for title in replaced:
        yield f"{title} removed"
