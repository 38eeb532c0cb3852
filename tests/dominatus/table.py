"""A score sheet played on the engine alone."""

from dominatus.engine import scoring, sheet
from dominatus.engine.cards import deck
from dominatus.engine.missions import Contender, Setup
from warledger.taps import Tap


class Table:
    """Both sides play `mission`. Cells are the first player's, less the leading `0.`."""

    def __init__(self, mission="battlefield-dominance", upgrades=()):
        sides = Contender(name="One", upgrades=upgrades), Contender(name="Two")
        self.setup, self.marks = Setup(sides=sides, played=(mission, mission)), {}

    def tap(self, cell, value=1, op="set", side=0):
        tap = Tap("id", f"{side}.{cell}", op, value)
        sheet.apply(self.setup, self.marks, tap, lambda side, shuffles, cards: cards)
        return self

    @property
    def column(self):
        return sheet.columns(self.setup, self.marks)[0]

    @property
    def score(self):
        return scoring.scores(self.setup, self.marks, deck().numbers)[0]

    def hand(self, page):
        return [held.card.slug for held in self.column.hand.tactical if held.in_hand(page)]
