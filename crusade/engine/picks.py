"""The honours that a unit can pick: who may have each, its dice, and what it comes to."""

from collections.abc import Iterator
from typing import assert_never
from uuid import UUID

from crusade.engine import dice, eligibility, facts, perks
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Honour
from crusade.engine.tables import Award, Relic, RelicTier, TraitTable
from warledger.core.facts import Problem, Severity


def tables_for(force: Force, card: Card) -> list[TraitTable]:
    return [table for table in card.rules.trait_tables if not _table_lacks(force, card, table)]


def _table_lacks(force: Force, card: Card, table: TraitTable) -> str:
    if table.keywords and not card.has(*table.keywords):
        return f"the {' or '.join(table.keywords)} keyword"
    return eligibility.why_not(force, table.needs, card)


def traits_held(card: Card, table: TraitTable) -> set[int]:
    """The faces of the die that would give a duplicate."""
    held = {honour.slugs for honour in card.honours + card.abilities if honour.kind == "trait"}
    return {face for face, trait in enumerate(table.faces, 1) if (trait.id,) in held}


def same_weapon(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def on_weapons(card: Card) -> list[Honour]:
    """The honours that a weapon carries, with or without a slot. An imported ability is none."""
    held = card.honours + card.abilities
    return [honour for honour in held if honour.weapon and honour.kind != "ability"]


def weapon_problems(card: Card, weapon: str) -> Iterator[Problem]:
    """What keeps a weapon from being modified or made a relic."""
    listed = card.profile.weapons
    if not weapon:
        yield Problem("weapon-needed", "Name the weapon.", Severity.IMPOSSIBLE)
    elif card.enhancement and same_weapon(card.enhancement.replaces_weapon, weapon):
        yield Problem("weapon-taken", f"{card.enhancement.name} has replaced the {weapon}.")
    elif any(same_weapon(honour.weapon, weapon) for honour in on_weapons(card)):
        yield Problem("weapon-taken", f"The {weapon} already carries a Battle Honour.")
    elif listed and not any(same_weapon(weapon, own) for own in listed):
        yield Problem("unknown-weapon", f"{card.name} has no {weapon}: only {', '.join(listed)}.")


def free_weapons(card: Card) -> list[str]:
    return [weapon for weapon in card.profile.weapons if not any(weapon_problems(card, weapon))]


def relic_problems(force: Force, card: Card, tier: RelicTier, relic: Relic) -> Iterator[Problem]:
    rank = force.rules.rank[tier.rank]
    if not card.has("CHARACTER"):
        yield Problem("relic-needs-character", "Only a CHARACTER can bear a relic.")
    if card.xp < perks.value(force, "relic-rank", rank.xp, [card], tier.id):
        yield Problem("relic-rank", _why_too_junior(force, card, tier))
    if relic.only_for and not card.has(*relic.only_for):
        yield Problem("relic-keyword", f"{relic.name} is only for {' or '.join(relic.only_for)}.")
    if card.has(*relic.not_for):
        yield Problem("relic-keyword", f"{relic.name} is not for {' or '.join(relic.not_for)}.")
    if lacking := eligibility.why_not(force, relic.needs, card):
        yield Problem("not-eligible", f"{relic.name} needs {lacking}.")
    for bearer in force.serving:
        relics = [honour.slugs for honour in bearer.honours if honour.kind == "relic"]
        if (relic.id,) in relics:
            yield Problem("relic-held", f"{bearer.name} already bears {relic.name}.")


def _why_too_junior(force: Force, card: Card, tier: RelicTier) -> str:
    rank = force.rules.rank[tier.rank]
    if card.xp < rank.xp:
        return f"{tier.name} relics need the rank of {rank.name}."
    shares = perks.shares(force, "relic-rank", rank.xp, [card], tier.id)
    sources = " and ".join(share.source for share in shares if share.amount > 0)
    return f"{card.name} cannot take {tier.name} relics, because of {sources}."


def award_problems(force: Force, card: Card, award: Award) -> Iterator[Problem]:
    if lacking := eligibility.why_not(force, award.needs, card):
        yield Problem("not-eligible", f"{award.name} needs {lacking}.")
    # Unless it is unique, each of a unit's weapons can have it.
    is_repeatable = award.is_weapon and not award.unique
    for bearer in force.serving if award.unique else [card]:
        if bearer.honour(award.id) and not is_repeatable:
            yield Problem("duplicate-honour", f"{bearer.name} already has {award.name}.")
    family = force.rules.family.get(award.family)
    if family and family.most and len(of_family(card, family.id)) >= family.most:
        yield Problem("family-limit", f"{card.name} can have {family.most} of the {family.name}.")


def of_family(card: Card, family_id: str) -> list[Honour]:
    members = {(award.id,) for award in card.rules.awards if award.family == family_id}
    held = card.honours + card.abilities
    return [honour for honour in held if honour.kind == "award" and honour.slugs in members]


def has_dice(pick: facts.Pick) -> bool:
    return bool(dice_of(pick))


def dice_of(pick: facts.Pick) -> tuple[int, ...]:
    match pick:
        case facts.Trait(roll=int(roll)):
            return (roll,)
        case facts.WeaponModification():
            return pick.rolls or ()
    return ()


def with_dice(card: Card, pick: facts.Pick, rolls: Iterator[int]) -> facts.Pick:
    """The pick with any missing dice rolled."""
    match pick:
        case facts.Trait(roll=None) if table := card.rules.table.get(pick.table):
            roll = dice.roll_avoiding(traits_held(card, table), rolls)
            return pick.model_copy(update={"roll": roll})
        case facts.WeaponModification(rolls=None):
            return pick.model_copy(update={"rolls": dice.roll_no_double(rolls)})
    return pick


def takes_slot(rules: Rules, pick: facts.AnyPick) -> bool:
    award = rules.award.get(pick.award) if isinstance(pick, facts.AwardChoice) else None
    return award.takes_slot if award else True


def pick_problems(force: Force, card: Card, pick: facts.Pick) -> Iterator[Problem]:
    match pick:
        case facts.Trait():
            yield from _trait_problems(force, card, pick)
        case facts.WeaponModification():
            yield from weapon_problems(card, pick.weapon)
            if pick.rolls and len(set(pick.rolls)) == 1:
                yield Problem("double-rolled", "That is a double: roll both dice again.")
        case facts.RelicChoice() if pick.relic in force.rules.relic:
            tier, relic = force.rules.relic[pick.relic]
            yield from relic_problems(force, card, tier, relic)
            if relic.is_weapon:
                yield from weapon_problems(card, pick.weapon)
        case facts.RelicChoice():
            yield Problem(
                "unknown-relic", f"No relic is called “{pick.relic}”.", Severity.IMPOSSIBLE
            )
        case facts.AwardChoice() if award := force.rules.award.get(pick.award):
            yield from award_problems(force, card, award)
            if award.is_weapon:
                yield from weapon_problems(card, pick.weapon)
        case facts.AwardChoice():
            yield Problem(
                "unknown-award", f"No honour is called “{pick.award}”.", Severity.IMPOSSIBLE
            )
        case _:
            assert_never(pick)


def _trait_problems(force: Force, card: Card, pick: facts.Trait) -> Iterator[Problem]:
    table = force.rules.table.get(pick.table)
    if table is None:
        message = f"The trait tables are {', '.join(force.rules.table)}."
        yield Problem("unknown-table", message, Severity.IMPOSSIBLE)
        return
    if lacking := _table_lacks(force, card, table):
        yield Problem("trait-table", f"The {table.name} table needs {lacking}.")
    if pick.roll and pick.roll in traits_held(card, table):
        trait = table.faces[pick.roll - 1]
        yield Problem("duplicate-honour", f"{card.name} already has {trait.name}: roll again.")


def honour_for(rules: Rules, honour_id: UUID, pick: facts.AnyPick) -> Honour | None:
    """None if the rules lack its entry."""
    match pick:
        case facts.Trait() if table := rules.table.get(pick.table):
            return _trait(honour_id, table, pick)
        case facts.WeaponModification():
            return modification(rules, honour_id, pick)
        case facts.RelicChoice() if pick.relic in rules.relic:
            return _relic(rules, honour_id, pick)
        case facts.AwardChoice() if award := rules.award.get(pick.award):
            return _award(honour_id, award, pick)
        case facts.OwnHonour():
            return Honour(honour_id, pick.kind, (), pick.name, pick.effect)
    return None


def _trait(honour_id: UUID, table: TraitTable, pick: facts.Trait) -> Honour:
    if pick.roll is None:
        return Honour(honour_id, pick.kind, (), f"a trait from the {table.name} table", "")
    trait = table.faces[pick.roll - 1]
    return Honour(honour_id, pick.kind, (trait.id,), trait.name, trait.effect)


def modification(
    rules: Rules, honour_id: UUID, pick: facts.WeaponModification, *more_rolls: int
) -> Honour:
    results = [rules.weapon_modifications[roll - 1] for roll in (*dice_of(pick), *more_rolls)]
    names = " and ".join(result.name for result in results) or "modifications"
    return Honour(
        honour_id,
        pick.kind,
        slugs=tuple(result.id for result in results),
        name=f"{pick.weapon}: {names}",
        effect=" ".join(result.effect for result in results),
        weapon=pick.weapon,
    )


def _relic(rules: Rules, honour_id: UUID, pick: facts.RelicChoice) -> Honour:
    tier, relic = rules.relic[pick.relic]
    name = relic.name
    weapon = ""
    if relic.is_weapon:
        name = f"{relic.name}: {pick.name or pick.weapon}"
        weapon = pick.weapon
    return Honour(
        honour_id, pick.kind, (relic.id,), name, relic.effect, weapon, tier.crusade_points
    )


def _award(honour_id: UUID, award: Award, pick: facts.AwardChoice) -> Honour:
    weapon = pick.weapon if award.is_weapon else ""
    name = f"{award.name}: {weapon}" if weapon else award.name
    return Honour(
        honour_id, pick.kind, (award.id,), name, award.effect, weapon, award.crusade_points
    )
