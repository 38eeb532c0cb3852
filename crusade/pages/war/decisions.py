"""The page of the decisions that are open, and the officer's page to change one."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from crusade.engine.war.board import Decision, Question
from crusade.models import War
from crusade.pages import lookups
from crusade.services.war import decisions, phase_accounts
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import described
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit

FIELD_PREFIX = "decision-"
DECIDED_MEANWHILE = (
    "Something here was decided or closed since you opened the page, so nothing was saved. "
    "The phase’s page shows what stands."
)


def option_field(question: Question, **options: Any) -> forms.ChoiceField:
    choices = [(option.id, described(option.name, option.effect)) for option in question.options]
    return forms.ChoiceField(
        label=question.label, choices=choices, widget=forms.RadioSelect, **options
    )


class DecisionsForm(ActionForm):
    """Every open decision that its user may make. Any can be left for later."""

    def __init__(self, data: Any, secrecy: WarSecrecy) -> None:
        super().__init__(data)
        self.secrecy = secrecy
        self.decisions: dict[str, Decision] = {}
        names = secrecy.war.alliance_names if secrecy.war else {}
        for decision in decisions.open_to(secrecy):
            name = f"{FIELD_PREFIX}{decisions.id_of(secrecy.role.campaign, decision)}"
            self.decisions[name] = decision
            note = _whose(decision, names)
            self.fields[name] = option_field(decision, required=False, help_text=note)

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.decisions if self._is_own(name)]

    @property
    def others_fields(self) -> list[forms.BoundField]:
        """Those that an officer can answer for other players."""
        return [self[name] for name in self.decisions if not self._is_own(name)]

    @property
    def choices(self) -> dict[UUID, str]:
        campaign = self.secrecy.role.campaign
        return {
            decisions.id_of(campaign, decision): self.cleaned_data[name]
            for name, decision in self.decisions.items()
            if self.cleaned_data.get(name)
        }

    def clean(self) -> None:
        answered = {name for name in self.data if name.startswith(FIELD_PREFIX)}
        if not answered <= self.decisions.keys():
            raise forms.ValidationError(DECIDED_MEANWHILE)
        if not (self.choices or self.errors):
            raise forms.ValidationError("Choose an answer first.")

    def _is_own(self, name: str) -> bool:
        return decisions.is_own(self.secrecy, self.decisions[name])


def _whose(decision: Decision, alliance_names: Mapping[str, str]) -> str:
    note = f"For the {alliance_names[decision.alliance]}."
    if not decision.force:
        note += " The first of its players to answer decides for all."
    if decision.secret:
        note += " The other alliances are not told."
    return note


def make(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    role.require_seat()
    secrecy = WarSecrecy.of(role)
    form = DecisionsForm(posted(request), secrecy)

    def decide() -> Done:
        decisions.make(
            actor=Actor.of(request),
            campaign=role.campaign,
            choices=form.choices,
            options=form.write_options,
        )
        return Done(reverse("war", args=[pk]), "Decided.")

    return submit(request, form, decide, role) or page(
        request, "crusade/war/decisions.html", role, tab="war", form=form, war=secrecy.war
    )


def change(request: HttpRequest, pk: UUID, decision: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    war = phase_accounts.require_war(role.campaign)
    asked = decisions.by_id(role.campaign, war).get(decision)
    if asked is None:
        raise Http404
    seen = decisions.as_seen(WarSecrecy.of(role), asked)
    phase = seen.decision.phase
    form = ActionForm(posted(request))
    form.fields["option"] = option_field(seen.decision, initial=seen.answer and seen.answer.id)
    form.change_the_past()

    def act(options: WriteOptions) -> WriteResult[War]:
        choices = {decision: form.cleaned_data["option"]}
        return decisions.make(
            actor=Actor.of(request), campaign=role.campaign, choices=choices, options=options
        )

    def done(_: War) -> Done:
        return corrected(role, reverse("war-phase", args=[pk, phase]))

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        tab="war",
        form=form,
        title="Change a decision" if seen.is_made else "Make a late decision",
        lead=f"For the {war.rules.alliance[seen.decision.alliance].name}, in phase {phase}.",
        submit="Apply",
    )
