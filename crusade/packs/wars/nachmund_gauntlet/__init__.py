"""Nachmund Gauntlet: Battle points and secret goals win Control Levels at four sites."""

from collections import Counter
from collections.abc import Callable, Iterator
from uuid import UUID

from crusade.engine.tables.wars import Goal
from crusade.engine.war.alliances import Alliance, BookWar, Combatant, the
from crusade.engine.war.board import Table
from crusade.engine.war.system import WarSystem
from crusade.packs.wars.nachmund_gauntlet import badges, goals, tables
from crusade.packs.wars.nachmund_gauntlet.sites import (
    BATTLE_POINTS,
    CAMPAIGN_VP,
    SAP,
    Shift,
    Site,
    controlled_by,
    shift_levels,
)

GIVES_A_SPARE_GOAL = "tower"
PLACES = {1: "first", 2: "second", 3: "third"}


class System(WarSystem):
    def __init__(self, war: BookWar) -> None:
        super().__init__(war)
        self.site = {entry.id: Site(war, entry) for entry in war.rules.sites}
        self.sites = list(self.site.values())
        # What each alliance has picked for this phase.
        self.goals: dict[Alliance, list[Goal]] = {}
        # Each force's SAP in this war, for its badges.
        self.earned: Counter[UUID] = Counter()

    def begin_phase(self) -> None:
        war = self.war
        for site in self.sites:
            site.risen.clear()
            if site.controller:
                war.give(site.controller, war.rules.upgrade[site.id])
        self.goals = {alliance: self._pick_goals(alliance) for alliance in war.alliances}

    def _pick_goals(self, alliance: Alliance) -> list[Goal]:
        """A spare goal has the same options as the first, so that they give nothing away."""
        war = self.war
        phase = war.phase.number
        on_offer = [
            goal
            for goal in war.rules.goals
            if goal.phase == phase and goal.alliance in ("", alliance.id)
        ]
        labels = {"goal": f"Pick the Strategic Goal of the {alliance} for phase {phase}."}
        tower = self.site[GIVES_A_SPARE_GOAL]
        if tower.controller is alliance:
            labels["spare-goal"] = f"Pick a second, different goal, for holding the {tower.name}."
        picked = [
            war.decide(alliance, name, label, on_offer, secret=True)
            for name, label in labels.items()
        ]
        return [goal for goal in on_offer if goal.id in picked]

    def score_battle(self, combatant: Combatant) -> None:
        war = self.war
        alliance = combatant.alliance
        battle = combatant.in_words

        points = self.worth(combatant)
        war.post(alliance, BATTLE_POINTS, points, battle)
        label = f"{battle}. Assign {_battle_points(points)} to a site."
        if site := self._assign(combatant, "battle-points", label, secret=False):
            war.post(alliance, site.battle_points_score, points, battle)

        if combatant.earned > 0:
            self.earned[combatant.force] += combatant.earned
            war.post(alliance, SAP, combatant.earned, battle)
            label = f"{battle}. Assign {combatant.earned} SAP to a site."
            if site := self._assign(combatant, "sap", label, secret=True):
                war.post(alliance, site.sap_score, combatant.earned, battle)

    def _assign(self, combatant: Combatant, name: str, label: str, secret: bool) -> Site | None:
        sites = self.war.rules.sites
        site_id = self.war.decide(
            combatant.alliance, name, label, sites, about=combatant, secret=secret
        )
        return self.site[site_id] if site_id else None

    def score_adjusted(self, alliance: Alliance) -> None:
        """Control and Campaign VP follow a level that an officer has changed."""
        for site in self.sites:
            site.change_level(alliance, 0, "Kept within the limits of a Control Level")
            site.post_campaign_vp()
            site.pass_control()

    def end_phase(self) -> None:
        war = self.war
        self._explain_the_unassigned()
        for alliance in self._in_order_of(BATTLE_POINTS, "Control Levels are collected"):
            self._collect_levels(alliance)
        self._resolve_goals()
        if not war.is_last_phase:
            war.explain(f"Campaign VP so far: {self._totals(war.alliances, CAMPAIGN_VP)}.")

    def _explain_the_unassigned(self) -> None:
        war = self.war
        for alliance in war.alliances:
            for score, at_a_site in ((BATTLE_POINTS, Site.battle_points), (SAP, Site.sap)):
                assigned = sum(at_a_site(site, alliance) for site in self.sites)
                unassigned = alliance.scores[score] - assigned
                if unassigned > 0:
                    name = war.rules.score[score].name
                    war.explain(f"{name} that the {alliance} assigned to no site: {unassigned}.")

    def _in_order_of(self, score: str, what_happens: str) -> list[Alliance]:
        war = self.war
        order = war.ranked(lambda alliance: alliance.scores[score])
        name = war.rules.score[score].name
        sentence = f"{what_happens} in order of {name}: {self._totals(order, score)}."
        if len({alliance.scores[score] for alliance in order}) < len(order):
            sentence += " The tie was settled by lot."
        war.explain(sentence)
        return order

    def _totals(self, alliances: list[Alliance], score: str) -> str:
        return ", ".join(f"{alliance} {alliance.scores[score]}" for alliance in alliances)

    def _collect_levels(self, alliance: Alliance) -> None:
        war = self.war
        shifts = []
        for site in self.sites:
            if site.battle_points(alliance) > 0:
                prize = war.phase.prize(site.place(alliance))
                shifts.append(Shift(alliance, site, prize, _place_in_words(site, alliance)))
        if not shifts:
            war.explain(f"The {alliance} have no Battle points at any site.")
        shift_levels(war, shifts, f"Battle points in phase {war.phase.number}")

    def _resolve_goals(self) -> None:
        for site in self.sites:
            totals = self._totals(self.war.alliances, site.sap_score)
            self.war.explain(f"SAP at the {site.name}: {totals}.")
        attempts = []
        for alliance in self._in_order_of(SAP, "Goals are resolved"):
            if goal := self._keep_one_goal(alliance):
                attempts.append(goals.Attempt(self.war, self.sites, alliance, goal))
        for attempt in sorted(attempts, key=lambda attempt: attempt.goal.id == goals.LAST):
            attempt.resolve()

    def _keep_one_goal(self, alliance: Alliance) -> Goal | None:
        war = self.war
        picked = self.goals[alliance]
        if not picked:
            war.explain(f"The {alliance} picked no goal.")
        label = f"Which of their two goals do the {alliance} keep?"
        goal_id = war.choose(f"{alliance.id}-goal", label, picked)
        if goal_id is None:
            return None
        for goal in picked:
            if goal.id != goal_id:
                war.explain(f"The {alliance} discard {goal.name}.")
        return war.rules.goal[goal_id]

    def end_war(self) -> list[Alliance]:
        war = self.war
        for site in self.sites:
            if site.controller:
                war.post(site.controller, CAMPAIGN_VP, 1, f"Controls the {site.name}")
                war.explain(f"The {site.controller} control the {site.name}. Campaign VP: +1.")
        for alliance in war.alliances:
            badges.award(war, alliance, self.sites, self.earned)
        war.explain(f"Campaign VP: {self._totals(war.alliances, CAMPAIGN_VP)}.")
        return self._winners()

    def _winners(self) -> list[Alliance]:
        measures: dict[str, Callable[[Alliance], int]] = {
            "The most Campaign VP": lambda alliance: alliance.scores[CAMPAIGN_VP],
            "Among them the most sites controlled": self._sites_controlled,
            "Among them the most SAP in this phase": lambda alliance: alliance.scores[SAP],
        }
        leaders = self.war.alliances
        for subject, measure in measures.items():
            most = max(map(measure, leaders))
            leaders = [alliance for alliance in leaders if measure(alliance) == most]
            self.war.explain(f"{subject} is {most}, for {the(leaders)}.")
            if len(leaders) == 1:
                break
        return leaders

    def _sites_controlled(self, alliance: Alliance) -> int:
        return len(controlled_by(alliance, self.sites))

    def tables(self) -> Iterator[Table]:
        war = self.war
        yield tables.of_levels(war, self.sites)
        yield tables.of_battle_points(war, self.sites)
        if war.phase.revealed:
            yield tables.of_sap(war, self.sites)
            yield tables.of_goals(self.goals)
            return
        for alliance, picked in self.goals.items():
            if picked:
                yield tables.of_own_goals(alliance, picked)
            yield tables.of_own_sap(alliance, self.sites)


def _place_in_words(site: Site, alliance: Alliance) -> str:
    tie = " after a tie" if site.is_tied(alliance) else ""
    place = PLACES[site.place(alliance)]
    return f"{place}{tie}, with {_battle_points(site.battle_points(alliance))}"


def _battle_points(points: int) -> str:
    return "1 Battle point" if points == 1 else f"{points} Battle points"
