"""The names of a hall's tables."""

from collections.abc import Sequence

from warledger.access import Actor
from warledger.event_day.services.day import as_officer, store
from warledger.models import Campaign


def name(*, actor: Actor, campaign: Campaign, names: Sequence[str]) -> Campaign:
    """The first name is table 1's. Games keep their tables' numbers."""
    with as_officer(actor, campaign) as campaign:
        return store(campaign, tables=tuple(names))
