"""Pariah Nexus: each phase ranks the alliances, who then draft upgrades from last place up."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from crusade.engine.tables import Reward
from crusade.engine.tables.wars import Explained, Spoil, Upgrade
from crusade.engine.war.alliances import Alliance, BookWar
from crusade.engine.war.board import Table, TableRow
from crusade.packs.wars.campaign_points import (
    CAMPAIGN_POINTS,
    STRATEGIC_POINTS,
    VICTORIES,
    CampaignPointsSystem,
    points_then_victories,
)

PLACES = ("victor", "runner-up")
NO_UPGRADE = Explained(id="none", name="No upgrade")


class Pick(NamedTuple):
    upgrade: Upgrade
    alliance: Alliance
    # The phase that it was drafted for.
    phase: int


class System(CampaignPointsSystem):
    def __init__(self, war: BookWar) -> None:
        super().__init__(war)
        # For each phase that has ended, from first place down.
        self.rankings: list[list[Alliance]] = []
        self.picks: list[Pick] = []

    def begin_phase(self) -> None:
        for alliance in self.war.alliances:
            self.war.give(alliance, _membership_of(alliance))

    def end_phase(self) -> None:
        war = self.war
        ranking = list(filter(_takes_part, war.ranked(points_then_victories)))
        self.rankings.append(ranking)
        self._explain_ranking(ranking)
        self._pay_prizes(ranking)
        if ranking and not war.is_last_phase:
            draft_order = ranking[::-1]
            war.explain(f"The draft goes from last place up: {_in_order(draft_order)}.")
            for alliance in draft_order:
                self._draft(alliance)

    def end_war(self) -> list[Alliance]:
        war = self.war
        leaders = super().end_war()
        if len(leaders) == 1:
            return leaders
        held = {alliance: war.held_by(alliance) for alliance in leaders}
        totals = ", ".join(f"{alliance} {fragments}" for alliance, fragments in held.items())
        war.explain(f"The tie goes to the most Blackstone Fragments held: {totals}.")
        return [alliance for alliance in leaders if held[alliance] == max(held.values())]

    def tables(self) -> Iterator[Table]:
        if self.rankings:
            numbered = enumerate(self.rankings, 1)
            rows = tuple(_row_of_places(number, ranking) for number, ranking in numbered)
            yield Table(title="Ranks", columns=("Phase", "Victor", "Runner-up"), rows=rows)
        if self.picks:
            rows = tuple(
                TableRow(label=pick.upgrade.name, cells=(pick.alliance.name, pick.phase))
                for pick in self.picks
            )
            yield Table(title="Upgrades taken", columns=("Upgrade", "Alliance", "Phase"), rows=rows)

    def _explain_ranking(self, ranking: list[Alliance]) -> None:
        war = self.war
        if not ranking:
            war.explain("No alliance has a force or a point, so none is ranked.")
            return
        war.explain(f"Campaign points: {_listed(ranking, CAMPAIGN_POINTS)}.")
        for _, group in groupby(ranking, lambda alliance: alliance.scores[CAMPAIGN_POINTS]):
            level = list(group)
            if len(level) > 1:
                war.explain(f"A tie goes to the most victories: {_listed(level, VICTORIES)}.")
        for _, group in groupby(ranking, points_then_victories):
            level = list(group)
            if len(level) > 1:
                war.explain(f"Victories are level too, so the order is by lot: {_in_order(level)}.")

    def _pay_prizes(self, ranking: list[Alliance]) -> None:
        war = self.war
        for position, (alliance, place) in enumerate(zip(ranking, PLACES, strict=False), 1):
            prize = war.phase.prize(position)
            reason = f"{place.capitalize()} of phase {war.phase.number}"
            war.post(alliance, STRATEGIC_POINTS, prize, reason)
            war.explain(f"The {alliance} are the {place}. Strategic points: +{prize}.")

    def _draft(self, alliance: Alliance) -> None:
        war = self.war
        taken = {pick.upgrade.id for pick in self.picks}
        left = [upgrade for upgrade in war.rules.upgrades if upgrade.id not in taken]
        label = f"Which upgrade do the {alliance} take?"
        chosen = war.choose(f"upgrade-{alliance.id}", label, [*left, NO_UPGRADE])
        if chosen == NO_UPGRADE.id:
            war.explain(f"The {alliance} take no upgrade.")
        elif chosen:
            upgrade = war.rules.upgrade[chosen]
            self.picks.append(Pick(upgrade, alliance, war.phase.number + 1))
            war.explain(f"The {alliance} take {upgrade.name}. {upgrade.effect}")
            self._pay_upgrade(alliance, upgrade)

    def _pay_upgrade(self, alliance: Alliance, upgrade: Upgrade) -> None:
        war = self.war
        if points := upgrade.numbers.get(STRATEGIC_POINTS):
            war.post(alliance, STRATEGIC_POINTS, points, upgrade.name)
        else:
            war.give(alliance, upgrade)
        if upgrade.id == "underestimated-threat":
            for rival in war.rivals_of(alliance):
                war.give(rival, _warning_of(alliance))


def _takes_part(alliance: Alliance) -> bool:
    return bool(alliance.members or alliance.scores[CAMPAIGN_POINTS])


def _listed(alliances: list[Alliance], score: str) -> str:
    return ", ".join(f"{alliance} {alliance.scores[score]}" for alliance in alliances)


def _in_order(alliances: list[Alliance]) -> str:
    return ", then ".join(f"the {alliance}" for alliance in alliances)


def _row_of_places(phase: int, ranking: list[Alliance]) -> TableRow:
    names = [alliance.name for alliance in ranking] + ["Nobody"] * len(PLACES)
    return TableRow(label=str(phase), cells=tuple(names[: len(PLACES)]))


def _membership_of(alliance: Alliance) -> Spoil:
    """It tells a force's system whose badges it can earn."""
    reward = Reward(tracker="pariah-nexus-alliance", option=alliance.id)
    return Spoil(id="membership", name="The war", reward=reward, for_the_phase=True)


def _warning_of(alliance: Alliance) -> Spoil:
    """The side of Underestimated Threat that falls on the alliance's opponents."""
    return Spoil(
        id="underestimated-rival",
        name="Underestimated Threat",
        effect=f"Against the {alliance}, two or more Blessings become one fewer.",
        reward=Reward(tracker="underestimated-rival", option=alliance.id),
        for_the_phase=True,
    )
