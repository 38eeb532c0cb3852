"""A mission's score sheet: each side's column of cells, and the sums over them.

Sheets store the names of cells and phones post them, so their text never changes. Each begins with
its side and its page:

    0.0.attacks                      side 0 is the Attacker
    1.3.supply-raid.held             a line of the mission, for side 1 in round 3
    both.6.spawning-ground.spawned   an outcome, which scores both sides

A line's name has its mission in it, so changing the mission by mistake loses no marks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from crusade.engine.facts import Result
from crusade.engine.missions.books import Line, Mission, MissionBook, Objective, Outcome
from warledger.core.formulas import (
    Formula,
    Marks,
    Sums,
    all_of,
    any_of,
    below,
    either,
    equal,
    least,
    minus,
    most,
    no,
    quote,
    times,
    total,
    words,
)
from warledger.core.scoring_lines import ScoringCell, cells_on_page
from warledger.core.sheet_pages import END_PAGE, PAGES, ROUNDS, SET_UP_PAGE, SIDES, page_of
from warledger.core.taps import Cell, Rules, by_hand, by_name, one_of

Formulas = Iterator[tuple[str, Formula]]


class ObjectiveCells(NamedTuple):
    # Its place in the mission, which names its sums.
    number: int
    objective: Objective
    cells: list[ScoringCell]


class Score(NamedTuple):
    victory_points: int
    # None until the sheet knows who attacks and, on level scores, who has strategic advantage.
    result: Result | None


@dataclass(frozen=True)
class Column:
    """One side's cells and sums."""

    book: MissionBook
    mission: Mission
    side: int
    name: str

    @property
    def enemy(self) -> int:
        return 1 - self.side

    @property
    def painted(self) -> Cell:
        vp = self.book.painted_vp
        name = f"{self.side}.{SET_UP_PAGE}.painted"
        return Cell(name=name, label="Battle Ready", note=f"{vp} VP", worth=vp)

    @property
    def other_vp(self) -> Cell:
        return by_hand(f"{self.side}.{END_PAGE}.other", "Other VP", "Ignores the VP limits")

    def objectives_on(self, page: int) -> list[ObjectiveCells]:
        """The objectives that can score on a page."""
        return self._objectives_by_page[page]

    @cached_property
    def _objectives_by_page(self) -> dict[int, list[ObjectiveCells]]:
        by_page: dict[int, list[ObjectiveCells]] = {page: [] for page in PAGES}
        for page in PAGES:
            for number, objective in enumerate(self.mission.objectives):
                if cells := self._cells(objective, page):
                    by_page[page].append(ObjectiveCells(number, objective, cells))
        return by_page

    def _cells(self, objective: Objective, page: int) -> list[ScoringCell]:
        lines = {
            f"{self.side}.{page}.{self.mission.id}.{line.id}": line for line in objective.lines
        }
        return [
            replace(cell, offered=self._counts(lines[cell.name], page))
            for cell in cells_on_page(lines, page)
        ]

    def _counts(self, line: Line, page: int) -> Formula:
        """A line counts in a round that is played, for a side that has its role."""
        has_role = f"{self.side}.{line.role}" if line.role else 1
        return all_of(f"played.{page}", has_role)

    @property
    def cells(self) -> list[Cell]:
        cells = [self.painted]
        for page in PAGES:
            for scored in self.objectives_on(page):
                cells += scored.cells
        return [*cells, self.other_vp]

    def score(self, sums: Sums) -> Score:
        vp = sums[f"{self.side}.total"]
        if sums["roles-missing"] or sums["undecided"]:
            return Score(vp, None)
        if sums[f"{self.side}.wins"]:
            return Score(vp, "win")
        if sums[f"{self.enemy}.wins"]:
            return Score(vp, "loss")
        return Score(vp, "draw")

    def formulas(self) -> Formulas:
        side = self.side
        yield f"{side}.attacker", _attacks(side)
        yield f"{side}.defender", _attacks(self.enemy)
        for page in PAGES:
            yield from self._page_formulas(page)

        objectives = []
        for number, objective in enumerate(self.mission.objectives):
            name = f"{side}.objective.{number}"
            earned = total(*(f"{name}.{page}" for page in PAGES))
            yield name, _capped(earned, objective.cap)
            objectives.append(name)
        yield f"{side}.ending", total(*map(self._vp_from, _outcomes(self.mission)))

        earned = total(*objectives, f"{side}.ending")
        yield f"{side}.mission", _capped(earned, self.book.mission_cap)
        yield f"{side}.over-the-cap", minus(f"{side}.mission", earned)
        yield f"{side}.painted", times(self.painted.name, self.book.painted_vp)
        in_all = total(f"{side}.mission", f"{side}.painted", self.other_vp.name)
        yield f"{side}.total", most(in_all, 0)

    def _page_formulas(self, page: int) -> Formulas:
        names = []
        on_offer = []
        for number, objective, cells in self.objectives_on(page):
            offers = f"{self.side}.offers.{number}.{page}"
            yield offers, any_of(*(cell.offered for cell in cells))
            on_offer.append(offers)

            name = f"{self.side}.objective.{number}.{page}"
            earned = total(*(times(cell.offered, cell.vp) for cell in cells))
            yield name, _capped(earned, objective.round_cap)
            names.append(name)
        yield f"{self.side}.page.{page}", total(*names)
        yield f"{self.side}.idle.{page}", no(any_of("roles-missing", *on_offer))

    def _vp_from(self, outcome: Outcome) -> Formula:
        as_attacker = times(f"{self.side}.attacker", outcome.attacker)
        as_defender = times(f"{self.side}.defender", outcome.defender)
        return times(_outcome_name(self.mission, outcome), total(as_attacker, as_defender))


