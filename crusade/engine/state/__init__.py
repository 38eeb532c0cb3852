"""What a fold builds: forces and their cards, with the lines that explain every total."""

from crusade.engine.state.cards import Card, FailedTest, Honour
from crusade.engine.state.forces import Crusade, Force, Fought, GrantedPerk
from crusade.engine.state.lines import Line, Occasion, Total

__all__ = [
    "Card",
    "Crusade",
    "FailedTest",
    "Force",
    "Fought",
    "GrantedPerk",
    "Honour",
    "Line",
    "Occasion",
    "Total",
]
