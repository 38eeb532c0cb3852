"""The rows that pages read. Only `projection` sets the columns that follow from the ledger."""

from crusade.models.battles import Battle, Battles, BattleSide, battles_of
from crusade.models.campaigns import Chapter, pack_of, rules_of
from crusade.models.forces import CrusadeCard, OrderOfBattle, Requisition

__all__ = [
    "Battle",
    "BattleSide",
    "Battles",
    "Chapter",
    "CrusadeCard",
    "OrderOfBattle",
    "Requisition",
    "battles_of",
    "pack_of",
    "rules_of",
]
