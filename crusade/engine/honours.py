"""Gaining and losing Battle Honours. `picks` says which ones a unit may have."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from crusade.engine import dice, facts, picks, rewards
from crusade.engine.facts.effects import GiveHonour
from crusade.engine.state import Card, Force, Honour
from crusade.engine.tables import Award, CardEffect
from warledger.core.facts import Severity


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
    if len(card.honours) >= card.most_honours and picks.takes_slot(force.rules, fact.pick):
        message = f"{card.name} can hold {card.most_honours} honours: drop one to take another."
        force.add_problem("honour-limit", message)
    if fact.chosen and not force.rules.honours.may_choose:
        force.add_problem(
            "must-roll", "In this campaign traits and modifications must be rolled, not chosen."
        )

    force.add_problems(picks.pick_problems(force, card, fact.pick))
    honour = picks.honour_for(force.rules, fact.id, fact.pick)
    if honour is None:
        return
    if isinstance(fact.pick, facts.AwardChoice):
        _pay_for_award(force, card, force.rules.award[fact.pick.award])
    add(force, card, honour, _describe_gain(honour, fact), picks.takes_slot(force.rules, fact.pick))
    _pay_reward(force, card, fact.pick)


def _pay_for_award(force: Force, card: Card, award: Award) -> None:
    if not award.for_rank:
        force.add_problem("not-for-rank", f"{award.name} cannot be chosen as a rank’s honour.")
    force.add_problems(rewards.price_problems(force, card, award.price))
    rewards.pay_price(force, card, award.price, award.name)


def add(force: Force, card: Card, honour: Honour, text: str, in_a_slot: bool) -> None:
    with force.changing(card, text):
        (card.honours if in_a_slot else card.abilities).append(honour)
    if card.entry_of(honour):
        force.reach("new-honour", card, honour.slugs[0])


def give(force: Force, card: Card, effect: GiveHonour) -> None:
    """A step's gift. Its system has seen to who may have it."""
    honour = picks.honour_for(force.rules, effect.id, effect.pick)
    if honour is None:
        return
    if effect.third_roll and isinstance(effect.pick, facts.WeaponModification):
        honour = picks.modification(force.rules, effect.id, effect.pick, effect.third_roll)
    if effect.crusade_points is not None:
        honour = replace(honour, crusade_points=effect.crusade_points)
    in_a_slot = effect.takes_slot
    if in_a_slot is None:
        in_a_slot = picks.takes_slot(force.rules, effect.pick)
    add(force, card, honour, f"Gained {honour.name} ({effect.why})", in_a_slot)
    _pay_reward(force, card, effect.pick)


def _describe_gain(honour: Honour, fact: facts.HonourTaken) -> str:
    if fact.chosen:
        return f"Gained {honour.name} (chosen)"
    if rolls := picks.dice_of(fact.pick):
        faces = " and ".join(map(str, rolls))
        return f"Gained {honour.name} ({dice.source(fact.by_app)} {faces})"
    return f"Gained {honour.name}"


def _pay_reward(force: Force, card: Card, pick: facts.AnyPick) -> None:
    entry: CardEffect
    match pick:
        case facts.Trait(roll=int(roll)):
            entry = force.rules.table[pick.table].faces[roll - 1]
        case facts.RelicChoice():
            entry = force.rules.relic[pick.relic].relic
        case facts.AwardChoice():
            entry = force.rules.award[pick.award]
        case _:
            return
    rewards.grant(force, card, entry.reward, entry.name)


def lose(force: Force, card: Card, honour: Honour, cause: str) -> None:
    with force.changing(card, f"Lost {honour.name} {cause}"):
        (card.honours if honour in card.honours else card.abilities).remove(honour)


def lose_with_weapons(force: Force, card: Card, weapons: Iterable[str]) -> None:
    gone = [weapon for weapon in weapons if weapon]
    for honour in picks.on_weapons(card):
        if any(picks.same_weapon(honour.weapon, weapon) for weapon in gone):
            lose(force, card, honour, "with its weapon")


def _make_room(force: Force, card: Card, honour_id: UUID) -> None:
    if len(card.honours) < card.most_honours:
        force.add_problem(
            "room-for-honour", f"{card.name} has room for this honour, and need not drop one."
        )
    if dropped := next((honour for honour in card.honours if honour.id == honour_id), None):
        if dropped not in card.losable_honours:
            force.add_problem("permanent-honour", f"{dropped.name} cannot be dropped.")
        lose(force, card, dropped, "to make room")
    else:
        force.add_problem("unknown-honour", f"{card.name} has no such honour.", Severity.IMPOSSIBLE)
