"""The rules of a whole score sheet: each player's column of cells, and the sums over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dominatus.engine import lines, scoring, secondaries
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Mission, Numbers, deck
from dominatus.engine.cell_names import AgendaCard, PageNames, SideNames
from dominatus.engine.missions import Setup
from warledger.core.formulas import all_of, below, do, minus, put, quote, refuse
from warledger.core.scoring_lines import ScoringCell
from warledger.core.sheet_pages import END_PAGE, PAGES, SET_UP_PAGE
from warledger.core.taps import MOST_IN_A_CELL, Cell, Rules, by_hand, by_name

NOT_ENOUGH_CP = (
    "There is not that much CP to spend. "
    "Tick each Command phase that has begun, or add Other CP under Set-up."
)
# The ids of the Secondary Missions, from the top of the deck down.
DeckOrder = Sequence[str]


@dataclass(frozen=True)
class Column:
    """One player's cells, apart from their Secondary Missions."""

    side: int
    # Empty until both Force Dispositions are known.
    mission_id: str

    @property
    def mission(self) -> Mission | None:
        return deck().mission.get(self.mission_id)

    def primary(self, page: int) -> list[ScoringCell]:
        return lines.of_mission(self.side, page, self.mission_id)

    def conditions(self, earns: AgendaCard) -> list[Cell]:
        return lines.of_conditions(self.side, self.mission_id, earns)

    def general(self, page: int) -> dict[str, Cell]:
        """The cells of a page that belong to no card."""
        if page == SET_UP_PAGE:
            return _set_up_cells(self.side)
        if page == END_PAGE:
            return _end_cells(self.side)
        return _round_cells(self.side, page)


def _set_up_cells(side: int) -> dict[str, Cell]:
    names = SideNames(side)
    vp = mission_deck().scoring.battle_ready
    return {
        "ready": Cell(name=names.ready, label="Battle Ready", note=f"{vp} VP", worth=vp),
        "cp": by_hand(names.other_cp, "Other CP", "Ignores the CP limit for a round", worth=0),
    }


def _round_cells(side: int, page: int) -> dict[str, Cell]:
    names = PageNames(side, page)
    numbers = mission_deck().scoring
    extra_spent = minus("value", names.spent)
    overspends = all_of(below(names.spent, "value"), below(SideNames(side).cp, extra_spent))
    return {
        "command": Cell(
            name=names.command,
            label="Command phase begun",
            note=f"+{numbers.cp_a_command_phase} CP to both",
        ),
        "draw": Cell(
            name=names.draw,
            label="Draw Secondaries",
            after=[put(names.draw, 0), put(names.command, 1), do("draw")],
            variables={"side": side, "round": page},
        ),
        "gained": Cell(
            name=names.gained,
            label="Gained another CP",
            note=f"At most {numbers.other_cp_a_round} a round, discards included",
        ),
        "spent": Cell(
            name=names.spent,
            label="CP spent",
            most=MOST_IN_A_CELL,
            before=[refuse(overspends, "not-enough-cp", quote(NOT_ENOUGH_CP))],
        ),
        "primary": _other_primary(names),
        "secondary": by_hand(
            names.other_secondary, "Other Secondary VP", "Counts towards the VP limits"
        ),
    }


def _end_cells(side: int) -> dict[str, Cell]:
    return {
        "primary": _other_primary(PageNames(side, END_PAGE)),
        "other": by_hand(SideNames(side).other_vp, "Other VP", "Ignores the VP limits"),
    }


def _other_primary(names: PageNames) -> Cell:
    return by_hand(names.other_primary, "Other Primary VP", "Counts towards the VP limits")


def columns(setup: Setup) -> list[Column]:
    return [Column(side, card.id if card else "") for side, card in enumerate(setup.missions)]


@cache
def column_rules(column: Column) -> Rules:
    cells: list[Cell] = []
    for page in PAGES:
        cells += column.general(page).values()
        cells += column.primary(page)
    cells += column.conditions("first")
    cells += column.conditions("second")
    mission = Rules(by_name(cells), scoring.mission_formulas(column.side, column.mission_id))
    sums = Rules(formulas=scoring.side_formulas(column.side))
    return mission | secondaries.rules(column.side) | sums


def rules(setup: Setup, numbers: Numbers, decks: Sequence[Sequence[DeckOrder]]) -> Rules:
    """`decks` holds, for each side, the orders that its Secondary deck goes through."""
    whole = Rules(formulas=scoring.game_formulas(setup, numbers))
    for column, orders in zip(columns(setup), decks, strict=True):
        whole |= secondaries.deck_rules(column.side, orders) | column_rules(column)
    return whole
