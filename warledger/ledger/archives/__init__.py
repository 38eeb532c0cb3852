"""A campaign as one JSON document, with its whole ledger and no credentials or drafts."""

from warledger.ledger.archives.document import MAX_BYTES
from warledger.ledger.archives.restoring import discard, hand_over, new_id, restoring
from warledger.ledger.archives.saving import save

__all__ = ["MAX_BYTES", "discard", "hand_over", "new_id", "restoring", "save"]
