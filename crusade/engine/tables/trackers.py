"""What a force or a unit keeps track of: numbers, which are counters, and everything else."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from crusade.engine.tables.base import MOST_PARTS, Count, PositiveCount, Reference
from crusade.engine.tables.needs import NO_NEEDS, Needs
from warledger.core.facts import Value
from warledger.core.names import Name, Prose, RuleEntry, RuleId

MOST_OPTIONS = 100
MOST_RECORDS = 100


class Stage(RuleEntry):
    """A stretch of a counter's track, from this value up to the next stage's."""

    at: Annotated[int, Field(ge=-999, le=999)] = Field(title="From")
    effect: Prose = Field("", title="What it does")


class Kept(RuleEntry):
    effect: Prose = Field("", title="What it counts")
    on: Literal["force", "unit"] = Field("force", title="Kept on each")
    # It is shown only for those who meet these.
    needs: Needs = Field(NO_NEEDS, title="Limits")
    # Bookkeeping, which is left out of the picture on the force's page.
    minor: bool = Field(False, title="Left out of the picture")


class Counter(Kept):
    most: PositiveCount | None = Field(None, title="Highest value")
    least: Annotated[int, Field(ge=-999, le=0)] = Field(0, title="Lowest value")
    drawn_as: Literal["number", "pips", "track"] = Field("number", title="Drawn as")
    stages: tuple[Stage, ...] = Field((), title="Stage", max_length=MOST_PARTS)
    # The id of another counter, which holds the value that this one is climbing to.
    target: Reference | None = None

    def stage_at(self, value: int) -> Stage | None:
        return next((stage for stage in reversed(self.stages) if value >= stage.at), None)


class Option(RuleEntry):
    effect: Prose = Field("", title="What it does")
    # A system offers it only to a force that meets these.
    needs: Needs = NO_NEEDS


class Column(RuleEntry):
    """One value of each record. With `options`, it holds one of their ids."""

    kind: Literal["number", "flag", "choice"] = "number"
    options: tuple[Option, ...] = Field((), max_length=MOST_OPTIONS)


class Tracker(Kept):
    """A flag; a choice of one option; a set of options; a unit; or a short list of records."""

    kind: Literal["flag", "choice", "set", "unit", "records"] = Field("flag", title="Kind")
    options: tuple[Option, ...] = Field((), title="Option", max_length=MOST_OPTIONS)
    columns: tuple[Column, ...] = Field((), max_length=MOST_PARTS)
    # A `list` shows what is held. A `track` shows every option in order, and a `grid` shows every
    # option or record, so many `across`.
    drawn_as: Literal["list", "track", "grid"] = Field("list", title="Drawn as")
    across: Count = 3
    # The keyword that the unit in a `unit` tracker has.
    keyword: Name | None = None
    for_a_battle: bool = Field(False, title="Set anew before each battle")
    for_a_chapter: bool = Field(False, title="Cleared when a chapter or a season begins")


class Record(Value):
    """One row of a `records` tracker, such as a planet or a pilot."""

    name: Prose
    # By the column's id.
    values: dict[RuleId, bool | int | RuleId] = Field({}, max_length=MOST_PARTS)
    unit: UUID | None = None

    def number(self, column: str) -> int:
        value = self.values.get(column)
        return value if isinstance(value, int) else 0

    def flag(self, column: str) -> bool:
        return bool(self.values.get(column))

    def option(self, column: str) -> str:
        value = self.values.get(column)
        return value if isinstance(value, str) else ""

    def changed(self, column: str, value: bool | int | str) -> "Record":
        return self.model_copy(update={"values": {**self.values, column: value}})


class Tracked(Value):
    """What a tracker holds. Each kind uses one field, and a tracker with none is not set."""

    flag: bool = False
    options: tuple[RuleId, ...] = Field((), max_length=MOST_OPTIONS)
    unit: UUID | None = None
    records: tuple[Record, ...] = Field((), max_length=MOST_RECORDS)


NOT_SET = Tracked()
