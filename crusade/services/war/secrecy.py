"""What a reader of a book's war is not shown.

An alliance's secrets are known to its own players, and to an officer who has no force in any
alliance. Everyone learns them when they are revealed, or when their phase ends.
"""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from crusade.engine import facts
from crusade.engine.war.alliances import BookWar, Phase, ScoreLine
from crusade.engine.war.board import Table
from crusade.models import War, war_of
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.core.names import name_key

REVEAL_FIRST = "reveal-first"


@dataclass(frozen=True)
class WarSecrecy:
    role: Role
    war: War | None

    @classmethod
    def of(cls, role: Role) -> "WarSecrecy":
        return cls(role, war_of(role.campaign))

    @cached_property
    def own_teams(self) -> dict[UUID, str]:
        """The team of each of the reader's forces, by the force's id."""
        if self.role.seat is None:
            return {}
        return dict(self.role.seat.forces.filter(void=False).values_list("pk", "team"))

    @cached_property
    def own_alliances(self) -> set[str]:
        """The ids of those in which the reader has a force."""
        if self.war is None:
            return set()
        keys = {name_key(team) for team in self.own_teams.values()}
        return {slug for slug, name in self.war.alliance_names.items() if name_key(name) in keys}

    @property
    def is_umpire(self) -> bool:
        return self.role.is_officer and not self.own_alliances

    def hides(self, alliance_id: str, phase: int) -> bool:
        """Whether an alliance's secrets of a phase are kept from this reader."""
        war = self.war
        if war and (phase < war.phase or (phase == war.phase and not war.has_secrets)):
            return False
        return not (self.is_umpire or alliance_id in self.own_alliances)

    def require_all_known(self) -> None:
        """For whatever shows every alliance's secrets, such as a phase's count."""
        if self.war and self.war.has_secrets and not self.is_umpire:
            message = "You play in this war, so reveal the phase’s secrets to everyone first."
            raise Refused.outright(REVEAL_FIRST, message)

    def tables(self) -> list[Table]:
        """Those of the phase that is under way."""
        if self.war is None:
            return []
        return [
            table
            for table in self.war.all_tables
            if not (table.secret_to and self.hides(table.secret_to, self.war.phase))
        ]

    def lines(self, war: BookWar, phase: Phase) -> list[ScoreLine]:
        secret_scores = {score.id for score in war.rules.scores if score.secret}
        return [
            line
            for line in phase.lines
            if not (line.score in secret_scores and self.hides(line.alliance, phase.number))
        ]

    def fact(self, fact: facts.Decided) -> facts.Decided:
        if fact.secret and self.hides(fact.alliance, fact.phase):
            return fact.model_copy(update={"option": None})
        return fact

    def adjustment(self, fact: facts.ScoreAdjusted) -> facts.ScoreAdjusted:
        """No real adjustment is of 0."""
        if fact.secret_in_phase and self.hides(fact.alliance, fact.secret_in_phase):
            return fact.model_copy(update={"score": "secret", "amount": 0, "reason": ""})
        return fact