@dataclass(frozen=True)
class Sheet:
    """The rules of one battle's sheet. `names` are those of its two sides."""

    book: MissionBook
    mission: Mission
    names: Sequence[str]

    @cached_property
    def columns(self) -> list[Column]:
        return [Column(self.book, self.mission, side, self.names[side]) for side in SIDES]

    @cached_property
    def attackers(self) -> list[Cell]:
        cells = [Cell(name=_attacks(side), label=self.names[side]) for side in SIDES]
        return one_of("attacker", cells)

    @cached_property
    def outcomes(self) -> list[Cell]:
        cells = [
            Cell(
                name=_outcome_name(self.mission, outcome),
                label=outcome.text,
                note=f"Attacker {outcome.attacker} VP, Defender {outcome.defender} VP",
            )
            for outcome in _outcomes(self.mission)
        ]
        return one_of("outcome", cells)

    @cached_property
    def first_to_advantage(self) -> list[Cell]:
        """The rounds cannot tell who came first, if both sides get there in the same one."""
        if not self.book.strategic_advantage:
            return []
        cells = [
            Cell(name=_came_first(side), label=self.names[side], offered="both-reached")
            for side in SIDES
        ]
        return one_of("first", cells)

    @cached_property
    def rules(self) -> Rules:
        cells = list(self.attackers)
        formulas: dict[str, Formula] = {f"played.{page}": 1 for page in PAGES}
        for column in self.columns:
            cells += column.cells
            formulas.update(column.formulas())
        if self.book.strategic_advantage:
            formulas.update(_advantage_formulas(self.book.strategic_advantage))
        formulas.update(self._result_formulas())
        return Rules(by_name([*cells, *self.outcomes, *self.first_to_advantage]), formulas)

    def scores(self, marks: Marks) -> list[Score]:
        sums = self.rules.over(marks)
        return [column.score(sums) for column in self.columns]

    def has_begun(self, marks: Marks) -> bool:
        """Whether anything is marked beyond the set-up."""
        return any(name in self.rules.cells and page_of(name) != SET_UP_PAGE for name in marks)

    def with_attacker(self, marks: Marks, side: int) -> Marks:
        """The marks with this side as the Attacker, unless they already name one."""
        if any(cell.name in marks for cell in self.attackers):
            return marks
        return marks | {_attacks(side): 1}

    def _result_formulas(self) -> Formulas:
        attacker_is_known = any_of(*map(_attacks, SIDES))
        first_is_known = any_of(*map(_came_first, SIDES))
        yield "roles-missing", no(attacker_is_known) if self.mission.has_roles else 0
        yield "level", equal("0.total", "1.total")
        yield "undecided", all_of("level", "both-reached", no(first_is_known))

        margin = either("level", quote(" on strategic advantage"), quote(""))
        verdict = either("undecided", quote("Level: who got there first?"), quote("A draw"))
        for column in self.columns:
            side = column.side
            ahead = below(f"{column.enemy}.total", f"{side}.total")
            yield f"{side}.wins", any_of(ahead, all_of("level", f"{side}.advantage"))
            victory = words(quote(f"Victory for {column.name}"), margin)
            verdict = either(f"{side}.wins", victory, verdict)
        yield "verdict", either("roles-missing", quote("Who is the Attacker?"), verdict)


def _advantage_formulas(needed_vp: int) -> Formulas:
    """The battle ends with the round in which a side reaches the VP. Later ones score nothing."""
    for last_round in ROUNDS:
        for side in SIDES:
            so_far = total(*(f"{side}.page.{page}" for page in ROUNDS if page <= last_round))
            yield f"{side}.reached.{last_round}", no(below(so_far, needed_vp))
        by_either = any_of(*(f"{side}.reached.{last_round}" for side in SIDES))
        yield f"over-after.{last_round}", by_either
        if last_round + 1 in ROUNDS:
            yield f"played.{last_round + 1}", no(f"over-after.{last_round}")

    yield "last-round", total(*(f"played.{page}" for page in ROUNDS))

    reached = {side: f"{side}.reached.{ROUNDS[-1]}" for side in SIDES}
    yield "both-reached", all_of(*reached.values())
    for side in SIDES:
        yield f"{side}.advantage", either("both-reached", _came_first(side), reached[side])


def _attacks(side: int) -> str:
    return f"{side}.{SET_UP_PAGE}.attacks"


def _came_first(side: int) -> str:
    return f"{side}.{END_PAGE}.first"


def _outcomes(mission: Mission) -> Sequence[Outcome]:
    return mission.ending.outcomes if mission.ending else ()


def _outcome_name(mission: Mission, outcome: Outcome) -> str:
    return f"both.{END_PAGE}.{mission.id}.{outcome.id}"


def _capped(vp: Formula, cap: int | None) -> Formula:
    return least(vp, cap) if cap else vp
