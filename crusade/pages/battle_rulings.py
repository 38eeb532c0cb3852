"""Calling a battle off, playing on, and the desk's one-tap rulings."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade.pages import lookups
from crusade.services.battles import call_offs, results
from crusade.services.battles.sides import require_taking_part
from warledger.access import Actor
from warledger.ledger.writes import WriteOptions
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button

AT_THE_DESK = WriteOptions(reason="Voided at the desk")


class SeenForm(forms.Form):
    seen = forms.IntegerField(min_value=0)


def call_off(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    require_taking_part(role, battle)
    if battle.recorded and request.method == "GET":
        return redirect(battle)
    form = ActionForm(posted(request))
    others = " and ".join(side.name for side in call_offs.must_agree(role, battle))

    def act() -> Done:
        if not call_offs.call_off(actor=Actor.of(request), battle=battle):
            return Done(battle.get_absolute_url(), "Asked. It is off once the others agree.")
        next_page = "desk" if role.is_officer else "battles"
        return Done(reverse(next_page, args=[role.campaign.pk]), "The battle is called off.")

    words = {
        "lead": "Every muster is discarded. The log keeps what was counted.",
        "submit": "Call it off",
    }
    if others:
        words = {
            "lead": f"{others} must agree too, or else the Crusade officer.",
            "submit": "Ask to call it off",
        }
    return submit(request, form, act) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=battle,
        title="Call off the battle",
        **words,
    )


@require_POST
def play_on(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)

    def act() -> Done:
        call_offs.play_on(actor=Actor.of(request), battle=battle)
        return Done(battle.get_absolute_url(), "The battle goes on.")

    return submit_button(request, act, battle.get_absolute_url())


@require_POST
def uphold(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)
    desk = reverse("desk", args=[battle.campaign_id])

    def act() -> Done:
        results.uphold(actor=Actor.of(request), battle=battle, seen=_seen(request))
        return Done(desk, "The result stands.")

    return submit_button(request, act, desk)


@require_POST
def void(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)
    desk = reverse("desk", args=[battle.campaign_id])

    def act() -> Done:
        results.void(
            actor=Actor.of(request), battle=battle, options=AT_THE_DESK, seen=_seen(request)
        )
        return Done(desk, f"Voided: {battle}. You can undo that from the log.")

    return submit_button(request, act, desk)


def _seen(request: HttpRequest) -> int | None:
    form = SeenForm(request.GET)
    return form.cleaned_data["seen"] if form.is_valid() else None
