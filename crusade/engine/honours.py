"""Battle Honours: traits, weapon modifications and relics."""

from collections.abc import Iterable, Iterator
from typing import assert_never
from uuid import UUID

from crusade.engine import dice, facts, rewards
from crusade.engine.state import Card, Force, Honour
from crusade.engine.tables import Effect, Relic, RelicTier, TraitTable
from warledger.core.facts import Problem, Severity


def tables_for(card: Card) -> list[TraitTable]:
    tables = card.rules.trait_tables
    return [table for table in tables if card.has(*table.keywords) or not table.keywords]


def traits_held(card: Card, table: TraitTable) -> set[int]:
    """The faces of the die that would give a duplicate."""
    held = {honour.slugs for honour in card.honours if honour.kind == "trait"}
    return {face for face, trait in enumerate(table.faces, 1) if (trait.id,) in held}


def same_weapon(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def weapon_problems(card: Card, weapon: str) -> Iterator[Problem]:
    """What keeps a weapon from being modified or made a relic."""
    listed = card.profile.weapons
    if not weapon:
        yield Problem("weapon-needed", "Name the weapon.", Severity.IMPOSSIBLE)
    elif card.enhancement and same_weapon(card.enhancement.replaces_weapon, weapon):
        yield Problem("weapon-taken", f"{card.enhancement.name} has replaced the {weapon}.")
    elif any(same_weapon(honour.weapon, weapon) for honour in card.honours):
        yield Problem("weapon-taken", f"The {weapon} already carries a Battle Honour.")
    elif listed and not any(same_weapon(weapon, own) for own in listed):
        yield Problem("unknown-weapon", f"{card.name} has no {weapon}: only {', '.join(listed)}.")


def free_weapons(card: Card) -> list[str]:
    return [weapon for weapon in card.profile.weapons if not any(weapon_problems(card, weapon))]


def relic_problems(force: Force, card: Card, tier: RelicTier, relic: Relic) -> Iterator[Problem]:
    rank = force.rules.rank[tier.rank]
    if not card.has("CHARACTER"):
        yield Problem("relic-needs-character", "Only a CHARACTER can bear a relic.")
    if card.xp < rank.xp:
        yield Problem("relic-rank", f"{tier.name} relics need the rank of {rank.name}.")
    if relic.only_for and not card.has(*relic.only_for):
        yield Problem("relic-keyword", f"{relic.name} is only for {' or '.join(relic.only_for)}.")
    if card.has(*relic.not_for):
        yield Problem("relic-keyword", f"{relic.name} is not for {' or '.join(relic.not_for)}.")
    for bearer in force.serving:
        relics = [honour.slugs for honour in bearer.honours if honour.kind == "relic"]
        if (relic.id,) in relics:
            yield Problem("relic-held", f"{bearer.name} already bears {relic.name}.")


def has_dice(pick: facts.Pick) -> bool:
    return bool(_dice_of(pick))


def _dice_of(pick: facts.Pick) -> tuple[int, ...]:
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


def _claim(force: Force, card: Card) -> None:
    """Use up one of the honours that the unit's ranks have earned."""
    if not card.pending_honours:
        force.add_problem(
            "no-honour-owed", f"{card.name} has not earned another Battle Honour yet."
        )
    card.honours_claimed += 1


def decline(force: Force, fact: facts.HonourDeclined) -> None:
    if card := force.check_card(fact.card):
        _claim(force, card)
        force.note(card, "Declined a Battle Honour")


def take(force: Force, fact: facts.HonourTaken) -> None:
    card = force.check_card(fact.card)
    if card is None:
        return
    _claim(force, card)
    if fact.unearned:
        card.bonus_honours += 1
    if fact.replaces:
        _make_room(force, card, fact.replaces)
    if len(card.honours) >= card.most_honours:
        message = f"{card.name} can hold {card.most_honours} honours: drop one to take another."
        force.add_problem("honour-limit", message)
    if fact.chosen and not force.rules.honours.may_choose:
        force.add_problem(
            "must-roll", "In this campaign traits and modifications must be rolled, not chosen."
        )

    honour = _check_pick(force, card, fact)
    if honour is None:
        return
    with force.changing(card, _describe_gain(honour, fact)):
        card.honours.append(honour)
    if entry := _entry(force, fact.pick):
        rewards.grant(force, card, entry.reward, entry.name)


def _check_pick(force: Force, card: Card, fact: facts.HonourTaken) -> Honour | None:
    """The honour that a pick comes to. Adds a problem for each rule that the pick breaks."""
    match fact.pick:
        case facts.Trait():
            return _check_trait(force, card, fact.id, fact.pick)
        case facts.WeaponModification():
            return _check_modification(force, card, fact.id, fact.pick)
        case facts.RelicChoice():
            return _check_relic(force, card, fact.id, fact.pick)
        case _:
            assert_never(fact.pick)


def _describe_gain(honour: Honour, fact: facts.HonourTaken) -> str:
    if fact.chosen:
        return f"Gained {honour.name} (chosen)"
    if rolls := _dice_of(fact.pick):
        faces = " and ".join(map(str, rolls))
        return f"Gained {honour.name} ({dice.source(fact.by_app)} {faces})"
    return f"Gained {honour.name}"


def _entry(force: Force, pick: facts.Pick) -> Effect | None:
    match pick:
        case facts.Trait(roll=int(roll)):
            return force.rules.table[pick.table].faces[roll - 1]
        case facts.RelicChoice():
            return force.rules.relic[pick.relic].relic
    return None


def lose(force: Force, card: Card, honour: Honour, cause: str) -> None:
    with force.changing(card, f"Lost {honour.name} {cause}"):
        card.honours.remove(honour)


def lose_with_weapons(force: Force, card: Card, weapons: Iterable[str]) -> None:
    gone = [weapon for weapon in weapons if weapon]
    for honour in list(card.honours):
        if any(same_weapon(honour.weapon, weapon) for weapon in gone):
            lose(force, card, honour, "with its weapon")


def _make_room(force: Force, card: Card, honour_id: UUID) -> None:
    if len(card.honours) < card.most_honours:
        force.add_problem(
            "room-for-honour", f"{card.name} has room for this honour, and need not drop one."
        )
    if dropped := next((honour for honour in card.honours if honour.id == honour_id), None):
        lose(force, card, dropped, "to make room")
    else:
        force.add_problem("unknown-honour", f"{card.name} has no such honour.", Severity.IMPOSSIBLE)


def _check_trait(force: Force, card: Card, honour_id: UUID, pick: facts.Trait) -> Honour | None:
    table = force.rules.table.get(pick.table)
    if table is None:
        message = f"The trait tables are {', '.join(force.rules.table)}."
        force.add_problem("unknown-table", message, Severity.IMPOSSIBLE)
        return None
    if table not in tables_for(card):
        message = f"The {table.name} table needs the {' or '.join(table.keywords)} keyword."
        force.add_problem("trait-table", message)
    if pick.roll is None:
        return Honour(honour_id, pick.kind, (), f"a trait from the {table.name} table", "")
    trait = table.faces[pick.roll - 1]
    if pick.roll in traits_held(card, table):
        force.add_problem("duplicate-honour", f"{card.name} already has {trait.name}: roll again.")
    return Honour(honour_id, pick.kind, (trait.id,), trait.name, trait.effect)


def _check_modification(
    force: Force, card: Card, honour_id: UUID, pick: facts.WeaponModification
) -> Honour:
    force.add_problems(weapon_problems(card, pick.weapon))
    if pick.rolls and len(set(pick.rolls)) == 1:
        force.add_problem("double-rolled", "That is a double: roll both dice again.")
    results = [force.rules.weapon_modifications[roll - 1] for roll in pick.rolls or ()]
    names = " and ".join(result.name for result in results) or "modifications"
    return Honour(
        honour_id,
        pick.kind,
        slugs=tuple(result.id for result in results),
        name=f"{pick.weapon}: {names}",
        effect=" ".join(result.effect for result in results),
        weapon=pick.weapon,
    )


def _check_relic(
    force: Force, card: Card, honour_id: UUID, pick: facts.RelicChoice
) -> Honour | None:
    if pick.relic not in force.rules.relic:
        force.add_problem(
            "unknown-relic", f"No relic is called “{pick.relic}”.", Severity.IMPOSSIBLE
        )
        return None
    tier, relic = force.rules.relic[pick.relic]
    force.add_problems(relic_problems(force, card, tier, relic))
    name = relic.name
    weapon = ""
    if relic.is_weapon:
        force.add_problems(weapon_problems(card, pick.weapon))
        name = f"{relic.name}: {pick.name or pick.weapon}"
        weapon = pick.weapon
    return Honour(
        honour_id, pick.kind, (relic.id,), name, relic.effect, weapon, tier.crusade_points
    )
