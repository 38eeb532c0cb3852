from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from dominatus.engine.cards import deck
from dominatus.engine.draws import DISCARDS, NOTHING
from dominatus.models import Draw, War
from dominatus.pages import lookups
from dominatus.services import draws
from warledger.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.web.fields import described
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit

# For each kind of draw that is not a card to keep: its question, and what its button does.
WORDS = {
    "fresh-supplies": ("Which kind of card?", "Draw from that pile"),
    "discard-honour": ("Which Battle Honour do you give up?", "Give it up"),
    "discard-skill": ("Which Battle Skill do you give up?", "Give it up"),
    "replacement-honour": ("Choose the new Battle Honour", "Take it"),
    "replacement-skill": ("Choose the new Battle Skill", "Take it"),
}
KEEPING = ("Choose one", "Keep it")


def _option(slug: str) -> str:
    if (card := deck().upgrade.get(slug)) is None:
        return draws.option_name(slug)
    bonus = f" {' or '.join(card.bonus_for)}: {card.bonus}" if card.bonus else ""
    barred = f" Not for an {' or '.join(card.not_for)}." if card.not_for else ""
    return described(card.name, f"{card.effect}{bonus}{barred}")


class DrawForm(ActionForm):
    def __init__(self, data: Any, draw: Draw, question: str) -> None:
        super().__init__(data)
        offered = draws.could_have_been(draw) if draw.kept else draw.offered
        # Giving up nothing has a button of its own, so that each button says what it does.
        self.way_out = NOTHING if NOTHING in offered and not draw.kept else ""
        choices = [(slug, _option(slug)) for slug in offered]
        card = forms.ChoiceField(
            label=question,
            choices=choices,
            initial=draw.kept or (offered[0] if len(offered) == 1 else None),
            widget=forms.RadioSelect,
        )
        card.widget.choices = [choice for choice in choices if choice[0] != self.way_out]
        self.fields["card"] = card
        if draw.kept:
            self.change_the_past()


def _receipt(draw: Draw) -> str:
    return f"{draw.seat} {draws.choice_made(draw.kind, draw.kept)}."


def _why_it_is_closed(draw: Draw) -> str:
    if draw.void:
        return "A correction has taken that draw away."
    if draw.kept:
        return f"That draw is settled: {_receipt(draw)}"
    return "That draw waits for an earlier one."


def _lead(draw: Draw, war: War) -> str:
    if draw.kind in DISCARDS:
        return f"{draw.why}: you may give up one card, and choose another of its kind."
    if draw.count and war.physical_cards:
        return (
            f"{draw.why}. Draw {draw.count} from the real deck, "
            "leaving out any that you hold, and say which you keep."
        )
    return f"{draw.why}."


def draw(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Draw.objects.select_related("seat"), pk=pk)
    role = lookups.dominatus(request, found.campaign_id)
    role.require_acts_for(found.seat_id)
    stash = reverse("stash", args=[found.seat_id])
    if found.void or not (found.status == "open" or (found.kept and role.is_officer)):
        messages.info(request, _why_it_is_closed(found))
        return redirect(stash)
    question, button = WORDS.get(found.kind, KEEPING)
    form = DrawForm(posted(request), found, question)
    after = stash if role.holds(found.seat_id) else reverse("desk", args=[found.campaign_id])
    return preview_then_submit(
        request,
        form,
        lambda options: draws.keep(
            actor=Actor.of(request), draw=found, card=form.answers["card"], options=options
        ),
        lambda row: corrected(role, stash) if found.kept else Done(after, _receipt(row)),
        role,
    ) or page(
        request,
        "dominatus/draw.html",
        role,
        form=form,
        title=f"{found.seat}: {found}",
        lead=_lead(found, War.of(role.campaign)),
        submit="Change the choice" if found.kept else button,
    )
