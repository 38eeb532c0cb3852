"""The rows that pages read. Only `projection` sets the columns that follow from the ledger."""

from crusade.models.battles import Battle, Battles, BattleSide, battles_of
from crusade.models.campaigns import Chapter, pack_of, rules_of
from crusade.models.colours import Colour
from crusade.models.forces import CrusadeCard, OrderOfBattle, Requisition
from crusade.models.stat_blocks import StoredStatBlock

__all__ = [
    "Battle",
    "BattleSide",
    "Battles",
    "Chapter",
    "Colour",
    "CrusadeCard",
    "OrderOfBattle",
    "Requisition",
    "StoredStatBlock",
    "battles_of",
    "pack_of",
    "rules_of",
]
