"""Folds a story into the state of every force.

The same book and the same story always give the same state, and the fold never raises. A fact that
breaks a rule still counts, and leaves a problem behind. The write path decides whether that problem
stops a new entry or flags an old one.

1. Start from the book, or from a copy of an earlier fold that the story only adds to.
2. Look ahead for what a half needs from elsewhere in the story: its battle's header, and any failed
   test that was settled after it.
3. Apply each fact in turn, under the house rules in force at its place.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, assert_never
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

Story = Sequence[facts.CrusadeFact]
# By the id of the card.
LaterChoices = dict[UUID, facts.ConsequenceChosen]


class Fold(NamedTuple):
    book: Rules
    story: list[facts.CrusadeFact]
    state: Crusade

    def leads_to(self, book: Rules, story: Story) -> bool:
        """Whether a story only adds to this one, with nothing that changes how it went."""
        # This is quick, because comparing lists skips the objects that are identical.
        if [book, *story[: len(self.story)]] != [self.book, *self.story]:
            return False
        added = story[len(self.story) :]
        if any(fact.reaches_back for fact in added):
            return False
        new_headers = {fact.id for fact in added if isinstance(fact, facts.BattleFought)}
        if not new_headers:
            return True
        halves = (fact for fact in self.story if isinstance(fact, facts.HalfReported))
        return new_headers.isdisjoint(half.battle for half in halves)


def fold(book: Rules, story: Story, start: Fold | None = None) -> Crusade:
    """Given a `start` that leads to the story, only the facts after it are folded."""
    crusade = start.state.copy() if start else Crusade(book)
    added = story[len(start.story) :] if start else story

    _add_headers(crusade, added)
    later_choices = _later_choices(story)

    for fact in added:
        match fact:
            case facts.ForceFounded():
                _found(crusade, fact)
            case facts.HalfReported():
                _fight(crusade, fact, later_choices[fact.battle])
            case facts.ChapterBegun():
                _begin_chapter(crusade, fact)
            case facts.HouseRulesSet():
                _set_house_rules(crusade, book, fact)
            case facts.BattleFought() | facts.ConsequenceChosen():
                pass  # These take effect inside a half.
            case facts.BattleCalledOff():
                pass
            case _:
                if force := crusade.forces.get(fact.force):
                    _between_battles(force, fact)
    return crusade


def _add_headers(crusade: Crusade, added: Story) -> None:
    """A half that is reported late still scores in the chapter that its battle was fought in."""
    chapter = len(crusade.chapters)
    for fact in added:
        if isinstance(fact, facts.ChapterBegun):
            chapter += 1
        elif isinstance(fact, facts.BattleFought):
            crusade.battles[fact.id] = fact
            crusade.chapter_of[fact.id] = chapter


def _later_choices(story: Story) -> defaultdict[UUID, LaterChoices]:
    """By the id of the battle."""
    choices: defaultdict[UUID, LaterChoices] = defaultdict(dict)
    for fact in story:
        if fact.reaches_back and isinstance(fact, facts.ConsequenceChosen):
            choices[fact.battle][fact.card] = fact
    return choices


def _found(crusade: Crusade, fact: facts.ForceFounded) -> None:
    force = Force(fact.force, crusade.rules, Occasion(fact.id, "Founded"))
    crusade.forces[force.id] = force
    base_supply = max((chapter.base_supply for chapter in crusade.chapters), default=0)
    order_of_battle.found(force, base_supply)


def _begin_chapter(crusade: Crusade, fact: facts.ChapterBegun) -> None:
    crusade.chapters.append(fact)
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, fact.name)
        chapters.raise_base(force, fact.base_supply, f"Base supply is now {fact.base_supply:,}")


def _set_house_rules(crusade: Crusade, book: Rules, fact: facts.HouseRulesSet) -> None:
    crusade.pack = fact.pack
    crusade.rules = house_rules.apply(book, fact.pack)
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, "House rules changed")
        chapters.change_rules(force, crusade.rules)


def _fight(crusade: Crusade, half: facts.HalfReported, later_choices: LaterChoices) -> None:
    force = crusade.forces.get(half.force)
    header = crusade.battles.get(half.battle)
    if force is None or header is None:
        return
    side = header.side(half.id)
    if side is None:
        return
    opponents = " and ".join(opponent.name for opponent in header.opponents_of(side))
    title = f"Battle {len(force.results) + 1}, against {opponents}"
    force.occasion = Occasion(half.id, title, header.id)
    battle.report(force, header, side.result, half, later_choices)
    chapters.score(force, header, side.result, crusade.chapter_of[header.id])


def _between_battles(force: Force, fact: facts.BetweenBattles) -> None:
    title = f"After battle {len(force.results)}" if force.results else "Before the first battle"
    force.occasion = Occasion(fact.id, title)
    match fact:
        case facts.UnitAdded():
            order_of_battle.add_unit(force, fact)
        case facts.UnitCorrected():
            order_of_battle.correct_unit(force, fact)
        case facts.StatsEdited():
            order_of_battle.edit_stats(force, fact)
        case facts.UnitRepriced():
            order_of_battle.reprice_unit(force, fact)
        case facts.PriceQueried():
            order_of_battle.query_price(force, fact)
        case facts.UnitRenamed():
            order_of_battle.rename_unit(force, fact)
        case facts.UnitRemoved():
            order_of_battle.remove_unit(force, fact)
        case facts.Adjustment():
            order_of_battle.adjust(force, fact)
        case facts.Proposal():
            order_of_battle.propose(force, fact)
        case facts.HonourTaken():
            honours.take(force, fact)
        case facts.HonourDeclined():
            honours.decline(force, fact)
        case facts.RequisitionBought():
            requisitions.buy(force, fact)
        case facts.ForceOpened():
            opening_balances.open_force(force, fact)
        case facts.CardOpened():
            opening_balances.open_card(force, fact)
        case facts.ResultAnswered():
            force.answers[fact.battle] = fact
        case _:
            assert_never(fact)
