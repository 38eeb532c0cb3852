"""The officer's page to begin a book's war."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade import limits
from crusade.engine.tables.wars import WarRules
from crusade.models import OrderOfBattle, war_of
from crusade.pages import lookups
from crusade.pages.fields import force_label
from crusade.services.war import declarations
from warledger.access import Actor
from warledger.web.fields import described, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

# The books suggest two weeks, or as many battles as there are players.
USUAL_WEEKS = 2
NO_BOOK = "Only a campaign book has a war. Choose a book first."


class DeclarationForm(ActionForm):
    weeks_a_phase = number(
        1,
        limits.WEEKS_A_PHASE,
        required=False,
        initial=USUAL_WEEKS,
        label="Weeks in a phase",
        help_text="Optional. The desk says when a phase is due, and you end it.",
    )
    battles_a_phase = number(
        1,
        limits.COUNT,
        required=False,
        label="Battles in a phase",
        help_text="Optional, and for the whole club. With both, whichever comes first counts.",
    )

    def __init__(self, data: Any, rules: WarRules, forces: Iterable[OrderOfBattle]) -> None:
        super().__init__(data)
        self.rules = rules
        self.forces = list(forces)
        self.initial["battles_a_phase"] = len({force.seat_id for force in self.forces}) or None
        self.fields["alliances"] = forms.MultipleChoiceField(
            choices=[(entry.id, described(entry.name, entry.effect)) for entry in rules.alliances],
            initial=list(rules.alliance),
            widget=forms.CheckboxSelectMultiple,
            help_text=f"Play with at least {rules.fewest_alliances}.",
        )
        names = [(entry.id, entry.name) for entry in rules.alliances]
        for force in self.forces:
            self.fields[str(force.pk)] = forms.ChoiceField(
                label=force_label(force),
                choices=[("", "No alliance yet"), *names],
                initial=rules.alliance_of(force.team),
                required=False,
            )
        self.order_fields(["alliances", *(str(force.pk) for force in self.forces)])

    def clean(self) -> None:
        playing = self.cleaned_data.get("alliances")
        for force_id, alliance_id in self.members.items():
            if playing and alliance_id and alliance_id not in playing:
                name = self.rules.alliance[alliance_id].name
                self.add_error(str(force_id), f"Tick the {name} above, or choose another alliance.")

    @property
    def members(self) -> dict[UUID, str]:
        """A force that is given no alliance leaves one that it was in, and keeps any other team."""
        chosen = {force: self.cleaned_data.get(str(force.pk), "") for force in self.forces}
        return {
            force.pk: alliance_id
            for force, alliance_id in chosen.items()
            if alliance_id or self.rules.alliance_of(force.team)
        }


def begin(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    campaign = role.campaign
    war_url = reverse("war", args=[pk])
    war = war_of(campaign)
    rules = declarations.rules_on_offer(campaign, war)
    if rules is None:
        has_begun = war and war.phase
        messages.error(request, "The war has already begun." if has_begun else NO_BOOK)
        return redirect(war_url)

    forces = campaign.forces.filter(void=False, seat__removed=False).select_related("seat")
    form = DeclarationForm(posted(request), rules, forces.defer("history"))

    def declare() -> Done:
        declarations.declare(
            actor=Actor.of(request),
            campaign=campaign,
            alliances=form.cleaned_data["alliances"],
            members=form.members,
            weeks_a_phase=form.cleaned_data["weeks_a_phase"],
            battles_a_phase=form.cleaned_data["battles_a_phase"],
            options=form.write_options,
        )
        return Done(war_url, "The war has begun.")

    return submit(request, form, declare, role) or page(
        request,
        "forms/page.html",
        role,
        tab="war",
        form=form,
        title=f"Begin the war: {rules.name}",
        lead="Phase 1 begins a chapter, and every battle from then on scores for the alliances.",
        submit="Begin the war",
    )
