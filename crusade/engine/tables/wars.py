"""The shape of `rules_data/crusade/wars/`: a book's alliances, phases and scores."""

from functools import cached_property

from pydantic import Field

from crusade.engine.tables.base import MOST_PARTS, Count, Points, Reference
from crusade.engine.tables.entries import Reward
from warledger.core.facts import Value
from warledger.core.names import Prose, RuleEntry, RuleId, by_id, name_key

MOST_PHASES = 10


class Explained(RuleEntry):
    effect: Prose = ""


class Score(Explained):
    """A number that each alliance keeps."""

    # Whether it returns to 0 when a phase begins.
    resets: bool = False
    # Left off the scoreboard, because one of the war's tables shows it.
    minor: bool = False
    # Known only to its alliance, until the phase's secrets are revealed.
    secret: bool = False


class BattleSize(RuleEntry):
    """What each result is worth, in a battle of up to so many points."""

    up_to: Points
    loss: Count
    draw: Count
    win: Count


class Spoil(Explained):
    """Something that the war gives a force. Its book's system can have a rule for its id."""

    reward: Reward = Reward()
    # Whether its perks and its tracker end with the phase, or when the force changes sides.
    for_the_phase: bool = False


class Upgrade(Spoil):
    """Something that an alliance wins or picks. `numbers` are what its rule counts with."""

    numbers: dict[RuleId, int] = Field({}, max_length=MOST_PARTS)


class Badge(Upgrade):
    """One that the war awards to a force of an alliance. `numbers` are what it takes."""

    alliance: Reference
    # The sites that its alliance must control.
    sites: tuple[Reference, ...] = Field((), max_length=MOST_PARTS)


class Outcome(Value):
    """Where a goal leads: the ids of the next goal and of an upgrade."""

    goal: Reference = ""
    upgrade: Reference = ""


class Goal(Explained):
    # 0 and empty are any.
    phase: Count = 0
    alliance: Reference = ""
    # What a player is asked after a battle, for a goal that is met at the table.
    question: Prose = ""
    success: Outcome = Outcome()
    failure: Outcome = Outcome()
    numbers: dict[RuleId, int] = Field({}, max_length=MOST_PARTS)


class PhaseRules(Value):
    # What its end pays, from first place down.
    prizes: tuple[Count, ...] = Field((), max_length=MOST_PARTS)


class WarRules(RuleEntry):
    """Its id is its book's."""

    # The rules in words, for the war's page.
    told: tuple[Explained, ...] = Field((), max_length=MOST_PARTS)
    readings: tuple[Prose, ...] = Field((), max_length=MOST_PARTS)
    alliances: tuple[Explained, ...] = Field(min_length=2, max_length=MOST_PARTS)
    fewest_alliances: Count = 2
    phases: tuple[PhaseRules, ...] = Field(min_length=1, max_length=MOST_PHASES)
    scores: tuple[Score, ...] = Field(max_length=MOST_PARTS)
    # From the smallest up.
    sizes: tuple[BattleSize, ...] = Field((), max_length=MOST_PARTS)
    sites: tuple[Explained, ...] = Field((), max_length=MOST_PARTS)
    goals: tuple[Goal, ...] = Field((), max_length=MOST_PARTS)
    upgrades: tuple[Upgrade, ...] = Field((), max_length=MOST_PARTS)
    badges: tuple[Badge, ...] = Field((), max_length=MOST_PARTS)
    numbers: dict[RuleId, int] = Field({}, max_length=MOST_PARTS)
    # The ids of the forces' counters that the war counts: what a battle adds to one, and what a
    # force holds of the other as a phase ends.
    earned_in_battle: Reference = ""
    held_at_the_end: Reference = ""

    @cached_property
    def alliance(self) -> dict[str, Explained]:
        return by_id(self.alliances)

    @cached_property
    def score(self) -> dict[str, Score]:
        return by_id(self.scores)

    @cached_property
    def site(self) -> dict[str, Explained]:
        return by_id(self.sites)

    @cached_property
    def goal(self) -> dict[str, Goal]:
        return by_id(self.goals)

    @cached_property
    def upgrade(self) -> dict[str, Upgrade]:
        return by_id(self.upgrades)

    @cached_property
    def has_secrets(self) -> bool:
        return any(score.secret for score in self.scores)

    def size_of(self, points_limit: int) -> BattleSize:
        """The smallest that the points fit in, or else the largest."""
        return next((size for size in self.sizes if points_limit <= size.up_to), self.sizes[-1])

    def alliance_of(self, team: str) -> str:
        """The id of the alliance that a team is, or nothing. They are matched by name."""
        named = (entry.id for entry in self.alliances if name_key(entry.name) == name_key(team))
        return next(named, "")
