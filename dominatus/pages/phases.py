from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dominatus.engine import facts
from dominatus.engine.cards import ALLIANCES, alliance_name, deck
from dominatus.models import War
from dominatus.pages import lookups
from dominatus.pages.room import Room
from dominatus.services import phases
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected
from warledger.web.fields import described, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit, submit_button


def location_field(phase: int, *first: tuple[str, str], **options: Any) -> forms.ChoiceField:
    choices = [
        (
            one.id,
            described(one.name, f"On a {' or '.join(map(str, one.faces))}. {one.bonus.effect}"),
        )
        for one in deck().locations_of(phase)
    ]
    return forms.ChoiceField(choices=[*first, *choices], widget=forms.RadioSelect, **options)


def begin(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.warmaster(request, pk)
    room, earlier = Room(role), being_corrected(request, role, facts.PhaseBegun)
    ordinal = next(
        (p.number for p in room.phases if earlier and p.pk == earlier.id), len(room.phases) + 1
    )
    form, chooser = ActionForm(posted(request)), "" if earlier else room.war.chooser
    by_dice = [] if chooser or earlier else [("", "Roll for it")]
    initial = earlier.location if earlier else room.war.next_location
    form.fields["location"] = location_field(
        ordinal, *by_dice, required=not by_dice, initial=initial
    )
    if by_dice and not role.campaign.app_dice_only:
        form.fields["roll"] = number(
            1, 6, required=False, label="Your die", help_text="Empty: the app rolls."
        )
    if earlier:
        form.change_the_past(earlier.id)
    return preview_then_submit(
        request,
        form,
        lambda options: phases.begin(
            actor=Actor.of(request), campaign=role.campaign, options=options, **form.answers
        ),
        lambda phase: Done(
            role.campaign.get_absolute_url(), f"{phase} is fought at {phase.location_card.name}."
        ),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title=f"Phase {ordinal}",
        lead=f"The {alliance_name(chooser)} have won the choice of Location." if chooser else "",
        submit="Apply" if earlier else "Start the phase",
    )


def choose_location(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.dominatus(request, pk)
    role.require_seat()
    if not War.of(role.campaign).chooser:
        return redirect(role.campaign)
    form = ActionForm(posted(request))
    form.fields["location"] = location_field(len(Room(role).phases) + 1)

    def choose() -> Done:
        location = deck().location[form.answers["location"]]
        phases.choose_location(actor=Actor.of(request), campaign=role.campaign, location=location)
        return Done(
            role.campaign.get_absolute_url(),
            f"The Warmaster will see that you chose {location.name}.",
        )

    return submit(request, form, choose) or page(
        request, "forms/page.html", role, form=form, title="The next Location", submit="Choose"
    )


@require_POST
def reveal(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, _ = lookups.phase(request, pk)
    alliances = [alliance for alliance in ALLIANCES if alliance == request.POST.get("alliance")]

    def act() -> Done:
        phases.reveal(actor=Actor.of(request), phase=phase, alliances=alliances)
        return Done(phase.get_absolute_url())

    return submit_button(request, act, phase.get_absolute_url())
