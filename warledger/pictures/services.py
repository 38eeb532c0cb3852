"""Adds, lists, removes and carries over a campaign's pictures."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, Sum
from django.http import Http404
from django.shortcuts import get_object_or_404

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.games import PictureSubject, game_of
from warledger.ledger.locks import locked, require_open
from warledger.models import Campaign, Picture, PictureFile, Seat
from warledger.pictures import limits
from warledger.pictures.photos import Photo

Kind = Picture.Kind


class Album(NamedTuple):
    """One subject's pictures. It has no subject while that is void."""

    subject: PictureSubject | None
    pictures: list[Picture]


def find_subject(campaign: Campaign, kind: str, subject_id: UUID) -> PictureSubject | None:
    """What a picture can be of. Something that is void is not found."""
    subjects = _subjects(campaign, [subject_id])
    return next((subject for subject in subjects if subject.kind == kind), None)


def _subjects(campaign: Campaign, ids: Collection[UUID]) -> list[PictureSubject]:
    subjects = game_of(campaign).picture_subjects(campaign, ids)
    if campaign.pk in ids:
        path = campaign.get_absolute_url()
        subjects.append(PictureSubject(Kind.CAMPAIGN, campaign.pk, campaign.name, path))
    return subjects


def require_may_add(role: Role, kind: str, subject_id: UUID) -> PictureSubject:
    """Ask this before reading a photo, so that only those who may add one can cause that work."""
    role.require_seat()
    subject = find_subject(role.campaign, kind, subject_id)
    if subject is None:
        raise Http404
    if not subject.seats:
        role.require_officer()
    elif not any(map(role.acts_for, subject.seats)):
        title = role.campaign.officer_title
        raise PermissionDenied(f"Only its players or the {title} can add a picture.")
    return subject


def add(
    *,
    actor: Actor,
    campaign: Campaign,
    kind: str,
    subject_id: UUID,
    photo: Photo,
    caption: str = "",
) -> Picture:
    """A map has one picture, so a new one replaces it."""
    with locked(campaign.pk, even_frozen=True) as campaign:
        role = actor.role_in(campaign)
        require_may_add(role, kind, subject_id)
        require_open(campaign)
        if kind == Kind.MAP:
            campaign.pictures.filter(kind=Kind.MAP).delete()
        _require_room(campaign, subject_id, photo)
        return store(campaign, kind, subject_id, photo, seat=role.seat, caption=caption)


def _require_room(campaign: Campaign, subject_id: UUID, photo: Photo) -> None:
    held = campaign.pictures.aggregate(
        bytes=Sum("size", default=0),
        in_all=Count("pk"),
        of_subject=Count("pk", filter=Q(subject=subject_id)),
    )
    if held["bytes"] + photo.size > quota():
        message = (
            f"This campaign’s pictures have filled its quota of {settings.PICTURE_QUOTA_MB:,} MB. "
            "Remove some, or ask the host to raise it."
        )
    elif held["in_all"] >= limits.MAX_IN_A_CAMPAIGN:
        message = f"A campaign has at most {limits.MAX_IN_A_CAMPAIGN:,} pictures. Remove some."
    elif held["of_subject"] >= limits.MAX_OF_ONE_SUBJECT:
        message = f"This already has {limits.MAX_OF_ONE_SUBJECT} pictures. Remove one first."
    else:
        return
    raise Refused.outright("picture-quota", message, "file")


def quota() -> int:
    """The bytes that one campaign's pictures may take."""
    return int(settings.PICTURE_QUOTA_MB * limits.MB)


def store(
    campaign: Campaign,
    kind: str,
    subject_id: UUID,
    photo: Photo,
    *,
    seat: Seat | None,
    caption: str = "",
) -> Picture:
    """Write a picture's rows, with no checks. Call it in a transaction."""
    picture = campaign.pictures.create(
        kind=kind,
        subject=subject_id,
        seat=seat,
        caption=caption,
        content_type=photo.content_type,
        width=photo.width,
        height=photo.height,
        size=photo.size,
    )
    # By id, or the two rows would refer to each other and hold the bytes until a collection.
    PictureFile.objects.create(picture_id=picture.pk, display=photo.display, small=photo.small)
    _set_has_pictures(campaign, True)
    return picture


def _set_has_pictures(campaign: Campaign, has_pictures: bool) -> None:
    if campaign.has_pictures != has_pictures:
        campaign.has_pictures = has_pictures
        campaign.save(update_fields=["has_pictures"])


