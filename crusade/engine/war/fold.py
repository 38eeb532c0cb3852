"""Folds a story into the war: who holds each territory, and how the alliances stand.

It needs only the war's own facts, the teams and the battles' headers, so it is quick however many
cards there are. Like the fold of the forces, it never raises.

1. Look ahead for what counts wherever it stands: the forces and the territories, the points that
   forces have earned, and the alliances' answers.
2. Apply each fact in turn.

New battles can be folded onto a copy of an earlier fold instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from uuid import UUID

from crusade.engine import facts
from crusade.engine.war import phases, territories
from crusade.engine.war.alliances import Alliance, BookWar
from crusade.engine.war.state import Territory, War
from crusade.engine.war.system import FindSystem, WarSystem
from warledger.core.facts import Problem, Severity
from warledger.core.names import name_key

Story = Sequence[facts.CrusadeFact]
OPENINGS = (facts.WarDeclared, facts.MapSet, facts.TerritoryAdded)


def fold(story: Story, find_system: FindSystem) -> War:
    return Fold.of(story, find_system).war


def _forces_and_territories(story: Story) -> War:
    """A territory is there from the start, so that a forgotten battle can be fought for it."""
    war = War(has_begun=True)
    for fact in story:
        if type(fact) is facts.ForceFounded:
            war.teams[fact.force] = ""
        elif type(fact) is facts.TerritoryAdded:
            war.territories[fact.id] = Territory(fact.id, fact.details)
    territories.link_from_the_start(war)
    return war


def _points_in(story: Story) -> dict[tuple[UUID, UUID], int]:
    counted = [fact for fact in story if type(fact) is facts.PointsCounted]
    return {(fact.cause, fact.force): fact.points for fact in counted}


@dataclass
class Fold:
    story: Story
    find_system: FindSystem
    war: War
    system: WarSystem | None = None

    @classmethod
    def of(cls, story: Story, find_system: FindSystem) -> "Fold":
        if not any(type(fact) in OPENINGS for fact in story):
            return cls(story, find_system, War())
        folded = cls(story, find_system, _forces_and_territories(story))
        folded._apply_all(story)
        return folded

    def leads_to(self, story: Story) -> bool:
        """Whether a story only adds battles to this one, and the points that they earned."""
        if not self.war.has_begun or story[: len(self.story)] != self.story:
            return False
        new_sides: set[UUID] = set()
        for fact in story[len(self.story) :]:
            if isinstance(fact, facts.BattleFought):
                new_sides.update(side.id for side in fact.sides)
            elif not (isinstance(fact, facts.PointsCounted) and fact.cause in new_sides):
                return False
        return True

    def continued(self, story: Story) -> "Fold":
        """The fold of a story that this one leads to. This one is left as it is."""
        added = story[len(self.story) :]
        twin = Fold(story, self.find_system, self.war.copy_of_the_map())
        if self.system:
            twin.system = self.system.copy(twin.war.spoils, twin.war.problems)
            twin.war.book = book = twin.system.war
            book.points = {**book.points, **_points_in(added)}
        twin._apply_all(added)
        return twin

    def _apply_all(self, story: Story) -> None:
        for fact in story:
            self._apply(fact)
        if self.system:
            self.system.war.tables = list(self.system.tables())

    def _apply(self, fact: facts.CrusadeFact) -> None:
        war = self.war
        if war.book:
            war.book.occasion = fact.id
        # The system of a book's war that is under way.
        system = None if war.book and war.book.is_over else self.system

        match fact:
            case facts.BattleFought():
                territories.fight(war, fact)
                if system:
                    phases.fight(system, fact)
            case facts.TeamJoined():
                self._join(fact)
            case facts.ChapterBegun():
                territories.begin_chapter(war, fact)
            case facts.WarDeclared():
                self._declare(fact)
            case facts.PhaseEnded() if system:
                phases.end(system, fact)
            case facts.PhaseEnded():
                self._refuse(fact, "no-war", "No phase is under way.")
            case facts.ScoreAdjusted() if system:
                phases.adjust(system, fact)
            case facts.SecretsRevealed() if system and fact.phase == system.war.phase.number:
                system.war.phase.revealed = True
            case _ if isinstance(fact, facts.MapFact):
                territories.apply(war, fact)

    def _join(self, fact: facts.TeamJoined) -> None:
        war = self.war
        if fact.force not in war.teams:
            return
        if name_key(fact.team) != name_key(war.teams[fact.force]):
            territories.leave_team(war, fact)
            if war.book and not war.book.is_over:
                phases.change_sides(war.book, fact)
        war.teams[fact.force] = fact.team

    def _declare(self, fact: facts.WarDeclared) -> None:
        system_type = self.find_system(fact.rules.id)
        if self.war.book:
            self._refuse(fact, "war-declared", "This campaign already has its war.")
        elif system_type is None:
            self._refuse(fact, "unknown-war", f"This release cannot run {fact.rules.name}.")
        else:
            self.war.book = self._book_war(fact)
            self.system = system_type(self.war.book)
            phases.begin(self.system, fact.declared_on)

    def _book_war(self, declared: facts.WarDeclared) -> BookWar:
        rules = declared.rules
        alliances = []
        for entry in rules.alliances:
            if entry.id in declared.alliances:
                teams = self.war.teams.items()
                members = [force for force, team in teams if rules.alliance_of(team) == entry.id]
                alliances.append(Alliance(entry.id, entry.name, members))

        # What stands before it belongs to a war that was voided.
        story = list(dropwhile(lambda earlier: earlier is not declared, self.story))
        points = _points_in(story)
        answers = {}
        for fact in story:
            if type(fact) is facts.Decided:
                answers[fact.phase, fact.alliance, fact.name, fact.side] = fact
        war = self.war
        return BookWar(declared, alliances, war.spoils, war.problems, points, answers, declared.id)

    def _refuse(self, fact: facts.CrusadeFact, rule: str, message: str) -> None:
        self.war.problems.append(Problem(rule, message, Severity.IMPOSSIBLE, fact.id))
