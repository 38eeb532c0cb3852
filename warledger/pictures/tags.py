"""Template tags that find and show pictures. None makes a query in a campaign that has none."""

from uuid import UUID

from django import template
from django.db.models import Model
from django.utils.html import format_html
from django.utils.safestring import SafeString

from warledger.models import Campaign, Picture
from warledger.pictures import services

register = template.Library()

LATEST_BATTLE_PICTURES = 24


@register.simple_tag
def pictures_of(campaign: Campaign, kind: str, subject: Model) -> list[Picture]:
    return services.pictures_of(campaign, kind, subject.pk)


@register.simple_tag
def pictures_by_subject(
    campaign: Campaign, kind: str, subjects: list[Model] | None = None
) -> dict[UUID, list[Picture]]:
    """For a list, whose rows then take theirs with the filter `showing`."""
    ids = None if subjects is None else [subject.pk for subject in subjects]
    return services.by_subject(campaign, kind, ids)


@register.filter
def showing(pictures: dict[UUID, list[Picture]], subject: Model) -> list[Picture]:
    return pictures.get(subject.pk, [])


@register.simple_tag
def latest_battle_albums(campaign: Campaign) -> list[services.Album]:
    if not campaign.has_pictures:
        return []
    newest_first = campaign.pictures.filter(kind=Picture.Kind.BATTLE).order_by("-created")
    albums = services.albums(campaign, list(newest_first[:LATEST_BATTLE_PICTURES]))
    return [album for album in albums if album.subject]


@register.simple_tag
def image(
    picture: Picture, name: object, *, cropped: bool = False, small: bool = False, lazy: bool = True
) -> SafeString:
    """`name` says what it shows, for a picture with no caption."""
    return format_html(
        '<img class="{}" src="{}" width="{}" height="{}" alt="{}" loading="{}">',
        "portrait" if cropped else "photo",
        picture.small_url if small else picture.get_absolute_url(),
        picture.width,
        picture.height,
        picture.caption or f"Picture of {name}",
        "lazy" if lazy else "eager",
    )
