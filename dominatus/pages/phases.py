"""A phase's page, and starting one at its Location."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dominatus.engine import facts
from dominatus.engine.cards import ALLIANCES, alliance_name, deck
from dominatus.models import Phase, War
from dominatus.pages import lookups
from dominatus.pages.room import Room
from dominatus.services import phases
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import described, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit, submit_button


@login_not_required
def phase(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, role = lookups.get_phase(request, pk)
    outcomes = phase.outcomes(hidden_too=role.is_officer)
    return page(request, "dominatus/phase.html", role, room=Room(role, phase), outcomes=outcomes)


class LocationForm(ActionForm):
    def __init__(
        self, data: Any, phase: int, initial: str | None = None, may_roll: bool = False
    ) -> None:
        super().__init__(data)
        choices = [("", "Roll for it")] if may_roll else []
        for location in deck().locations_of(phase):
            faces = " or ".join(map(str, location.faces))
            label = described(location.name, f"On a {faces}. {location.bonus.effect}")
            choices.append((location.id, label))
        self.fields["location"] = forms.ChoiceField(
            choices=choices, widget=forms.RadioSelect, required=not may_roll, initial=initial
        )


def begin(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_warmaster(request, pk)
    room = Room(role)
    earlier = being_corrected(request, role, facts.PhaseBegun)
    phase_number = len(room.phases) + 1
    if earlier:
        numbers = {phase.pk: phase.number for phase in room.phases}
        phase_number = numbers.get(earlier.id, phase_number)
        chooser = ""
        form = LocationForm(posted(request), phase_number, earlier.location)
        form.change_the_past(earlier.id)
    else:
        chooser = alliance_name(room.war.chooser)
        form = LocationForm(
            posted(request), phase_number, room.war.next_location, may_roll=not chooser
        )
        if not (chooser or role.campaign.app_dice_only):
            form.fields["roll"] = number(
                1,
                6,
                required=False,
                label="Your die",
                help_text="Leave it empty and the app rolls.",
            )

    def act(options: WriteOptions) -> WriteResult[Phase]:
        actor = Actor.of(request)
        return phases.begin(actor=actor, campaign=role.campaign, options=options, **form.answers)

    def done(begun: Phase) -> Done:
        message = f"{begun} is fought at {begun.location_card.name}."
        return Done(role.campaign.get_absolute_url(), message)

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title=f"Phase {phase_number}",
        lead=f"The {chooser} have won the choice of Location." if chooser else "",
        submit="Apply" if earlier else "Start the phase",
    )


def choose_location(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    role.require_seat()
    if not War.of(role.campaign).chooser:
        return redirect(role.campaign)
    form = LocationForm(posted(request), phase=len(Room(role).phases) + 1)

    def choose() -> Done:
        location = deck().location[form.answers["location"]]
        phases.choose_location(actor=Actor.of(request), campaign=role.campaign, location=location)
        message = f"The Warmaster will see that you chose {location.name}."
        return Done(role.campaign.get_absolute_url(), message)

    return submit(request, form, choose) or page(
        request, "forms/page.html", role, form=form, title="The next Location", submit="Choose"
    )


@require_POST
def reveal(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, _ = lookups.get_phase(request, pk)
    alliances = [alliance for alliance in ALLIANCES if alliance == request.POST.get("alliance")]

    def act() -> Done:
        phases.reveal(actor=Actor.of(request), phase=phase, alliances=alliances)
        return Done(phase.get_absolute_url())

    return submit_button(request, act, phase.get_absolute_url())
