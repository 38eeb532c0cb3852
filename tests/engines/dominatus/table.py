"""A score sheet played on the engine alone."""

import pytest

from dominatus.engine import scoring, sheet
from dominatus.engine.cards import deck
from dominatus.engine.missions import Contender, Setup
from warledger.core.facts import Refused
from warledger.core.taps import Tap


class Table:
    """Both sides play `mission`, from unshuffled decks. Cells are the first player's, less `0.`."""

    def __init__(self, mission="battlefield-dominance", upgrades=()):
        sides = Contender(name="One", upgrades=upgrades), Contender(name="Two")
        self.setup = Setup(sides=sides, played=(mission, mission))
        self.rules = sheet.rules(self.setup, deck().numbers, [[list(deck().secondary)]] * 2)
        self.marks = {}

    def tap(self, cell, value=1, op="set", side=0):
        self.marks = self.rules.after(Tap("id", f"{side}.{cell}", op, value), self.marks)
        return self

    def __getitem__(self, name):
        return self.rules.over(self.marks)[f"0.{name}"]

    @property
    def column(self):
        return sheet.columns(self.setup)[0]

    @property
    def score(self):
        return scoring.score(self.rules.over(self.marks), 0)

    @property
    def cells(self):
        return _of_the_first_player(self.rules.cells)

    @property
    def offered(self):
        return _of_the_first_player(cell.name for cell in self.rules.offered(self.marks))

    def hand(self, page):
        return [card for card in deck().secondary if self[f"{page}.{card}.in-hand"]]


def _of_the_first_player(names):
    return [name.removeprefix("0.") for name in names if name.startswith("0.")]


def refuses(rule, table, *tap):
    """Whether a tap is refused by this rule, and leaves the marks as they were."""
    before = dict(table.marks)
    with pytest.raises(Refused) as caught:
        table.tap(*tap)
    return caught.value.problems[0].rule == rule and table.marks == before
