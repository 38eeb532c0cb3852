"""A card's scoring lines as the cells of one round of a score sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dominatus.engine import battles
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import MOMENTS, Line, deck
from warledger.taps import MOST_IN_A_CELL, Cell, Marks

ROUNDS = range(1, mission_deck().scoring.rounds + 1)
# The sheet's first and last pages are numbered like rounds.
BEFORE, AFTER = 0, ROUNDS.stop
PAGES = range(BEFORE, AFTER + 1)


@dataclass(frozen=True, kw_only=True)
class ScoringCell(Cell):
    line: Line
    # The cell that a `plus` line needs.
    above: "ScoringCell | None" = None

    def vp(self, marks: Marks) -> int:
        earned = marks.get(self.name, 0) * self.line.vp
        return min(earned, self.line.cap or earned)

    @property
    def counts_those_above(self) -> bool:
        return self.above is not None and self.line.each and self.above.line.each


def offered(line: Line, page: int) -> bool:
    return page == AFTER if line.when == "battle" else page in (line.rounds or ROUNDS)


@cache
def of_mission(side: int, page: int, slug: str) -> list[ScoringCell]:
    mission = battles.mission_named(slug)
    return _each_turn(f"{side}.{page}.{slug}.", mission.lines if mission else (), page)


@cache
def of_fixed(side: int, page: int, slug: str) -> list[ScoringCell]:
    return _each_turn(f"{side}.{page}.{slug}.fixed-", deck().secondary[slug].fixed, page)


@cache
def of_tactical(side: int, page: int, slug: str) -> list[ScoringCell]:
    """Scoring the card discards it, so it scores once, by one of its lines."""
    card = f"{side}.{page}.{slug}"
    return _cells(f"{card}.", deck().secondary[slug].lines, page, group=card)


def _each_turn(prefix: str, lines: Sequence[Line], page: int) -> list[ScoringCell]:
    def ending(turn: str) -> list[Line]:
        return [
            line.model_copy(update={"when": turn}) if line.when == "any-turn" else line
            for line in lines
        ]

    theirs = _cells(f"{prefix}their-", ending("their-turn"), page)
    twice = {f"{prefix}their-{n}" for n, line in enumerate(lines, 1) if line.when == "any-turn"}
    cells = _cells(prefix, ending("turn"), page) + [cell for cell in theirs if cell.name in twice]
    # In the order of play, with the Command phase first.
    return sorted(
        cells, key=lambda cell: (cell.line.when == "round", "command" not in cell.line.when)
    )


def _cells(prefix: str, lines: Sequence[Line], page: int, group: str = "") -> list[ScoringCell]:
    cells: list[ScoringCell] = []
    for number, line in enumerate(lines, 1):
        if not offered(line, page):
            continue
        name, above = f"{prefix}{number}", cells[-1] if line.link == "plus" else None
        rivals = group or (cells[-1].group if line.link == "or" else name)
        cells.append(
            ScoringCell(
                name=name,
                label=line.text,
                note=_moment(line, page),
                most=MOST_IN_A_CELL if line.each else 1,
                group="" if above else rivals,
                worth=line.vp,
                line=line,
                above=above,
            )
        )
    return cells


def _moment(line: Line, page: int) -> str:
    last = page == ROUNDS[-1]
    if line.when == "command-or-last-turn":
        return MOMENTS["turn" if last else "command"]
    if line.when == "their-turn-or-end" and not last:
        return MOMENTS["their-turn"]
    return MOMENTS[line.when]


def mark(cell: Cell, value: int, beside: Sequence[Cell], marks: Marks) -> None:
    """Set a cell, and keep the either-or and cumulative lines `beside` it true to it."""
    marks[cell.name] = value
    if isinstance(cell, ScoringCell) and cell.above and value:
        needed = value if cell.counts_those_above else 1
        if marks.get(cell.above.name, 0) < needed:
            mark(cell.above, needed, beside, marks)
    for other in beside:
        if value and cell.group and other.group == cell.group and other.name != cell.name:
            mark(other, 0, beside, marks)
        elif isinstance(other, ScoringCell) and other.above and other.above.name == cell.name:
            most = value if other.counts_those_above or not value else other.most
            marks[other.name] = min(marks.get(other.name, 0), most)
