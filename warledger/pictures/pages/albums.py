"""The campaign's gallery, one picture's page, and adding or removing one."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.models import CAPTION_LENGTH, Picture
from warledger.pictures import limits, services
from warledger.pictures.photos import Photo, read_photo
from warledger.web.fields import NameField
from warledger.web.forms import ActionForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, submit

PICTURES_A_PAGE = 60
# Asked for these, an iPhone sends its HEIC photos as JPEG.
ACCEPTED = "image/jpeg,image/png,image/webp"


class CaptionForm(ActionForm):
    caption = NameField(
        max_length=CAPTION_LENGTH,
        required=False,
        help_text="Shown under the picture, and read out by screen readers.",
    )


class PictureForm(CaptionForm):
    field_order = ["file"]
    file = forms.FileField(
        label="Picture",
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text=(
            f"A JPEG, PNG or WebP, of up to {limits.MAX_BYTES // limits.MB} MB "
            f"and {limits.MAX_PIXELS // limits.MEGAPIXEL} megapixels."
        ),
    )

    def clean_file(self) -> Photo:
        try:
            return read_photo(self.cleaned_data["file"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


@login_not_required
def gallery(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    newest_first = role.campaign.pictures.order_by("-created")
    shown = Paginator(newest_first, PICTURES_A_PAGE).get_page(request.GET.get("page"))
    albums = services.albums(role.campaign, list(shown))
    return page(
        request,
        "pictures/gallery.html",
        role,
        albums=[album for album in albums if album.subject or role.is_officer],
        page=shown,
        megabytes_used=services.bytes_used(role.campaign) / limits.MB,
        megabytes_allowed=services.quota() // limits.MB,
    )


def add(request: HttpRequest, pk: UUID, of: str, subject: UUID) -> HttpResponse:
    role = enter(request, pk)
    pictured = services.require_may_add(role, of, subject)
    form = PictureForm(posted(request), request.FILES or None)

    def save() -> Done:
        services.add(
            actor=Actor.of(request),
            campaign=role.campaign,
            kind=of,
            subject_id=subject,
            photo=form.cleaned_data["file"],
            caption=form.cleaned_data["caption"],
        )
        return Done(pictured.path, "Picture added.")

    return submit(request, form, save) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=pictured,
        title="Add a picture",
        lead="Everyone who can see the campaign sees it. Where and when it was taken is removed.",
        submit="Add picture",
    )


@login_not_required
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    picture, role = _get_picture(request, pk)
    subject = services.find_subject(role.campaign, picture.kind, picture.subject)
    pictures = services.pictures_of(role.campaign, picture.kind, picture.subject)
    return page(
        request,
        "pictures/picture.html",
        role,
        picture=picture,
        subject=subject,
        name=subject.name if subject else "Something voided",
        others=[other for other in pictures if other != picture],
        may_change=services.may_change(role, picture, subject),
    )


def set_caption(request: HttpRequest, pk: UUID) -> HttpResponse:
    picture, role = _get_picture(request, pk)
    services.require_may_change(role, picture)
    form = CaptionForm(posted(request), initial={"caption": picture.caption})

    def save() -> Done:
        services.set_caption(actor=Actor.of(request), picture=picture, **form.answers)
        return Done(reverse("picture-page", args=[pk]), "Saved.")

    return submit(request, form, save) or _form_page(
        request, role, picture, form=form, title="Caption the picture", submit="Save"
    )


def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    picture, role = _get_picture(request, pk)
    services.require_may_change(role, picture)
    form = ActionForm(posted(request))

    def act() -> Done:
        services.remove(actor=Actor.of(request), picture=picture)
        subject = services.find_subject(role.campaign, picture.kind, picture.subject)
        back = subject.path if subject else reverse("gallery", args=[role.campaign.pk])
        return Done(back, "Picture removed.")

    return submit(request, form, act) or _form_page(
        request,
        role,
        picture,
        form=form,
        title="Remove the picture",
        lead="This cannot be undone.",
        submit="Remove picture",
    )


def _get_picture(request: HttpRequest, pk: UUID) -> tuple[Picture, Role]:
    picture = get_object_or_404(Picture, pk=pk)
    return picture, enter(request, picture.campaign_id)


def _form_page(request: HttpRequest, role: Role, picture: Picture, **context: Any) -> HttpResponse:
    return page(request, "pictures/form.html", role, picture=picture, **context)
