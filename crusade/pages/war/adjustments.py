"""The officer's page to change an alliance's score."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crusade import limits
from crusade.engine.war.alliances import BookWar
from crusade.models import War
from crusade.pages import lookups
from crusade.services.war import adjustments, phase_accounts
from warledger.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import number, reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class AdjustmentForm(ActionForm):
    previews = True
    field_order = ["alliance", "score", "amount", "phase"]
    amount = number(-limits.COUNTER, limits.COUNTER, label="Change", help_text="Such as 2 or -1.")
    reason = reason_field(help_text="Shown to all who can see the score.")

    def __init__(self, data: Any, war: BookWar) -> None:
        super().__init__(data)
        self.fields["alliance"] = forms.ChoiceField(
            choices=[(alliance.id, alliance.name) for alliance in war.alliances]
        )
        self.fields["score"] = forms.ChoiceField(
            choices=[(score.id, score.name) for score in war.rules.scores]
        )
        self.fields["phase"] = forms.TypedChoiceField(
            choices=[(phase.number, f"Phase {phase.number}") for phase in war.phases],
            coerce=int,
            initial=war.phase.number,
            help_text="A phase that has ended is counted again.",
        )
        self.order_fields(self.field_order)


def adjust(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = AdjustmentForm(posted(request), phase_accounts.require_war(role.campaign))

    def act(options: WriteOptions) -> WriteResult[War]:
        return adjustments.adjust(
            actor=Actor.of(request), campaign=role.campaign, options=options, **form.answers
        )

    def done(_: War) -> Done:
        return corrected(role, reverse("war-phase", args=[pk, form.cleaned_data["phase"]]))

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        tab="war",
        form=form,
        title="Adjust a score",
        submit="Apply",
    )