def by_subject(
    campaign: Campaign, kind: str, subject_ids: Collection[UUID] | None = None
) -> dict[UUID, list[Picture]]:
    """Oldest first. It takes one query, or none in a campaign that has no pictures."""
    if subject_ids is None:
        return _grouped(campaign, kind=kind)
    return _grouped(campaign, kind=kind, subject__in=subject_ids)


def of_any_kind(campaign: Campaign, subject_ids: Collection[UUID]) -> dict[UUID, list[Picture]]:
    """As `by_subject`, for a page that shows several kinds."""
    return _grouped(campaign, subject__in=subject_ids)


def _grouped(campaign: Campaign, **filters: object) -> dict[UUID, list[Picture]]:
    if not campaign.has_pictures:
        return {}
    grouped = defaultdict(list)
    for picture in campaign.pictures.filter(**filters):
        grouped[picture.subject].append(picture)
    return dict(grouped)


def pictures_of(campaign: Campaign, kind: str, subject_id: UUID) -> list[Picture]:
    return by_subject(campaign, kind, [subject_id]).get(subject_id, [])


def albums(campaign: Campaign, pictures: Sequence[Picture]) -> list[Album]:
    """Some pictures by their subjects, in the order given."""
    ids = {picture.subject for picture in pictures}
    subjects = {(subject.kind, subject.id): subject for subject in _subjects(campaign, ids)}
    grouped = defaultdict(list)
    for picture in pictures:
        grouped[picture.kind, picture.subject].append(picture)
    return [Album(subjects.get(key), of_subject) for key, of_subject in grouped.items()]


def bytes_used(campaign: Campaign) -> int:
    return int(campaign.pictures.aggregate(used=Sum("size", default=0))["used"])


def may_change(role: Role, picture: Picture, subject: PictureSubject | None) -> bool:
    """An officer may, and whoever added it, and the player of the force or the unit in it."""
    if role.acts_for(picture.seat_id):
        return True
    if subject is None or subject.kind == Kind.BATTLE:
        return False
    return any(role.holds(seat_id) for seat_id in subject.seats)


def require_may_change(role: Role, picture: Picture) -> None:
    if not may_change(role, picture, find_subject(role.campaign, picture.kind, picture.subject)):
        title = role.campaign.officer_title
        raise PermissionDenied(f"Only its player or the {title} can change this picture.")


def set_caption(*, actor: Actor, picture: Picture, caption: str) -> Picture:
    with locked(picture.campaign_id, even_frozen=True) as campaign:
        require_may_change(actor.role_in(campaign), picture)
        require_open(campaign)
        campaign.pictures.filter(pk=picture.pk).update(caption=caption)
        return get_object_or_404(campaign.pictures, pk=picture.pk)


def remove(*, actor: Actor, picture: Picture) -> None:
    """Works in a frozen campaign too, because a photo may show someone who wants it gone."""
    with locked(picture.campaign_id, even_frozen=True) as campaign:
        require_may_change(actor.role_in(campaign), picture)
        campaign.pictures.filter(pk=picture.pk).delete()
        _set_has_pictures(campaign, campaign.pictures.exists())


def discard_all_of(campaign: Campaign, subject_id: UUID) -> None:
    """For a subject that is being deleted. Call it under the lock."""
    if campaign.has_pictures:
        campaign.pictures.filter(subject=subject_id).delete()
        _set_has_pictures(campaign, campaign.pictures.exists())


def move(campaign: Campaign, *, source: UUID, target: UUID) -> None:
    """Give one subject's pictures to another of its kind. Call it under the lock."""
    if campaign.has_pictures:
        campaign.pictures.filter(subject=source).update(subject=target)


def carry_over(old: Campaign, new: Campaign, subject_ids: Mapping[UUID, UUID]) -> None:
    """Copy some subjects' pictures, one at a time. `subject_ids` are the new ones, by the old."""
    if not old.has_pictures:
        return
    for picture in old.pictures.filter(subject__in=subject_ids):
        file = PictureFile.objects.get(picture=picture)
        photo = Photo(
            bytes(file.display),
            bytes(file.small),
            picture.content_type,
            picture.width,
            picture.height,
        )
        subject_id = subject_ids[picture.subject]
        store(new, picture.kind, subject_id, photo, seat=None, caption=picture.caption)
