"""The page on which a player keeps a card or makes a choice."""

from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from dominatus.engine.cards import deck
from dominatus.engine.draws import NOTHING, SWAPS, option_name
from dominatus.models import Draw, War
from dominatus.pages import lookups
from dominatus.services import draws
from warledger.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import described
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class Wording(NamedTuple):
    question: str
    button: str


KEEPING_A_CARD = Wording("Choose one", "Keep it")
OTHER_KINDS = {
    "fresh-supplies": Wording("Which kind of card?", "Draw from that pile"),
    "discard-honour": Wording("Which Battle Honour do you give up?", "Give it up"),
    "discard-skill": Wording("Which Battle Skill do you give up?", "Give it up"),
    "replacement-honour": Wording("Choose the new Battle Honour", "Take it"),
    "replacement-skill": Wording("Choose the new Battle Skill", "Take it"),
}


class DrawForm(ActionForm):
    def __init__(self, data: Any, draw: Draw, question: str) -> None:
        super().__init__(data)
        offered = draws.could_have_been(draw) if draw.kept else draw.offered
        only_option = offered[0] if len(offered) == 1 else None
        labels = {option: _label(option) for option in offered}
        field = forms.ChoiceField(
            label=question,
            choices=labels.items(),
            initial=draw.kept or only_option,
            widget=forms.RadioSelect,
        )
        # Giving up nothing has a button of its own, so that each button says what it does.
        self.way_out = NOTHING if NOTHING in offered and not draw.kept else ""
        field.widget.choices = [
            (option, label) for option, label in labels.items() if option != self.way_out
        ]
        self.fields["card"] = field
        if draw.kept:
            self.change_the_past()


def _label(option: str) -> str:
    card = deck().upgrade.get(option)
    if card is None:
        return option_name(option)
    text = card.effect
    if card.bonus:
        text += f" {' or '.join(card.bonus_for)}: {card.bonus}"
    if card.not_for:
        text += f" Not for an {' or '.join(card.not_for)}."
    return described(card.name, text)


def draw(request: HttpRequest, pk: UUID) -> HttpResponse:
    draw = get_object_or_404(Draw.objects.select_related("seat"), pk=pk)
    role = lookups.get_role(request, draw.campaign_id)
    role.require_acts_for(draw.seat_id)
    stash_url = reverse("stash", args=[draw.seat_id])
    may_choose = draw.status == "open" or (draw.kept and role.is_officer)
    if draw.void or not may_choose:
        messages.info(request, _why_it_is_closed(draw))
        return redirect(stash_url)
    wording = OTHER_KINDS.get(draw.kind, KEEPING_A_CARD)
    form = DrawForm(posted(request), draw, wording.question)

    def act(options: WriteOptions) -> WriteResult[Draw]:
        card = form.answers["card"]
        return draws.keep(actor=Actor.of(request), draw=draw, card=card, options=options)

    def done(settled: Draw) -> Done:
        if draw.kept:
            return corrected(role, stash_url)
        url = stash_url if role.holds(draw.seat_id) else reverse("desk", args=[draw.campaign_id])
        return Done(url, _what_was_chosen(settled))

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "dominatus/draw.html",
        role,
        form=form,
        title=f"{draw.seat}: {draw}",
        lead=_lead(draw, War.of(role.campaign)),
        submit="Change the choice" if draw.kept else wording.button,
    )


def _what_was_chosen(draw: Draw) -> str:
    return f"{draws.describe(draw.seat.name, draw.kind, draw.kept)}."


def _why_it_is_closed(draw: Draw) -> str:
    if draw.void:
        return "That draw was removed by a correction."
    if draw.kept:
        return f"That draw has already been made: {_what_was_chosen(draw)}"
    return "Make your earlier draw first."


def _lead(draw: Draw, war: War) -> str:
    if draw.kind in SWAPS:
        return f"{draw.earned_by}: you may give up one card, and choose another of its kind."
    if draw.count and war.physical_cards:
        return (
            f"{draw.earned_by}. Draw {draw.count} from the real deck, "
            "leaving out any that you hold, and say which you keep."
        )
    return f"{draw.earned_by}."
