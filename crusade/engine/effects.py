"""Applies the effects of a step. They were worked out when it was taken, so none is refused."""

from collections.abc import Iterable
from typing import assert_never

from crusade.engine import (
    experience,
    facts,
    honours,
    order_of_battle,
    out_of_action,
    perks,
    rewards,
    trackers,
)
from crusade.engine.facts import effects
from crusade.engine.state import Card, Force, Line, Total
from warledger.core.facts import Severity

ForUnit = (
    effects.GainXP
    | effects.GiveHonour
    | effects.TakeHonour
    | effects.TakeEnhancement
    | effects.OweHonours
    | effects.GiveScar
    | effects.TakeScar
    | effects.ChangeKeywords
    | effects.Mark
    | effects.Spare
    | effects.SitOut
    | effects.RemoveUnit
    | effects.ReplaceUnit
)
# A card's `fate` has a column of this length.
LONGEST_FATE = 100


def apply_all(force: Force, some_effects: Iterable[effects.AnyEffect]) -> None:
    for effect in some_effects:
        apply(force, effect)


def change_by_hand(force: Force, fact: facts.ChangedByHand) -> None:
    first_line = len(force.lines)
    apply_all(force, fact.effects)
    changes = [_describe(force, line) for line in force.lines[first_line:]]
    if changes and not fact.by_officer:
        message = f"Changed by its player: {'; '.join(changes)}."
        force.add_problem("changed-by-hand", message, Severity.FLAG)


def _describe(force: Force, line: Line) -> str:
    text = f"{line.counter.name} {line.amount:+}" if line.counter else line.text
    return f"{force.cards[line.card].name}, {text}" if line.card else text


def arrive(force: Force, fact: facts.TrackersCarried) -> None:
    apply_all(force, fact.effects)
    force.arriving = False


def apply(force: Force, effect: effects.AnyEffect) -> None:
    card = None
    if isinstance(effect, effects.OnCard | effects.OnCardOrForce) and effect.card:
        card = force.cards.get(effect.card)
        if card is None:
            force.check_card(effect.card)
            return
    if not isinstance(effect, ForUnit):
        _apply_to_force(force, card, effect)
    elif card:
        _apply_to_unit(force, card, effect)


def _apply_to_force(
    force: Force,
    card: Card | None,
    effect: effects.Remind
    | effects.Pay
    | effects.GainRP
    | effects.RaiseSupply
    | effects.ChangeCounter
    | effects.SetTracker
    | effects.GrantPerk
    | effects.EndPerks
    | effects.AddUnit,
) -> None:
    why = effect.why
    match effect:
        case effects.Remind():
            force.note(card, why)
        case effects.Pay():
            rewards.grant(force, card, effect.reward, why, effect.times)
        case effects.GainRP():
            rewards.gain_rp(force, effect.amount, why)
        case effects.RaiseSupply():
            force.post(None, Total.SUPPLY_LIMIT, max(effect.amount, -force.supply_limit), why)
        case effects.ChangeCounter():
            if counter := force.rules.counter.get(effect.counter):
                trackers.change_counter(force, card, counter, effect.amount, why)
        case effects.SetTracker():
            if tracker := force.rules.tracker.get(effect.tracker):
                trackers.set_tracker(force, card, tracker, effect.value, why)
        case effects.GrantPerk():
            perks.grant(force, card, effect.perk, why)
        case effects.EndPerks():
            perks.end(force, card, why)
        case effects.AddUnit():
            new_card = Card(effect.id, effect.name, effect.profile, force.rules)
            new_card.legendary_veterans = effect.legendary_veterans
            with order_of_battle.within_supply(force, effect.name, Severity.FLAG):
                order_of_battle.enlist(force, new_card, f"Joined the Order of Battle ({why})")
        case _:
            assert_never(effect)


def _apply_to_unit(force: Force, card: Card, effect: ForUnit) -> None:
    why = effect.why
    match effect:
        case effects.GainXP():
            gains = [experience.Gain(effect.amount, why)]
            experience.gain(force, card, gains, effect.despite_keywords)
        case effects.Mark():
            experience.gain(
                force, card, experience.mark(force, card, f"Marked for Greatness ({why})")
            )
        case effects.GiveHonour():
            honours.give(force, card, effect)
        case effects.TakeHonour():
            for honour in card.honours + card.abilities:
                if honour.id == effect.honour:
                    honours.lose(force, card, honour, f"({why})")
        case effects.TakeEnhancement():
            _take_enhancement(force, card, why)
        case effects.OweHonours():
            _owe_honours(force, card, effect)
        case effects.GiveScar():
            if scar := force.rules.scar.get(effect.scar):
                out_of_action.add_scar(force, card, scar, why)
        case effects.TakeScar():
            _take_scar(force, card, effect)
        case effects.ChangeKeywords():
            rewards.change_keywords(force, card, effect.keywords, effect.gained, why)
        case effects.Spare():
            force.spared[card.id] = why
            force.note(card, f"The failed test costs nothing ({why})")
        case effects.SitOut():
            _sit_out(force, card, why)
        case effects.RemoveUnit():
            order_of_battle.retire(force, card, why[:LONGEST_FATE])
        case effects.ReplaceUnit():
            _replace(force, card, effect)
        case _:
            assert_never(effect)


def _sit_out(force: Force, card: Card, why: str) -> None:
    if fought := force.last_battle:
        others = tuple(unit for unit in fought.half.units if unit.card != card.id)
        force.last_battle = fought._replace(half=fought.half.model_copy(update={"units": others}))
        force.note(card, f"Took no part in the battle ({why})")


def _take_enhancement(force: Force, card: Card, why: str) -> None:
    if enhancement := card.enhancement:
        with force.changing(card, f"Lost {enhancement.name} ({why})"):
            card.enhancement = None
            card.change_profile(points=max(0, card.points - enhancement.points))


def _owe_honours(force: Force, card: Card, effect: effects.OweHonours) -> None:
    if card.progresses and (amount := max(effect.amount, -card.pending_honours)):
        card.bonus_honours += amount
        force.note(card, f"Honours to choose {amount:+}: {effect.why}")


def _take_scar(force: Force, card: Card, effect: effects.TakeScar) -> None:
    if scar := next((scar for scar in card.scars if scar.id == effect.scar), None):
        with force.changing(card, f"Recovered from {scar.name} ({effect.why})"):
            card.scars.remove(scar)


def _replace(force: Force, card: Card, effect: effects.ReplaceUnit) -> None:
    if not effect.keeps_enhancement:
        card.enhancement = None
    points = effect.profile.points + (card.enhancement.points if card.enhancement else 0)
    text = f"Became {effect.profile.datasheet} ({effect.why})"
    with order_of_battle.within_supply(force, card.name, Severity.FLAG), force.changing(card, text):
        card.profile = effect.profile.model_copy(update={"points": points})
    card.edited_stats = None
    card.below_datasheet = 0
