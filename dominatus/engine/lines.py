"""A card's scoring lines, as cells on one page of a score sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dominatus.engine.cards import MOMENTS, ScoringLine, When, deck
from dominatus.engine.cell_names import END_PAGE, ROUNDS, AgendaCard, CardRoundNames
from warledger.core.formulas import Action, Formula, either, least, most, put, times, when
from warledger.core.taps import MOST_IN_A_CELL, Cell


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


@cache
def of_mission(side: int, page: int, mission_id: str) -> list[ScoringCell]:
    """A Primary Mission's or an Agenda's cells. There are none until the mission is known."""
    mission = deck().mission.get(mission_id)
    if mission is None:
        return []
    return _cells_for_both_turns(CardRoundNames(side, page, mission_id), mission.lines, page)


@cache
def of_fixed(side: int, page: int, card_id: str) -> list[ScoringCell]:
    lines = deck().secondary[card_id].fixed
    return _cells_for_both_turns(CardRoundNames(side, page, card_id), lines, page, fixed=True)


@cache
def of_tactical(side: int, page: int, card_id: str) -> list[ScoringCell]:
    """Scoring a Tactical card discards it, so it scores once, by one of its lines."""
    names = CardRoundNames(side, page, card_id)
    lines = {names.line(line.id): line for line in deck().secondary[card_id].lines}
    return _cells(lines, page, one_group=names.tactical_lines)


def of_conditions(side: int, mission_id: str, earns: AgendaCard) -> list[Cell]:
    """The conditions for an Agenda Achieved card. A Primary Mission has none."""
    agenda = deck().agenda.get(mission_id)
    if agenda is None:
        return []
    names = CardRoundNames(side, END_PAGE, mission_id)
    conditions = agenda.achieved_by if earns == "first" else agenda.second_card
    return [
        Cell(name=names.condition(earns, condition.id), label=condition.text)
        for condition in conditions
    ]


def _cells_for_both_turns(
    names: CardRoundNames, lines: Sequence[ScoringLine], page: int, fixed: bool = False
) -> list[ScoringCell]:
    """A line that scores at the end of either turn gets one cell for each."""
    own_turn = {}
    their_turn = {}
    scores_twice = set()
    for line in lines:
        second_name = names.line(line.id, fixed=fixed, their_turn=True)
        own_turn[names.line(line.id, fixed=fixed)] = _in_turn(line, "turn")
        their_turn[second_name] = _in_turn(line, "their-turn")
        if line.when == "any-turn":
            scores_twice.add(second_name)
    second_cells = [cell for cell in _cells(their_turn, page) if cell.name in scores_twice]
    return sorted(_cells(own_turn, page) + second_cells, key=_order_of_play)


def _in_turn(line: ScoringLine, turn: When) -> ScoringLine:
    return line.model_copy(update={"when": turn}) if line.when == "any-turn" else line


def _order_of_play(cell: ScoringCell) -> int:
    if cell.line.when in ("command", "command-or-last-turn"):
        return 0
    return 2 if cell.line.when == "round" else 1


def _cells(lines: dict[str, ScoringLine], page: int, one_group: str = "") -> list[ScoringCell]:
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
