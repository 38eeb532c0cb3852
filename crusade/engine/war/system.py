"""What a campaign book adds to the war. docs/writing-a-pack.md is the guide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, Self

from crusade.engine.war.alliances import Alliance, BookWar, Combatant, SpoilsDue
from crusade.engine.war.board import Table
from warledger.core.facts import Problem


class WarSystem(ABC):
    """Each fold has its own, so a system keeps on itself whatever is not a score.

    A fold may be deep-copied, so what it keeps is data, and never a closure.
    """

    def __init__(self, war: BookWar) -> None:
        self.war = war

    def copy(self, spoils: SpoilsDue, problems: list[Problem]) -> Self:
        """One with a war of its own, which adds to these copies of the spoils and problems."""
        war = self.war
        copies: dict[int, object] = {id(war.spoils): spoils, id(war.problems): problems}
        # These never change, and copying them would take longer than folding from the start.
        for constant in (war.declared, war.points, war.answers, war.tables):
            copies[id(constant)] = constant
        lists_of_constants: list[list[Any]] = []
        for alliance in war.alliances:
            lists_of_constants += [alliance.members, alliance.phase_spoils]
        for phase in war.phases:
            lists_of_constants += [phase.battle_ids, phase.lines, phase.decisions]
            lists_of_constants += [phase.choices, phase.final_tables]
        for constants in lists_of_constants:
            copies[id(constants)] = list(constants)
        return deepcopy(self, copies)

    def begin_phase(self) -> None:  # noqa: B027
        """Put the phase's decisions to the alliances, and give what lasts for it."""

    @abstractmethod
    def score_battle(self, combatant: Combatant) -> None:
        """For each force of a battle that is in an alliance."""

    def score_adjusted(self, alliance: Alliance) -> None:  # noqa: B027
        """Bring in line whatever follows from a score that an officer has changed."""

    @abstractmethod
    def end_phase(self) -> None:
        """Count the phase, and explain the count."""

    @abstractmethod
    def end_war(self) -> list[Alliance]:
        """After the last phase's count. Gives the winner, or those who share a draw."""

    def tables(self) -> Iterator[Table]:
        """What the war's page shows under the scores."""
        return iter(())

    def worth(self, combatant: Combatant) -> int:
        """What the rules' table of sizes pays for its result."""
        size = self.war.rules.size_of(combatant.header.points_limit)
        return {"win": size.win, "draw": size.draw, "loss": size.loss}[combatant.side.result]


# By the id of a book. None for one that this release lacks.
FindSystem = Callable[[str], type[WarSystem] | None]
