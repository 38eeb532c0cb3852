"""A card's scoring lines, as cells on one page of a score sheet."""

from collections.abc import Sequence
from functools import cache

from dominatus.engine.cards import deck
from dominatus.engine.cell_names import AgendaCard, CardRoundNames
from warledger.core.scoring_lines import ScoringCell, ScoringLine, When, cells_on_page
from warledger.core.sheet_pages import END_PAGE
from warledger.core.taps import Cell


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
    return cells_on_page(lines, page, one_group=names.tactical_lines)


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
    second_cells = [cell for cell in cells_on_page(their_turn, page) if cell.name in scores_twice]
    return sorted(cells_on_page(own_turn, page) + second_cells, key=_order_of_play)


def _in_turn(line: ScoringLine, turn: When) -> ScoringLine:
    return line.model_copy(update={"when": turn}) if line.when == "any-turn" else line


def _order_of_play(cell: ScoringCell) -> int:
    if cell.line.when in ("command", "command-or-last-turn"):
        return 0
    return 2 if cell.line.when == "round" else 1
