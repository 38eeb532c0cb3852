"""A score sheet's cells, each named `side.page.what`, and what a tap does to them."""

from dataclasses import dataclass
from functools import cached_property

from dominatus.engine import lines
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import Agenda, Mission
from dominatus.engine.lines import AFTER, BEFORE, PAGES, ROUNDS
from dominatus.engine.missions import Setup
from dominatus.engine.secondaries import Hand, Shuffle
from warledger.taps import MOST_IN_A_CELL, Cell, Marks, Tap, not_offered

PLACES = {f"{side}.{page}": (side, page) for side in (0, 1) for page in PAGES}


@dataclass
class Column:
    """One player's half of the sheet."""

    setup: Setup
    side: int
    marks: Marks

    @property
    def mission(self) -> Mission | None:
        return self.setup.missions[self.side]

    @cached_property
    def hand(self) -> Hand:
        return Hand(self.side, self.marks)

    def marked(self, page: int, what: str) -> int:
        return self.marks.get(f"{self.side}.{page}.{what}", 0)

    def primary(self, page: int) -> list[lines.ScoringCell]:
        return lines.of_mission(self.side, page, self.mission.slug) if self.mission else []

    def conditions(self, card: str) -> list[Cell]:
        """Those of an Agenda's `first` or `second` Agenda Achieved card."""
        if not isinstance(agenda := self.mission, Agenda):
            return []
        texts = agenda.achieved_by if card == "first" else agenda.second_card
        prefix = f"{self.side}.{AFTER}.{agenda.slug}.{card}"
        return [Cell(name=f"{prefix}-{n}", label=text) for n, text in enumerate(texts, 1)]

    def general(self, page: int) -> dict[str, Cell]:
        """The cells that belong to no card."""
        rules, prefix = mission_deck().scoring, f"{self.side}.{page}."

        def tick(what: str, label: str, note: str = "", worth: int = 0) -> Cell:
            return Cell(name=prefix + what, label=label, note=note, worth=worth)

        def manual(what: str, label: str, note: str, worth: int = 1) -> Cell:
            least, most = -MOST_IN_A_CELL, MOST_IN_A_CELL
            return Cell(
                name=prefix + what, label=label, note=note, least=least, most=most, worth=worth
            )

        primary = manual("primary", "Other Primary VP", "Within the caps")
        if page == BEFORE:
            cells = [
                tick("ready", "Battle Ready", f"{rules.battle_ready} VP", rules.battle_ready),
                manual("cp", "Other CP", "Outside the limit for a round", worth=0),
            ]
        elif page in ROUNDS:
            cells = [
                tick("command", "Command phase begun", f"+{rules.cp_a_command_phase} CP to both"),
                tick("draw", "Draw Secondaries"),
                tick(
                    "gained",
                    "Gained another CP",
                    f"At most {rules.other_cp_a_round} a round, discards included",
                ),
                Cell(name=f"{prefix}spent", label="CP spent", most=MOST_IN_A_CELL),
                primary,
                manual("secondary", "Other Secondary VP", "Within the caps"),
            ]
        else:
            cells = [primary, manual("other", "Other VP", "Outside every cap")]
        return {cell.name.removeprefix(prefix): cell for cell in cells}

    def cells(self, page: int) -> list[Cell]:
        conditions = self.conditions("first") + self.conditions("second") if page == AFTER else []
        return [*self.general(page).values(), *self.primary(page), *conditions]

    def tap(self, page: int, tap: Tap, shuffle: Shuffle) -> None:
        own, secondary = self.cells(page), self.hand.cells(page)
        if (
            cell := next((cell for cell in own + secondary if cell.name == tap.cell), None)
        ) is None:
            raise not_offered()
        value = cell.after(tap, self.marks)
        if value == self.marks.get(cell.name, 0):
            return
        if cell.name.endswith(".draw"):
            self.marks[f"{self.side}.{page}.command"] = 1
            self.hand.draw(page, shuffle)
        elif cell in own:
            lines.mark(cell, value, own, self.marks)
        else:
            self.hand.mark(cell, value, secondary, shuffle)


def columns(setup: Setup, marks: Marks) -> list[Column]:
    return [Column(setup, side, marks) for side in (0, 1)]


def apply(setup: Setup, marks: Marks, tap: Tap, shuffle: Shuffle) -> None:
    if (place := PLACES.get(".".join(tap.cell.split(".")[:2]))) is None:
        raise not_offered()
    side, page = place
    Column(setup, side, marks).tap(page, tap, shuffle)
    for name in [name for name, value in marks.items() if not value]:
        del marks[name]
