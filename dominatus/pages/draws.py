from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from dominatus.engine.cards import deck
from dominatus.models import Draw, War
from dominatus.pages import opening
from dominatus.services import draws
from warledger.campaigns.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.campaigns.pages.fields import described
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, decide, posted


def _option(slug: str) -> str:
    if (card := deck().upgrade.get(slug)) is None:
        return draws.option_name(slug)
    bonus = f" {' or '.join(card.bonus_for)}: {card.bonus}" if card.bonus else ""
    barred = f" Not for an {' or '.join(card.not_for)}." if card.not_for else ""
    return described(card.name, f"{card.effect}{bonus}{barred}")


def draw(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Draw.objects.select_related("seat"), pk=pk, void=False)
    role, stash = (
        opening.dominatus(request, found.campaign_id),
        reverse("stash", args=[found.seat_id]),
    )
    role.require_acts_for(found.seat_id)
    if found.status != "open" and not (found.kept and role.is_officer):
        return redirect(stash)
    offered = draws.could_have_been(found) if found.kept else found.offered
    form = ActionForm(posted(request))
    form.fields["card"] = forms.ChoiceField(
        label="Choose one",
        choices=[(slug, _option(slug)) for slug in offered],
        initial=found.kept or (offered[0] if len(offered) == 1 else None),
        widget=forms.RadioSelect,
    )
    if found.kept:
        form.change_the_past()
    physical = found.count and War.of(role.campaign).physical_cards
    how = (
        f" Draw {found.count} from the real deck, "
        "leaving out any that you hold, and say which you keep."
        if physical
        else ""
    )
    after = stash if role.holds(found.seat_id) else reverse("desk", args=[found.campaign_id])
    return decide(
        request,
        form,
        lambda terms: draws.keep(
            actor=Actor.of(request), draw=found, card=form.answers["card"], terms=terms
        ),
        lambda row: (
            corrected(role, stash)
            if found.kept
            else Done(after, f"Chosen: {draws.option_name(row.kept)}.")
        ),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title=f"{found} for {found.seat}",
        lead=f"{found.why}.{how}",
        submit="Keep it",
    )
