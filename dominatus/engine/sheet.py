"""A score sheet's cells, each named `side.page.what`, and the rules of a whole sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dominatus.engine import lines, scoring, secondaries
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Mission, Numbers, deck
from dominatus.engine.lines import AFTER, BEFORE, PAGES, ROUNDS
from dominatus.engine.missions import Setup
from warledger.core.formulas import all_of, below, do, minus, put, quote, refuse
from warledger.core.taps import MOST_IN_A_CELL, Cell, Rules, by_name

NO_CP = (
    "There is not that much CP to spend. "
    "Tick each Command phase that has begun, or add Other CP under Set-up."
)


@dataclass(frozen=True)
class Column:
    """One player's half of the sheet, but for their Secondaries."""

    side: int
    mission_slug: str

    @property
    def mission(self) -> Mission | None:
        return deck().mission.get(self.mission_slug)

    def primary(self, page: int) -> list[lines.ScoringCell]:
        return lines.of_mission(self.side, page, self.mission_slug)

    def conditions(self, card: str) -> list[Cell]:
        return lines.of_conditions(self.side, self.mission_slug, card)

    def general(self, page: int) -> dict[str, Cell]:
        """The cells that belong to no card."""
        prefix = f"{self.side}.{page}."
        primary = _by_hand(f"{prefix}primary", "Other Primary VP", "Within the caps")
        if page == BEFORE:
            cells = _before(prefix)
        elif page in ROUNDS:
            secondary = _by_hand(f"{prefix}secondary", "Other Secondary VP", "Within the caps")
            cells = [*_in_a_round(self.side, page), primary, secondary]
        else:
            cells = [primary, _by_hand(f"{prefix}other", "Other VP", "Outside every cap")]
        return {cell.name.removeprefix(prefix): cell for cell in cells}


def _by_hand(name: str, label: str, note: str, worth: int = 1) -> Cell:
    return Cell(
        name=name, label=label, note=note, least=-MOST_IN_A_CELL, most=MOST_IN_A_CELL, worth=worth
    )


def _before(prefix: str) -> list[Cell]:
    vp = mission_deck().scoring.battle_ready
    return [
        Cell(name=f"{prefix}ready", label="Battle Ready", note=f"{vp} VP", worth=vp),
        _by_hand(f"{prefix}cp", "Other CP", "Outside the limit for a round", worth=0),
    ]


def _in_a_round(side: int, page: int) -> list[Cell]:
    numbers = mission_deck().scoring
    command, draw, gained, spent = (
        f"{side}.{page}.{what}" for what in ("command", "draw", "gained", "spent")
    )
    overspent = all_of(below(spent, "value"), below(f"{side}.cp", minus("value", spent)))
    return [
        Cell(
            name=command,
            label="Command phase begun",
            note=f"+{numbers.cp_a_command_phase} CP to both",
        ),
        Cell(
            name=draw,
            label="Draw Secondaries",
            after=[put(draw, 0), put(command, 1), do("draw")],
            variables={"side": side, "round": page},
        ),
        Cell(
            name=gained,
            label="Gained another CP",
            note=f"At most {numbers.other_cp_a_round} a round, discards included",
        ),
        Cell(
            name=spent,
            label="CP spent",
            most=MOST_IN_A_CELL,
            before=[refuse(overspent, "not-enough-cp", quote(NO_CP))],
        ),
    ]


def columns(setup: Setup) -> list[Column]:
    return [Column(side, card.id if card else "") for side, card in enumerate(setup.missions)]


@cache
def rules_of(column: Column) -> Rules:
    cells: list[Cell] = []
    for page in PAGES:
        cells += [*column.general(page).values(), *column.primary(page)]
        if page == AFTER:
            cells += column.conditions("first") + column.conditions("second")
    own = Rules(by_name(cells), scoring.of_mission(column.side, column.mission_slug))
    return own | secondaries.rules(column.side) | Rules(formulas=scoring.of_side(column.side))


def rules(setup: Setup, numbers: Numbers, decks: Sequence[Sequence[Sequence[str]]]) -> Rules:
    """`decks` holds each side's orders of the Secondaries, for `secondaries.shuffled`."""
    whole = Rules(formulas=scoring.of_game(setup, numbers))
    for column, orders in zip(columns(setup), decks, strict=True):
        whole |= secondaries.shuffled(column.side, orders) | rules_of(column)
    return whole
