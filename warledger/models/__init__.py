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
from warledger.models.paths import cached_reverse
from warledger.models.pictures import CAPTION_LENGTH, Picture, PictureFile
from warledger.models.prizes import Prize
from warledger.models.webhooks import URL_LENGTH, Post, Topic, Webhook

__all__ = [
    "CAPTION_LENGTH",
    "NAME_LENGTH",
    "PROSE_LENGTH",
    "REASON_LENGTH",
    "URL_LENGTH",
    "Account",
    "ApiToken",
    "Campaign",
    "Claim",
    "CorrectionRequest",
    "Described",
    "Entry",
    "Installation",
    "Notice",
    "Picture",
    "PictureFile",
    "Post",
    "Prize",
    "Receipt",
    "Roll",
    "Seat",
    "Tapped",
    "Topic",
    "Versioned",
    "Webhook",
    "cached_reverse",
]
