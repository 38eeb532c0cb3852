"""The tables that every game shares."""

from warledger.models.accounts import Account, ApiToken, Installation
from warledger.models.base import (
    NAME_LENGTH,
    PROSE_LENGTH,
    REASON_LENGTH,
    Described,
    Tapped,
    Versioned,
)
from warledger.models.campaigns import Campaign, Claim, CorrectionRequest, Notice, Seat
from warledger.models.ledger import Entry, Receipt, Roll

__all__ = [
    "NAME_LENGTH",
    "PROSE_LENGTH",
    "REASON_LENGTH",
    "Account",
    "ApiToken",
    "Campaign",
    "Claim",
    "CorrectionRequest",
    "Described",
    "Entry",
    "Installation",
    "Notice",
    "Receipt",
    "Roll",
    "Seat",
    "Tapped",
    "Versioned",
]
