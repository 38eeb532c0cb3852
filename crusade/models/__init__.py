"""The rows that pages read. Only `projection` sets the columns that follow from the ledger."""

from crusade.models.battles import Battle, Battles, BattleSide, ScoreSheet, battles_of
from crusade.models.campaigns import Chapter, book_of, pack_of, plays_codexes, rules_of
from crusade.models.colours import Colour
from crusade.models.fixtures import (
    Bye,
    CalendarFeed,
    Fixture,
    Fixtures,
    StoredAvailability,
    availability_of,
)
from crusade.models.forces import CrusadeCard, OrderOfBattle, Requisition
from crusade.models.shared_links import SharedLink
from crusade.models.stat_blocks import StoredStatBlock
from crusade.models.steps import OpenStep
from crusade.models.war import Territory, War, war_of

__all__ = [
    "Battle",
    "BattleSide",
    "Battles",
    "Bye",
    "CalendarFeed",
    "Chapter",
    "Colour",
    "CrusadeCard",
    "Fixture",
    "Fixtures",
    "OpenStep",
    "OrderOfBattle",
    "Requisition",
    "ScoreSheet",
    "SharedLink",
    "StoredAvailability",
    "StoredStatBlock",
    "Territory",
    "War",
    "availability_of",
    "battles_of",
    "book_of",
    "pack_of",
    "plays_codexes",
    "rules_of",
    "war_of",
]
