"""A reported result: a player's answer to it, the desk's rulings on it, and merging two reports."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade.pages import lookups
from crusade.services.battles import duplicates, results
from crusade.services.battles.sides import require_taking_part
from warledger.access import Actor
from warledger.campaigns.pages.corrections import preview_page
from warledger.ledger.writes import WriteOptions
from warledger.web.fields import reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button


class DisputeForm(ActionForm):
    note = reason_field(label="What was the result, as you saw it?")


class SeenForm(forms.Form):
    """In the URL of a desk's button: the ledger's last sequence when the desk was shown."""

    seen = forms.IntegerField(min_value=0)


@require_POST
def confirm(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, _ = lookups.require_own_side(request, pk)
    url = side.battle.get_absolute_url()
    verdict = request.POST.get("verdict", "")

    def act() -> Done:
        results.answer(actor=Actor.of(request), side=side, agrees=True, verdict=verdict)
        return Done(url, "Result confirmed.")

    return submit_button(request, act, url)


def dispute(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)
    form = DisputeForm(posted(request))

    def act() -> Done:
        results.answer(actor=Actor.of(request), side=side, agrees=False, **form.answers)
        return Done(side.battle.get_absolute_url(), "The Crusade officer will see your dispute.")

    return submit(request, form, act) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=side.battle,
        title="Dispute the result",
        lead="The result counts until the Crusade officer decides. "
        "You can still report your units.",
        submit="Dispute",
    )


@require_POST
def uphold(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)
    desk = reverse("desk", args=[battle.campaign_id])

    def act() -> Done:
        results.uphold(actor=Actor.of(request), battle=battle, seen=_seen(request))
        return Done(desk, "The result is kept.")

    return submit_button(request, act, desk)


@require_POST
def void(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)
    desk = reverse("desk", args=[battle.campaign_id])

    def act() -> Done:
        options = WriteOptions(reason="Voided at the desk")
        results.void(actor=Actor.of(request), battle=battle, options=options, seen=_seen(request))
        return Done(desk, f"Voided: {battle}. You can undo that from the log.")

    return submit_button(request, act, desk)


def merge(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    require_taking_part(role, battle)
    return preview_page(
        request,
        role,
        ActionForm(posted(request)),
        lambda options: duplicates.merge(actor=Actor.of(request), battle=battle, options=options),
        lambda merged: Done(merged.get_absolute_url(), "Merged."),
        title="Merge the reports",
        lead="The two become one battle, and each side keeps its own report.",
        submit="Merge",
    )


def _seen(request: HttpRequest) -> int | None:
    form = SeenForm(request.GET)
    return form.cleaned_data["seen"] if form.is_valid() else None
