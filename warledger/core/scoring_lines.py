"""The lines that a mission scores by, and their cells on one page of a score sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from warledger.core.facts import Value
from warledger.core.formulas import Action, Formula, either, least, most, put, times, when
from warledger.core.names import RuleId
from warledger.core.sheet_pages import END_PAGE, ROUNDS
from warledger.core.taps import MOST_IN_A_CELL, Cell

When = Literal[
    "turn",
    "any-turn",
    "command",
    "command-start",
    "command-or-last-turn",
    "command-unless-last",
    "their-command",
    "their-turn",
    "their-turn-or-end",
    "event",
    "round",
    "battle",
]
MOMENTS: dict[When, str] = {
    "turn": "End of your turn",
    "any-turn": "End of either turn",
    "command": "End of your Command phase",
    "command-start": "Start of your Command phase",
    "command-or-last-turn": "End of your Command phase (your turn, in round 5)",
    "command-unless-last": "End of your Command phase (your turn, if you go second in round 5)",
    "their-command": "End of their Command phase",
    "their-turn": "End of their turn",
    "their-turn-or-end": "End of their turn, or of round 5",
    "event": "As it happens",
    "round": "End of the round",
    "battle": "End of the battle",
}


class ScoringLine(Value):
    """One way to score VP in a mission: once, or for `each` thing counted.

    A `plus` line adds to the one above, and needs it. Of a run of `or` lines, only one scores.
    """

    id: RuleId
    text: str
    vp: int
    when: When
    rounds: tuple[int, ...] = ()
    each: bool = False
    link: Literal["plus", "or"] | None = None
    cap: int | None = None

    @property
    def moment(self) -> str:
        moment = MOMENTS[self.when]
        if not self.rounds:
            return moment
        if len(self.rounds) == 1:
            return f"{moment}, round {self.rounds[0]}"
        return f"{moment}, round {self.rounds[0]}–{self.rounds[-1]}"


@dataclass(frozen=True, kw_only=True)
class ScoringCell(Cell):
    line: ScoringLine
    # For a `plus` line, the cell that it adds to.
    above: "ScoringCell | None" = None

    @property
    def vp(self) -> Formula:
        earned = times(self.name, self.line.vp)
        return least(earned, self.line.cap) if self.line.cap else earned

    @property
    def counts_those_above(self) -> bool:
        """Whether it counts some of the things that the cell above counts."""
        return self.above is not None and self.line.each and self.above.line.each


def cells_on_page(
    lines: Mapping[str, ScoringLine], page: int, one_group: str = ""
) -> list[ScoringCell]:
    """A cell for each line that can score on this page. `lines` are by their cells' names."""
    cells: list[ScoringCell] = []
    for name, line in lines.items():
        if not _scores_on(line, page):
            continue
        cell = ScoringCell(
            name=name,
            label=line.text,
            note=_moment(line, page),
            most=MOST_IN_A_CELL if line.each else 1,
            group=one_group or name,
            worth=line.vp,
            line=line,
        )
        if line.link == "plus":
            cell = replace(cell, group="", above=cells[-1])
        elif line.link == "or":
            cell = replace(cell, group=one_group or cells[-1].group)
        cells.append(cell)
    return [replace(cell, after=_after_a_change(cell, cells)) for cell in cells]


def _scores_on(line: ScoringLine, page: int) -> bool:
    if line.when == "battle":
        return page == END_PAGE
    return page in (line.rounds or ROUNDS)


def _moment(line: ScoringLine, page: int) -> str:
    is_last_round = page == ROUNDS[-1]
    if line.when == "command-or-last-turn":
        return MOMENTS["turn" if is_last_round else "command"]
    if line.when == "command-unless-last" and not is_last_round:
        return MOMENTS["command"]
    if line.when == "their-turn-or-end" and not is_last_round:
        return MOMENTS["their-turn"]
    return MOMENTS[line.when]


def _after_a_change(cell: ScoringCell, card: Sequence[ScoringCell]) -> list[Action]:
    """The actions that keep a card's `or` and `plus` lines consistent with a changed cell."""
    if_marked = list(_once_marked(cell, card))
    limits = list(_limit_plus_lines(cell, card))
    return [when(cell.name, *if_marked), *limits] if if_marked else limits


def _once_marked(cell: ScoringCell, card: Sequence[ScoringCell]) -> Iterator[Action]:
    """A `plus` line raises the line above it. Any other line clears the rest of its group."""
    if cell.above:
        needed = cell.name if cell.counts_those_above else 1
        yield put(cell.above.name, most(cell.above.name, needed))
        yield from _once_marked(cell.above, card)
    for other in card:
        if cell.group and other.group == cell.group and other.name != cell.name:
            yield put(other.name, 0)
            yield from _limit_plus_lines(other, card)


def _limit_plus_lines(cell: ScoringCell, card: Sequence[ScoringCell]) -> Iterator[Action]:
    """A `plus` line cannot count more than the line above it allows."""
    for plus in card:
        if plus.above and plus.above.name == cell.name:
            allowed = cell.name if plus.counts_those_above else either(cell.name, plus.most, 0)
            yield put(plus.name, least(plus.name, allowed))
            yield from _limit_plus_lines(plus, card)
