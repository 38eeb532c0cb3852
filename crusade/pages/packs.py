"""The officer's pages for a campaign's book and codexes."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crusade.models import plays_codexes
from crusade.packs import contents
from crusade.pages import lookups
from crusade.services import packs
from warledger.access import Actor
from warledger.campaigns.prompts import Button, DeskItem, Priority
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class PacksForm(ChangesForm):
    previews = True
    book = forms.ChoiceField(
        label="Campaign book",
        help_text=(
            "Units keep the honours and scars that they have, and their Crusade points. "
            "One from another book stays on its card as a reminder."
        ),
    )
    codexes = forms.BooleanField(
        label="Play with codexes",
        required=False,
        help_text="Switched off, a codex’s trackers are hidden until it is switched on again.",
    )
    take_mends = forms.BooleanField(label="Take this release’s packs", required=False)

    def __init__(self, data: Any, campaign: Campaign, take_mends: bool) -> None:
        book = packs.book_in_force(campaign)
        stored = {"book": book.id, "codexes": plays_codexes(campaign), "take_mends": take_mends}
        super().__init__(data, initial=stored)
        names = {pack.id: pack.name for pack in [*contents.books(), book]}
        self.fields["book"].choices = names  # type: ignore[attr-defined]
        if mends := packs.mends(campaign):
            self.fields["take_mends"].help_text = " ".join(mends)
        else:
            del self.fields["take_mends"]

    @property
    def changes(self) -> dict[str, Any]:
        return super().changes | {"take_mends": self.cleaned_data.get("take_mends", False)}


def in_play(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    return page(
        request,
        "crusade/packs.html",
        role,
        tab="rules",
        book=packs.book_in_force(role.campaign),
        in_play=packs.in_play(role.campaign),
    )


def change(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = PacksForm(posted(request), role.campaign, take_mends="mends" in request.GET)

    def act(options: WriteOptions) -> WriteResult[packs.InPlay]:
        return packs.change(
            actor=Actor.of(request), campaign=role.campaign, options=options, **form.changes
        )

    saved = Done(reverse("campaign-packs", args=[pk]), "Saved.")
    return preview_then_submit(request, form, act, lambda _: saved, role) or page(
        request,
        "crusade/packs_change.html",
        role,
        tab="rules",
        form=form,
        title="Change the book or codexes",
        lead="A change counts from here on. Battles that have been reported stay as they are.",
        submit="Apply",
    )


def desk_items(campaign: Campaign) -> Iterator[DeskItem]:
    if mends := packs.mends(campaign):
        url = reverse("campaign-packs-change", args=[campaign.pk], query={"mends": "on"})
        title = "This release has newer rules for your campaign."
        buttons = [Button("Preview them", url)]
        yield DeskItem("Book and codexes", title, " ".join(mends), buttons, Priority.REMINDER)
