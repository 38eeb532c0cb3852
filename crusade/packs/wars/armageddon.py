"""Armageddon: each alliance follows a tree of goals, and the last phase decides the war."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from crusade.engine.tables import Perk, Reward
from crusade.engine.tables.wars import Explained, Goal, Outcome, Spoil, Upgrade
from crusade.engine.war.alliances import Alliance, BookWar, Combatant, the
from crusade.engine.war.board import Table, TableRow
from crusade.engine.war.system import WarSystem

STRATEGIC_POINTS = "strategic-points"
CAMPAIGN_POINTS = "campaign-points"


@dataclass
class Attempt:
    """An alliance's goal for one phase, and the perk that it has meanwhile."""

    goal: Goal
    perk: Upgrade | None = None
    # None until the phase ends.
    succeeded: bool | None = None

    @property
    def outcome(self) -> Outcome:
        return self.goal.success if self.succeeded else self.goal.failure


class System(WarSystem):
    def __init__(self, war: BookWar) -> None:
        super().__init__(war)
        self.attempts: dict[Alliance, list[Attempt]] = {alliance: [] for alliance in war.alliances}
        # Each force's strategic points in this war, for its badges.
        self.earned: Counter[UUID] = Counter()

    def attempt_of(self, alliance: Alliance) -> Attempt:
        return self.attempts[alliance][-1]

    def begin_phase(self) -> None:
        war = self.war
        for alliance, attempts in self.attempts.items():
            attempt = self._next_attempt(alliance)
            attempts.append(attempt)
            war.give(alliance, _goal_for_the_phase(attempt.goal))
            if attempt.perk:
                war.give(alliance, attempt.perk)
            if war.is_last_phase:
                war.give(alliance, self._command_points_for(alliance))

    def _next_attempt(self, alliance: Alliance) -> Attempt:
        rules = self.war.rules
        if not self.attempts[alliance]:
            openings = {goal.alliance: goal for goal in rules.goals if goal.phase == 1}
            return Attempt(openings[alliance.id])
        outcome = self.attempt_of(alliance).outcome
        return Attempt(rules.goal[outcome.goal], rules.upgrade[outcome.upgrade])

    def score_adjusted(self, alliance: Alliance) -> None:
        if self.war.is_last_phase:
            self.war.revise(alliance, self._command_points_for(alliance))

    def _command_points_for(self, alliance: Alliance) -> Spoil:
        points = _command_points(alliance)
        if not points:
            # It does nothing, but is there for an adjustment to revise.
            return Spoil(id="command-points", name="Campaign points", for_the_phase=True)
        # Only an officer can give more than one a phase, and the force's tracker stops there.
        fits_the_tracker = points < len(self.war.rules.phases)
        reminder = Reward(tracker="extra-command-points", option=str(points))
        return Spoil(
            id="command-points",
            name="Campaign points",
            effect=f"Gain {points} CP as each battle’s first round starts.",
            reward=reminder if fits_the_tracker else Reward(),
            for_the_phase=True,
        )

    def score_battle(self, combatant: Combatant) -> None:
        war = self.war
        attempt = self.attempt_of(combatant.alliance)
        won = combatant.side.result == "win"
        war.give_for_battle(combatant, self._goal_for_a_battle(attempt.goal, won))
        if attempt.perk:
            war.give_for_battle(combatant, _perk_for_a_battle(attempt.perk, won))
        war.post(combatant.alliance, STRATEGIC_POINTS, combatant.earned, combatant.in_words)
        self.earned[combatant.force] += combatant.earned

    def _goal_for_a_battle(self, goal: Goal, won: bool) -> Spoil:
        """One that is met by winning is paid with the report. The force's step settles the rest."""
        if goal.question or not won:
            return Spoil(id=goal.id, name=goal.name)
        points = self.war.rules.numbers["goal-points"]
        reward = Reward(counter=STRATEGIC_POINTS, counter_change=points)
        return Spoil(id=goal.id, name=goal.name, reward=reward)

    def end_phase(self) -> None:
        war = self.war
        leaders = war.best(lambda alliance: alliance.scores[STRATEGIC_POINTS])
        most = leaders[0].scores[STRATEGIC_POINTS]
        war.explain(f"The most strategic points is {most}, for {the(leaders)}.")
        if len(leaders) > 1:
            war.explain("The lead is shared, so every alliance fails in its goal.")
        for alliance in war.alliances:
            self._settle_goal(alliance, succeeded=leaders == [alliance])

    def _settle_goal(self, alliance: Alliance, succeeded: bool) -> None:
        war = self.war
        attempt = self.attempt_of(alliance)
        attempt.succeeded = succeeded
        goal = attempt.goal.name
        account = f"The {alliance} fail in {goal}."
        if succeeded:
            prize = war.phase.prize(1)
            war.post(alliance, CAMPAIGN_POINTS, prize, f"Succeeded in {goal}")
            account = f"The {alliance} succeed in {goal}. Campaign points: +{prize}."
        if not war.is_last_phase:
            account += f" Their next goal is {self._in_words(attempt.outcome)}."
        war.explain(account)

    def end_war(self) -> list[Alliance]:
        war = self.war
        winners = war.best(lambda alliance: alliance.scores[STRATEGIC_POINTS])
        war.explain("The last phase’s strategic points decide the war.")
        if len(winners) > 1:
            winners = war.best(_strategic_then_campaign_points)
            most = winners[0].scores[CAMPAIGN_POINTS]
            war.explain(f"Among those tied the most campaign points is {most}, for {the(winners)}.")
        for alliance in war.alliances:
            self._award_badges(alliance)
        return winners

    def _award_badges(self, alliance: Alliance) -> None:
        successes = sum(bool(attempt.succeeded) for attempt in self.attempts[alliance])
        for badge in self.war.rules.badges:
            if badge.alliance != alliance.id or successes < badge.numbers["successes"]:
                continue
            for force_id in alliance.members:
                if self.earned[force_id] >= badge.numbers[STRATEGIC_POINTS]:
                    self.war.give_to_force(force_id, badge)

    def tables(self) -> Iterator[Table]:
        attempts = {alliance: self.attempt_of(alliance) for alliance in self.war.alliances}
        goals = {alliance: _explained(attempt.goal) for alliance, attempt in attempts.items()}
        points = self.war.rules.numbers["goal-points"]
        yield _table("Narrative goals", f"For {points} strategic points", goals)

        perks = {alliance: attempt.perk for alliance, attempt in attempts.items()}
        if effects := {alliance: _explained(perk) for alliance, perk in perks.items() if perk}:
            yield _table("Perks", "For this phase", effects)
        if self.war.phase.ending is None:
            yield self._command_points_table() if self.war.is_last_phase else self._stakes_table()
        paths = {alliance: _path(self.attempts[alliance]) for alliance in attempts}
        if any(paths.values()):
            yield _table("Goals so far", "In order", paths)

    def _command_points_table(self) -> Table:
        points = {alliance: f"{_command_points(alliance)} CP" for alliance in self.war.alliances}
        return _table("Extra Command points", "In each battle", points)

    def _stakes_table(self) -> Table:
        rows = []
        for alliance in self.war.alliances:
            goal = self.attempt_of(alliance).goal
            cells = (self._in_words(goal.success), self._in_words(goal.failure))
            rows.append(TableRow(label=alliance.name, cells=cells))
        columns = ("Alliance", "After success", "After failure")
        return Table(title="The next goal", columns=columns, rows=tuple(rows))

    def _in_words(self, outcome: Outcome) -> str:
        rules = self.war.rules
        return f"{rules.goal[outcome.goal].name}, with {rules.upgrade[outcome.upgrade].name}"


