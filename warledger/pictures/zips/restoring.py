from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.db import transaction

from warledger.access import Actor
from warledger.ledger import archives
from warledger.models import Campaign
from warledger.pictures import services
from warledger.pictures.zips.manifest import ArchivedPicture
from warledger.pictures.zips.photos import read_photos
from warledger.pictures.zips.reading import CampaignZip, require_within_quota

ZIP_START = b"PK"


@contextmanager
def restoring(*, actor: Actor, file: IO[bytes]) -> Iterator[Campaign]:
    """As `archives.restoring`, for a zip or for an archive document alone."""
    actor.require_campaign_creator()
    file.seek(0)
    if file.read(len(ZIP_START)) != ZIP_START:
        with archives.restoring(actor=actor, file=file) as campaign:
            yield campaign
        return

    campaign_zip = CampaignZip(file)
    add_pictures = partial(_add_pictures, campaign_zip, campaign_zip.list_pictures())
    with TemporaryFile() as document:
        campaign_zip.unpack_document(document)
        with archives.restoring(actor=actor, file=document, finish=add_pictures) as campaign:
            yield campaign


def _add_pictures(
    campaign_zip: CampaignZip, pictures: list[ArchivedPicture], campaign: Campaign
) -> None:
    seats = campaign.seats.in_bulk()
    size = 0
    for picture, photo in zip(pictures, read_photos(campaign_zip, pictures), strict=True):
        # A picture that had to be converted may have grown.
        size += photo.size
        require_within_quota(size)
        subject_id = archives.new_id(picture.subject, campaign) if picture.subject else campaign.pk
        seat = seats.get(archives.new_id(picture.seat_id, campaign)) if picture.seat_id else None
        with transaction.atomic():
            stored = services.store(
                campaign, picture.kind, subject_id, photo, seat=seat, caption=picture.caption
            )
            stored.created = picture.created
            stored.save(update_fields=["created"])
