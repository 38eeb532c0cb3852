"""One campaign has one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from warledger.core.facts import Refused
from warledger.models import Campaign


@contextmanager
def locked(campaign_id: UUID, *, even_frozen: bool = False) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign."""
    with transaction.atomic():
        campaign = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
        if not even_frozen:
            require_open(campaign)
        yield campaign


def require_open(campaign: Campaign) -> None:
    if campaign.frozen:
        message = f"{campaign} is finished and frozen. Its {campaign.officer_title} can reopen it."
        raise Refused.outright("campaign-frozen", message)
