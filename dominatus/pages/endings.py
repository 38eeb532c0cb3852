"""Ending a phase, and counting it again."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from dominatus import limits
from dominatus.engine.cards import alliance_name
from dominatus.models import Phase
from dominatus.pages import lookups
from dominatus.pages.room import Room
from dominatus.services import endings
from warledger.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.core.facts import Refused
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.web.fields import number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class EndForm(ActionForm):
    previews = True

    def __init__(self, data: Any, phase: Phase) -> None:
        super().__init__(data)
        count = endings.count_of(phase)
        if len(count.leaders) > 1:
            self.fields["control"] = forms.ChoiceField(
                label="Control is still tied after the tie-break. Who takes it?",
                choices=[(alliance, alliance_name(alliance)) for alliance in count.leaders],
                widget=forms.RadioSelect,
                initial=phase.control,
            )
        if count.missing_games and not phase.ending:
            self.fields["close_anyway"] = forms.BooleanField(
                label=f"End it with no result for {', '.join(count.missing_games)}",
                help_text="You can still enter it later.",
            )
        # The seat that each is for, by the field's name.
        self.augury_fields: dict[str, UUID] = {}
        if count.before.physical_cards:
            self._ask_for_augury(count)
        self.asks_nothing = self.fields.keys() == {"override"}
        if phase.ending:
            self.change_the_past()

    def _ask_for_augury(self, count: endings.Count) -> None:
        for alliance in count.leaders:
            for seat, drawn in count.augury(alliance).items():
                name = f"augury-{seat}"
                self.augury_fields[name] = seat
                label = f"Fixed cards drawn by {count.before.name(seat)}"
                self.fields[name] = number(0, limits.CARDS, initial=drawn or 0, label=label)

    @property
    def answers(self) -> dict[str, Any]:
        answers = super().answers
        augury = {seat: answers.pop(name) for name, seat in self.augury_fields.items()}
        return answers | {"augury": augury}


def end(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, role = lookups.get_phase(request, pk)
    role.require_officer()
    form = EndForm(posted(request), phase)

    def act(options: WriteOptions) -> WriteResult[endings.Ending]:
        answers = form.answers if form.is_bound else {}
        return endings.end(actor=Actor.of(request), phase=phase, options=options, **answers)

    def done(_: endings.Ending) -> Done:
        url = phase.get_absolute_url()
        if phase.ending:
            return corrected(role, url)
        return Done(url, f"{phase} has ended. Its Outcomes are hidden until you reveal them.")

    if response := preview_then_submit(request, form, act, done, role):
        return response
    # With no question to answer first, the page opens on its preview.
    if form.asks_nothing and not form.is_bound:
        with suppress(Refused):
            form.preview = act(PREVIEW)
    title = f"Count phase {phase.number} again" if phase.ending else f"End phase {phase.number}"
    return page(
        request,
        "dominatus/phase_end.html",
        role,
        form=form,
        room=Room(role, phase),
        at_once=form.asks_nothing,
        title=title,
        submit=title,
    )