def _goal_for_the_phase(goal: Goal) -> Spoil:
    reminder = Reward(tracker="narrative-goal", option=goal.id)
    return Spoil(
        id=goal.id, name=goal.name, effect=goal.effect, reward=reminder, for_the_phase=True
    )


def _perk_for_a_battle(perk: Upgrade, won: bool) -> Spoil:
    """It tells the force's step which perk the battle was fought with."""
    if won or "discount" not in perk.numbers:
        return Spoil(id=perk.id, name=perk.name)
    change = -perk.numbers["discount"]
    discount = Perk(number="price", only="increase-supply-limit", by=change, uses=1, battles=1)
    return Spoil(id=perk.id, name=perk.name, reward=Reward(perks=(discount,)))


def _command_points(alliance: Alliance) -> int:
    return max(0, alliance.scores[CAMPAIGN_POINTS])


def _strategic_then_campaign_points(alliance: Alliance) -> tuple[int, int]:
    return alliance.scores[STRATEGIC_POINTS], alliance.scores[CAMPAIGN_POINTS]


def _explained(entry: Explained) -> str:
    return f"{entry.name}: {entry.effect}"


def _path(attempts: list[Attempt]) -> str:
    settled = [attempt for attempt in attempts if attempt.succeeded is not None]
    return " ".join(
        f"{attempt.goal.name}: {'succeeded' if attempt.succeeded else 'failed'}."
        for attempt in settled
    )


def _table(title: str, heading: str, texts: dict[Alliance, str]) -> Table:
    rows = tuple(TableRow(label=alliance.name, cells=(text,)) for alliance, text in texts.items())
    return Table(title=title, columns=("Alliance", heading), rows=rows)
