"""The rows that pages read. Only `projection` sets the columns that follow from the ledger."""

from crusade.models.battles import Battle, Battles, BattleSide, ScoreSheet, battles_of
from crusade.models.campaigns import Chapter, book_of, pack_of, plays_codexes, rules_of
from crusade.models.colours import Colour
from crusade.models.forces import CrusadeCard, OrderOfBattle, Requisition
from crusade.models.stat_blocks import StoredStatBlock
from crusade.models.steps import OpenStep

__all__ = [
    "Battle",
    "BattleSide",
    "Battles",
    "Chapter",
    "Colour",
    "CrusadeCard",
    "OpenStep",
    "OrderOfBattle",
    "Requisition",
    "ScoreSheet",
    "StoredStatBlock",
    "battles_of",
    "book_of",
    "pack_of",
    "plays_codexes",
    "rules_of",
]
