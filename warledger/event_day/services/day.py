"""How an officer's change to a campaign's `EventDay` is made and stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from warledger.access import Actor
from warledger.ledger.locks import locked
from warledger.models import Campaign


@contextmanager
def as_officer(actor: Actor, campaign: Campaign) -> Iterator[Campaign]:
    """The campaign as it stands under its lock."""
    actor.role_in(campaign).require_officer()
    with locked(campaign.pk) as current:
        yield current


def store(campaign: Campaign, **changes: Any) -> Campaign:
    changed = campaign.event_day.model_copy(update=changes)
    # Defaults are stored too: phones go on polling between one round's clock and the next.
    campaign.stored_event_day = changed.model_dump(mode="json")
    campaign.save(update_fields=["stored_event_day"])
    return campaign
