"""The officer's pages to reveal a phase's secrets, and to end it from a preview of its count."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade.engine import facts
from crusade.models import War, war_of
from crusade.pages import lookups
from crusade.pages.war.decisions import option_field
from crusade.services.war import phases
from crusade.services.war.phase_accounts import verdict_of
from crusade.services.war.phases import Count
from crusade.services.war.secrecy import REVEAL_FIRST
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import being_corrected, corrected
from warledger.core.facts import Refused
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit

CHOICE_PREFIX = "choice-"
# The ids of the alliances, from the winner of a roll-off down.
Lots = tuple[str, ...]


class EndingForm(ActionForm):
    """Asks what the count calls for. One answer can change the options of the next question."""

    previews = True

    def __init__(self, data: Any, count: Count, roll_offs: Mapping[str, Lots]) -> None:
        super().__init__(data)
        self.count = count
        self.may_override = bool(count.objections)
        if count.objections:
            self.fields["override"].required = True
            self.fields["override"].label = "End it anyway, for this reason"
        for question, answer in count.phase.choices:
            field = option_field(question, initial=answer and answer.id)
            field.error_messages["invalid_choice"] = (
                "An earlier choice rules that out. Choose again."
            )
            self.fields[CHOICE_PREFIX + question.name] = field
        if count.phase.has_a_tie and roll_offs:
            self.fields["roll_off"] = self._roll_off_field(roll_offs)

    def _roll_off_field(self, roll_offs: Mapping[str, Lots]) -> forms.Field:
        entries = self.count.war.rules.alliance
        choices = [("", "Keep the lots as they are drawn")]
        for key, lots in roll_offs.items():
            choices.append((key, ", then ".join(entries[lot].name for lot in lots)))
        help_text = "Lots settle a tie in this count. If the players rolled off, give their order."
        return forms.ChoiceField(
            label="Roll-off", choices=choices, required=False, help_text=help_text
        )

    @property
    def choices(self) -> dict[str, str]:
        names = [chosen.question.name for chosen in self.count.phase.choices]
        return {name: self.cleaned_data[CHOICE_PREFIX + name] for name in names}


def reveal(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = ActionForm(posted(request))

    def act() -> Done:
        phases.reveal(
            actor=Actor.of(request),
            campaign=role.campaign,
            phase=number,
            options=form.write_options,
        )
        return Done(reverse("war-phase", args=[pk, number]), "The secrets are revealed.")

    return submit(request, form, act, role) or page(
        request,
        "forms/page.html",
        role,
        tab="war",
        form=form,
        title=f"Reveal the secrets of phase {number}",
        lead=(
            "Everyone will see what each alliance chose, and the players can decide nothing more "
            "in this phase. An officer who plays must do this before seeing the count."
        ),
        submit="Reveal to everyone",
    )


def end(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    earlier = being_corrected(request, role, facts.PhaseEnded)
    war = war_of(role.campaign)
    if war is None or not war.phase:
        raise Http404
    roll_offs = {} if role.campaign.app_dice_only else _roll_offs(war)
    ending: dict[str, Any] = {
        "actor": Actor.of(request),
        "campaign": role.campaign,
        "phase": number,
        "lots": roll_offs.get(request.POST.get("roll_off", ""), ()),
    }
    corrects = earlier.id if earlier else None
    try:
        count = phases.count(**ending, choices=_sent_choices(request), corrects=corrects)
    except Refused as refusal:
        return _cannot_count(request, role, number, refusal)

    form = EndingForm(posted(request), count, roll_offs)
    if earlier:
        form.change_the_past(earlier.id)

    def act(options: WriteOptions) -> WriteResult[Count]:
        return phases.end(**ending, choices=form.choices, options=options)

    def done(_: Count) -> Done:
        url = reverse("war-phase", args=[pk, number])
        return corrected(role, url) if earlier else Done(url, f"Phase {number} has ended.")

    if response := preview_then_submit(request, form, act, done, role):
        return response
    at_once = not (earlier or count.objections or count.phase.choices or "roll_off" in form.fields)
    if at_once and not form.is_bound:
        try:
            form.preview = phases.end(**ending, choices={}, options=PREVIEW)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return page(
        request,
        "crusade/war/ending.html",
        role,
        tab="war",
        form=form,
        count=count,
        verdict=verdict_of(count.war, count.phase),
        lacks_a_choice=any(chosen.answer is None for chosen in count.phase.choices),
        at_once=at_once,
        title=f"Edit the ending of phase {number}" if earlier else f"End phase {number}",
        submit="Apply" if earlier else f"End phase {number}",
    )


def _roll_offs(war: War) -> dict[str, Lots]:
    """Each way that a roll-off at the table can fall, by its value in the form."""
    return {str(index): lots for index, lots in enumerate(permutations(war.alliance_names))}


def _sent_choices(request: HttpRequest) -> dict[str, str]:
    """The form's fields follow from the count, so the count reads its choices first."""
    return {
        name.removeprefix(CHOICE_PREFIX): str(option)
        for name, option in request.POST.items()
        if name.startswith(CHOICE_PREFIX)
    }


def _cannot_count(request: HttpRequest, role: Role, number: int, refusal: Refused) -> HttpResponse:
    messages.error(request, str(refusal))
    if any(problem.rule == REVEAL_FIRST for problem in refusal.problems):
        return redirect("war-reveal", role.campaign.pk, number)
    return redirect("war", role.campaign.pk)
