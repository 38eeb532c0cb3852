"""Folds a story into the state of every force.

The same book and the same story always give the same state, and the fold never raises. A fact that
breaks a rule still counts, and leaves a problem behind. The write path decides whether that problem
stops a new entry or flags an old one.

1. Start from the book, or from a copy of an earlier fold that the story only adds to.
2. Look ahead for what a fact needs from elsewhere in the story: its steps and, for a half, its
   battle's header and any failed test that was settled after it.
3. Apply each fact in turn, under the rules in force at its place, and then its steps.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, assert_never
from uuid import UUID

from crusade.engine import (
    battle,
    chapters,
    effects,
    facts,
    honours,
    opening_balances,
    order_of_battle,
    published,
    requisitions,
    spoils,
    trackers,
)
from crusade.engine.moments import Steps, Worker
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade, Force, Occasion

Story = Sequence[facts.CrusadeFact]
# By the id of the card.
LaterChoices = dict[UUID, facts.ConsequenceChosen]
WITH_A_CAUSE = (facts.StepTaken, facts.SpoilsGiven)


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
        added_ids = {fact.id for fact in added}
        for fact in added:
            follows_its_cause = isinstance(fact, WITH_A_CAUSE) and fact.cause in added_ids
            if fact.reaches_back and not follows_its_cause:
                return False
        new_headers = {fact.id for fact in added if isinstance(fact, facts.BattleFought)}
        if not new_headers:
            return True
        halves = (fact for fact in self.story if isinstance(fact, facts.HalfReported))
        return new_headers.isdisjoint(half.battle for half in halves)


def fold(
    book: Rules, story: Story, start: Fold | None = None, worker: Worker | None = None
) -> Crusade:
    """Given a `start` that leads to the story, only the facts after it are folded."""
    crusade = start.state.copy() if start else Crusade(book)
    added = story[len(start.story) :] if start else story

    _add_headers(crusade, added)
    reaching_back = [fact for fact in story if fact.reaches_back]
    later_choices = _later_choices(reaching_back)
    steps = Steps(reaching_back, worker)

    for fact in added:
        match fact:
            case facts.ForceFounded():
                _found(crusade, fact)
            case facts.ChapterBegun():
                _begin_chapter(crusade, fact, steps)
            case facts.WarDeclared():
                _declare_war(crusade, fact, steps)
            case facts.PhaseEnded():
                _end_phase(crusade, fact, steps)
            case facts.HouseRulesSet():
                crusade.pack = fact.pack
                _change_rules(
                    crusade, book, Occasion(fact.id, "House rules changed"), "House rules"
                )
            case facts.BookChosen():
                crusade.book = fact.book
                _change_rules(crusade, book, Occasion(fact.id, "The book changed"), "The book")
            case facts.CodexesSwitched():
                crusade.codexes = fact.on
            case (
                facts.BattleFought()
                | facts.ConsequenceChosen()
                | facts.StepTaken()
                | facts.SpoilsGiven()
            ):
                pass  # These take effect inside another fact.
            case _ if not isinstance(fact, facts.ForceFact):
                pass  # The rest of the campaign's facts change no force.
            case _ if force := crusade.forces.get(fact.force):
                if isinstance(fact, facts.HalfReported):
                    _fight(crusade, force, fact, later_choices[fact.battle], steps)
                elif isinstance(fact, facts.TeamJoined):
                    force.occasion = _between(force, fact)
                    spoils.join_team(force, fact)
                    spoils.receive(force, steps.spoils_for(force, fact.id))
                elif isinstance(fact, facts.FactionSet):
                    _set_faction(crusade, book, force, fact)
                elif isinstance(fact, facts.Mustered):
                    _muster(force, fact)
                else:
                    _between_battles(force, fact)
                steps.take_all(force, fact.id)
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
        if isinstance(fact, facts.ConsequenceChosen):
            choices[fact.battle][fact.card] = fact
    return choices


def _found(crusade: Crusade, fact: facts.ForceFounded) -> None:
    force = Force(fact.force, crusade.rules, Occasion(fact.id, "Founded"))
    crusade.forces[force.id] = force
    base_supply = max((chapter.base_supply for chapter in crusade.chapters), default=0)
    order_of_battle.found(force, base_supply)


def _begin_chapter(crusade: Crusade, fact: facts.ChapterBegun, steps: Steps) -> None:
    crusade.chapters.append(fact)
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, fact.name)
        chapters.begin(force, fact)
        spoils.pay(force, steps.spoils_for(force, fact.id))
        steps.take_all(force, fact.id)


def _declare_war(crusade: Crusade, fact: facts.WarDeclared, steps: Steps) -> None:
    crusade.war_rules = fact.rules
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, "The war began")
        spoils.receive(force, steps.spoils_for(force, fact.id))
        steps.take_all(force, fact.id)


def _end_phase(crusade: Crusade, fact: facts.PhaseEnded, steps: Steps) -> None:
    counter = crusade.war_rules.held_at_the_end if crusade.war_rules else ""
    for force in crusade.forces.values():
        force.occasion = Occasion(fact.id, f"Phase {fact.phase} ended")
        if held := force.counters.get(counter):
            force.war_points[fact.id] = held
        spoils.withdraw(force, "the phase ended")
        spoils.receive(force, steps.spoils_for(force, fact.id))
        steps.take_all(force, fact.id)


def _change_rules(crusade: Crusade, book: Rules, occasion: Occasion, source: str) -> None:
    crusade.rules = published.rules_for(book, crusade.book, "", crusade.pack)
    for force in crusade.forces.values():
        force.occasion = occasion
        rules = crusade.rules
        if force.codex:
            rules = published.rules_for(book, crusade.book, force.codex, crusade.pack)
        chapters.change_rules(force, rules, source)


def _set_faction(crusade: Crusade, book: Rules, force: Force, fact: facts.FactionSet) -> None:
    force.occasion = _between(force, fact)
    force.faction = fact.faction
    force.arriving = fact.carried_over
    if fact.codex != force.codex:
        _change_codex(crusade, book, force, fact.codex)
    for system_id in force.rules.systems:
        if system_id not in force.systems_begun:
            force.systems_begun.append(system_id)
            force.reach("founding", entry=system_id)


def _change_codex(crusade: Crusade, book: Rules, force: Force, codex: str) -> None:
    codex_before = force.rules.codex
    force.codex = codex
    rules = published.rules_for(book, crusade.book, codex, crusade.pack)
    chapters.change_rules(force, rules, "The codex")
    if rules.codex and rules.codex != codex_before:
        force.note(None, f"Plays the {published.from_copy(codex).name} codex")


def _muster(force: Force, fact: facts.Mustered) -> None:
    if any(half.battle == fact.battle for half in force.halves.values()):
        return
    force.occasion = Occasion(fact.id, f"Before battle {len(force.results) + 1}")
    trackers.turn_to_battle(force, fact.battle)
    force.mustered[fact.battle] = fact
    if force.takes_steps:
        force.moments.append(facts.Moment(kind="before-battle", battle=fact.battle))


def _fight(
    crusade: Crusade, force: Force, half: facts.HalfReported, choices: LaterChoices, steps: Steps
) -> None:
    header = crusade.battles.get(half.battle)
    if header is None:
        return
    side = header.side(half.id)
    if side is None:
        return
    opponents = " and ".join(opponent.name for opponent in header.opponents_of(side))
    title = f"Battle {len(force.results) + 1}, against {opponents}"
    force.occasion = Occasion(half.id, title, header.id)
    counter = crusade.war_rules.earned_in_battle if crusade.war_rules else ""
    held_before = force.counters.get(counter, 0)
    battle.Paperwork(force, header, side.result, half, choices, steps).do()
    chapters.score(force, header, side.result, crusade.chapter_of[header.id])
    steps.take_all(force, half.id)
    if earned := force.counters.get(counter, 0) - held_before:
        force.war_points[half.id] = earned


def _between(force: Force, fact: facts.ForceFact) -> Occasion:
    title = f"After battle {len(force.results)}" if force.results else "Before the first battle"
    return Occasion(fact.id, title)


def _between_battles(force: Force, fact: facts.BetweenBattles) -> None:
    force.occasion = _between(force, fact)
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
        case facts.ChangedByHand():
            effects.change_by_hand(force, fact)
        case facts.TrackersCarried():
            effects.arrive(force, fact)
        case facts.HonourLinked():
            opening_balances.link_honour(force, fact)
        case facts.ResultAnswered():
            force.answers[fact.battle] = fact
        case _:
            assert_never(fact)
