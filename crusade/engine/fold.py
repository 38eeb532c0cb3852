"""Folds a ledger's facts, in story order, into the state of every force.

The fold never raises. A fact that breaks a rule still counts and leaves a problem behind;
the write path decides whether that problem stops a new entry or flags an old one.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from crusade.engine import (
    battle,
    chapters,
    facts,
    honours,
    house_rules,
    opening_balances,
    order_of_battle,
    requisitions,
)
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade, Force, Occasion


class Fold(NamedTuple):
    book: Rules
    story: list[facts.CrusadeFact]
    state: Crusade

    def leads_to(self, book: Rules, story: Sequence[facts.CrusadeFact]) -> bool:
        """Whether a story only adds to this one, with nothing that changes how it went."""
        if [book, *story[: len(self.story)]] != [self.book, *self.story]:
            return False
        added = story[len(self.story) :]
        battles = {fact.id for fact in added if isinstance(fact, facts.BattleFought)}
        halves = (fact for fact in self.story if battles and isinstance(fact, facts.HalfReported))
        return not any(fact.reaches_back for fact in added) and battles.isdisjoint(
            half.battle for half in halves
        )


def fold(book: Rules, story: Sequence[facts.CrusadeFact], start: Fold | None = None) -> Crusade:
    """Given a `start` that leads to the story, only the facts after it are folded."""
    crusade = start.state.copy() if start else Crusade(book)
    added = story[len(start.story) :] if start else story
    chosen_later: dict[UUID, dict[UUID, facts.ConsequenceChosen]] = defaultdict(dict)
    # A half reported late still scores in the chapter that its battle was fought in.
    chapter = len(crusade.chapters)
    for fact in added:
        if isinstance(fact, facts.BattleFought):
            crusade.battles[fact.id], crusade.chapter_of[fact.id] = fact, chapter
        chapter += isinstance(fact, facts.ChapterBegun)
    for fact in story:
        if fact.reaches_back and isinstance(fact, facts.ConsequenceChosen):
            chosen_later[fact.battle][fact.card] = fact

    for fact in added:
        match fact:
            case facts.ForceFounded():
                _found(crusade, fact)
            case facts.HalfReported() if fact.force in crusade.forces:
                _fight(crusade, fact, chosen_later[fact.battle])
            case facts.ForceFact() if fact.force in crusade.forces:
                _between_battles(crusade.forces[fact.force], fact)
            case facts.ChapterBegun():
                _begin_chapter(crusade, fact)
            case facts.HouseRulesSet():
                _set_house_rules(crusade, book, fact)
    return crusade


def _found(crusade: Crusade, fact: facts.ForceFounded) -> None:
    force = crusade.forces[fact.force] = Force(
        fact.force, crusade.rules, Occasion(fact.id, "Founded")
    )
    order_of_battle.found(force, max([0, *(chapter.base_supply for chapter in crusade.chapters)]))


def _begin_chapter(crusade: Crusade, fact: facts.ChapterBegun) -> None:
    crusade.chapters.append(fact)
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, fact.name)
        chapters.raise_base(force, fact.base_supply, f"Base supply is now {fact.base_supply:,}")


def _set_house_rules(crusade: Crusade, book: Rules, fact: facts.HouseRulesSet) -> None:
    crusade.pack, crusade.rules = fact.pack, house_rules.apply(book, fact.pack)
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, "House rules changed")
        chapters.change_rules(force, crusade.rules)


def _fight(
    crusade: Crusade, half: facts.HalfReported, chosen_later: dict[UUID, facts.ConsequenceChosen]
) -> None:
    force, header = crusade.forces[half.force], crusade.battles.get(half.battle)
    if header is None or (own := header.side(half.id)) is None:
        return
    opponents = " and ".join(side.name for side in header.opponents_of(own))
    title = f"Battle {len(force.results) + 1}, against {opponents}"
    force.occasion = Occasion(half.id, title, header.id)
    battle.report(force, header, own.result, half, chosen_later)
    chapters.score(force, header, own.result, crusade.chapter_of[header.id])


def _between_battles(force: Force, fact: facts.ForceFact) -> None:
    title = f"After battle {len(force.results)}" if force.results else "Before the first battle"
    force.occasion = Occasion(fact.id, title)
    match fact:
        case facts.UnitAdded():
            order_of_battle.add_unit(force, fact)
        case facts.UnitCorrected() if card := force.card(fact.card):
            order_of_battle.correct_unit(force, card, fact.profile)
        case facts.UnitRepriced() if card := force.card(fact.card):
            order_of_battle.reprice_unit(force, card, fact.points)
        case facts.PriceQueried() if card := force.cards.get(fact.card):
            card.below_datasheet = fact.shortfall
        case facts.Proposal():
            order_of_battle.propose(force, fact)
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
        case facts.ForceOpened():
            opening_balances.open_force(force, fact)
        case facts.CardOpened() if card := force.card(fact.card):
            opening_balances.open_card(force, card, fact)
        case facts.ResultAnswered():
            force.answers[fact.battle] = fact
