"""Tyrannic War: a phase has one winner, or none."""

from crusade.engine.war.alliances import the
from crusade.packs.wars.campaign_points import (
    CAMPAIGN_POINTS,
    STRATEGIC_POINTS,
    VICTORIES,
    CampaignPointsSystem,
    points_then_victories,
)


class System(CampaignPointsSystem):
    def end_phase(self) -> None:
        war = self.war
        leaders = war.best(lambda alliance: alliance.scores[CAMPAIGN_POINTS])
        most = leaders[0].scores[CAMPAIGN_POINTS]
        war.explain(f"The most Campaign points is {most}, for {the(leaders)}.")
        if len(leaders) > 1:
            leaders = war.best(points_then_victories)
            most = leaders[0].scores[VICTORIES]
            war.explain(f"Among them the most victories is {most}, for {the(leaders)}.")
        if len(leaders) > 1:
            war.explain("The phase is drawn, and nobody gains Strategic points.")
            return

        (winner,) = leaders
        prize = war.phase.prize(1)
        war.post(winner, STRATEGIC_POINTS, prize, f"Won phase {war.phase.number}")
        war.explain(f"The {winner} win the phase. Strategic points: +{prize}.")
