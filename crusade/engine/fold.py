"""Folds a ledger's facts, in story order, into the state of every force.

The fold never raises. A fact that breaks a rule still counts and leaves a problem behind;
the write path decides whether that problem stops a new entry or flags an old one.
"""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from crusade.engine import battle, facts, honours, order_of_battle, requisitions
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade, Force, Occasion

ChosenLater = dict[UUID, dict[UUID, facts.ConsequenceChosen]]


def fold(rules: Rules, story: Sequence[facts.CrusadeFact]) -> Crusade:
    crusade = Crusade(rules)
    chosen_later: ChosenLater = defaultdict(dict)
    for fact in story:
        match fact:
            case facts.BattleFought():
                crusade.battles[fact.id] = fact
            case facts.ConsequenceChosen():
                chosen_later[fact.battle][fact.card] = fact

    for fact in story:
        match fact:
            case facts.ForceFounded():
                crusade.forces[fact.force] = Force(fact.force, rules, Occasion(fact.id, "Founded"))
                order_of_battle.found(crusade.forces[fact.force])
            case facts.HalfReported() if fact.force in crusade.forces:
                _fight(crusade, fact, chosen_later[fact.battle])
            case facts.ForceFact() if fact.force in crusade.forces:
                _between_battles(crusade.forces[fact.force], fact)
    return crusade


def _fight(
    crusade: Crusade, half: facts.HalfReported, chosen_later: dict[UUID, facts.ConsequenceChosen]
) -> None:
    force, header = crusade.forces[half.force], crusade.battles.get(half.battle)
    if header is None or all(side.id != half.id for side in header.sides):
        return
    opponents = " and ".join(side.name for side in header.sides if side.id != half.id)
    title = f"Battle {len(force.results) + 1}, against {opponents}"
    force.occasion = Occasion(half.id, title, header.id)
    battle.report(force, header, half, chosen_later)


def _between_battles(force: Force, fact: facts.ForceFact) -> None:
    title = f"After battle {len(force.results)}" if force.results else "Before the first battle"
    force.occasion = Occasion(fact.id, title)
    match fact:
        case facts.UnitAdded():
            order_of_battle.add_unit(force, fact)
        case facts.UnitCorrected() if card := force.card(fact.card):
            order_of_battle.correct_unit(force, card, fact.profile)
        case facts.UnitRenamed() if card := force.cards.get(fact.card):
            order_of_battle.rename_unit(force, card, fact.name)
        case facts.UnitRemoved() if card := force.card(fact.card):
            order_of_battle.remove_unit(force, card, "Removed from the Order of Battle")
        case facts.HonourTaken() if card := force.card(fact.card):
            honours.take(force, card, fact)
        case facts.HonourDeclined() if card := force.card(fact.card):
            honours.decline(force, card)
        case facts.RequisitionBought():
            requisitions.buy(force, fact)
        case facts.Adjustment(card=None):
            order_of_battle.adjust_force(force, fact)
        case facts.Adjustment(card=UUID() as card_id) if card := force.card(card_id):
            order_of_battle.adjust_card(force, card, fact)
        case facts.ResultAnswered():
            force.answers[fact.battle] = fact
