"""Calling off a battle that nobody has reported, or playing on."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade.pages import lookups
from crusade.services.battles import call_offs
from crusade.services.battles.sides import require_taking_part
from warledger.access import Actor
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button


def call_off(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    require_taking_part(role, battle)
    if battle.recorded and request.method == "GET":
        return redirect(battle)
    form = ActionForm(posted(request))

    def act() -> Done:
        is_off = call_offs.call_off(actor=Actor.of(request), battle=battle)
        if not is_off:
            return Done(
                battle.get_absolute_url(),
                "Request sent. The battle is called off once the other players agree.",
            )
        next_page = "desk" if role.is_officer else "battles"
        return Done(reverse(next_page, args=[role.campaign.pk]), "The battle is called off.")

    if others := call_offs.must_agree(role, battle):
        names = " and ".join(side.name for side in others)
        lead = f"{names} must agree too, unless the Crusade officer calls it off."
        label = "Ask to call it off"
    else:
        lead = "The armies chosen for it are discarded. Any tallies are kept in the log."
        label = "Call it off"
    return submit(request, form, act) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=battle,
        title="Call off the battle",
        lead=lead,
        submit=label,
    )


@require_POST
def play_on(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)
    url = battle.get_absolute_url()

    def act() -> Done:
        call_offs.play_on(actor=Actor.of(request), battle=battle)
        return Done(url, "The battle goes on.")

    return submit_button(request, act, url)
