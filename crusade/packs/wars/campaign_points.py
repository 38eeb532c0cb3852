"""What the wars share in which Campaign points take a phase, and Strategic points the war."""

from uuid import UUID

from crusade.engine.war.alliances import Alliance, BookWar, Combatant, the
from crusade.engine.war.system import WarSystem

CAMPAIGN_POINTS = "campaign-points"
VICTORIES = "victories"
STRATEGIC_POINTS = "strategic-points"


class CampaignPointsSystem(WarSystem):
    def __init__(self, war: BookWar) -> None:
        super().__init__(war)
        # The id of the battle that each alliance won last, so that doubles partners win it once.
        self.last_won: dict[Alliance, UUID] = {}

    def score_battle(self, combatant: Combatant) -> None:
        alliance = combatant.alliance
        if all(opponent is alliance for opponent in combatant.against):
            return
        reason = combatant.in_words
        self.war.post(alliance, CAMPAIGN_POINTS, self.worth(combatant), reason)
        if combatant.side.result == "win" and self.last_won.get(alliance) != combatant.header.id:
            self.last_won[alliance] = combatant.header.id
            self.war.post(alliance, VICTORIES, 1, reason)

    def end_war(self) -> list[Alliance]:
        leaders = self.war.best(lambda alliance: alliance.scores[STRATEGIC_POINTS])
        most = leaders[0].scores[STRATEGIC_POINTS]
        self.war.explain(f"The most Strategic points is {most}, for {the(leaders)}.")
        return leaders


def points_then_victories(alliance: Alliance) -> tuple[int, int]:
    return alliance.scores[CAMPAIGN_POINTS], alliance.scores[VICTORIES]
