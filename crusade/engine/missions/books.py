"""The shape of `rules_data/crusade/missions/`, which has a file for each campaign book.

A mission's victor's bonus is not here: it is with the book's other rewards, under the same id.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal

from pydantic import model_validator

from warledger.core.assets import ASSETS, read_rules
from warledger.core.facts import Value
from warledger.core.names import RuleEntry, RuleId, by_id
from warledger.core.scoring_lines import ScoringLine
from warledger.core.sheet_pages import ROUNDS

FOLDER = "crusade/missions"

Role = Literal["attacker", "defender"]
# Rules that the app does not work out: the text of each, by its name.
Reminders = dict[str, str]


class Line(ScoringLine):
    # None if both sides can score it.
    role: Role | None = None


class Objective(Value):
    name: str
    lines: tuple[Line, ...]
    # The most VP that it gives one side in a round, and in the battle.
    round_cap: int | None = None
    cap: int | None = None
    note: str = ""

    @model_validator(mode="before")
    @classmethod
    def _share_timing(cls, written: dict[str, Any]) -> dict[str, Any]:
        """An objective's `when` and `from_round` apply to each line that has none of its own."""
        objective = dict(written)
        timing = {"when": objective.pop("when")}
        if "from_round" in objective:
            timing["rounds"] = tuple(range(objective.pop("from_round"), ROUNDS.stop))
        return objective | {"lines": [timing | line for line in objective["lines"]]}

    @property
    def caps(self) -> str:
        """Its limits in words, or nothing if it has none."""
        limits = []
        if self.round_cap:
            limits.append(f"{self.round_cap} VP a round")
        if self.cap:
            limits.append(f"{self.cap} VP in the battle")
        return f"At most {' and '.join(limits)}." if limits else ""


class Outcome(Value):
    id: RuleId
    text: str
    # The VP that each role scores.
    attacker: int
    defender: int


class Ending(Value):
    """An objective that scores both sides at once, by how the battle came out."""

    name: str
    outcomes: tuple[Outcome, ...]
    note: str = ""


class Switch(Value):
    """A face that sends the roll to another table."""

    face: int
    table: RuleId


class Table(RuleEntry):
    # The battle sizes that it is for, in words.
    sizes: str
    # A battle uses the tables with the highest `from_points` that it reaches.
    from_points: int = 0
    # The faces of the D6 that choose it, when a battle has several tables.
    chosen_on: tuple[int, ...] = ()
    die: Literal["D6", "D33"] = "D6"
    switch: Switch | None = None
    note: str = ""


class Mission(RuleEntry):
    table: RuleId
    faces: tuple[int, ...]
    hellscape: str = ""
    rules: Reminders
    objectives: tuple[Objective, ...] = ()
    ending: Ending | None = None

    @property
    def faces_in_words(self) -> str:
        return " or ".join(map(str, self.faces))

    @property
    def has_roles(self) -> bool:
        """Whether its score depends on who attacks."""
        lines = [line for objective in self.objectives for line in objective.lines]
        return self.ending is not None or any(line.role for line in lines)


class MissionBook(Value):
    # For an army that is Battle Ready.
    painted_vp: int
    # The most VP that a mission gives one side.
    mission_cap: int | None = None
    # The VP from progressive objectives that end the battle with that round, and win a tie.
    strategic_advantage: int | None = None
    tables: tuple[Table, ...]
    # For every mission, by heading.
    reminders: dict[str, Reminders]
    hellscapes: dict[str, Reminders] = {}
    missions: tuple[Mission, ...]

    @cached_property
    def mission(self) -> dict[str, Mission]:
        return by_id(self.missions)

    @cached_property
    def table(self) -> dict[str, Table]:
        return by_id(self.tables)

    @property
    def briefings(self) -> list["Briefing"]:
        return [Briefing(self, mission) for mission in self.missions]

    def on_table(self, table: Table) -> list[Mission]:
        return [mission for mission in self.missions if mission.table == table.id]

    def tables_for(self, points: int) -> list[Table]:
        reached = max(table.from_points for table in self.tables if table.from_points <= points)
        return [table for table in self.tables if table.from_points == reached]


@dataclass(frozen=True)
class Briefing:
    """A mission with what its book adds to it."""

    book: MissionBook
    mission: Mission

    @property
    def table(self) -> Table:
        return self.book.table[self.mission.table]

    @property
    def hellscape(self) -> Reminders:
        return self.book.hellscapes.get(self.mission.hellscape, {})


@cache
def of_book(book_id: str) -> MissionBook | None:
    """None for a book without missions of its own, such as the club tables."""
    if not book_id or not (ASSETS / "rules_data" / FOLDER / f"{book_id}.toml").is_file():
        return None
    return MissionBook.model_validate(read_rules(FOLDER, book_id))


def briefing(book_id: str, mission_id: str) -> Briefing | None:
    """None for a mission that is not in the book, such as one that a player typed."""
    book = of_book(book_id)
    if book is None or mission_id not in book.mission:
        return None
    return Briefing(book, book.mission[mission_id])
