"""The choices that a battle leaves a unit: an honour to pick, or a failed test to pay for."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade.engine import facts, requisitions
from crusade.engine.rules import Rules
from crusade.engine.state import FailedTest
from crusade.models import CrusadeCard
from crusade.pages import fields, lookups
from crusade.pages.honour_forms import PICK_FORMS, PickForm
from crusade.pages.steps import on_the_way_to
from crusade.services import honours, ledger
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import being_corrected, corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit_button


class ConsequenceForm(ActionForm):
    def __init__(
        self,
        data: Any,
        rules: Rules,
        failure: FailedTest,
        typed_dice: bool,
        earlier: facts.ConsequenceChosen | None,
    ) -> None:
        super().__init__(data)
        self.fields["consequence"] = forms.ChoiceField(
            label="Battle Scar or Devastating Blow",
            choices=fields.consequences(rules, failure, typed_dice),
            initial=fields.choice_for(earlier.consequence) if earlier else None,
            widget=forms.RadioSelect,
        )
        if earlier:
            self.change_the_past(earlier.id)

    def choice(self) -> facts.Consequence:
        return fields.consequence_from(self.cleaned_data["consequence"]) or facts.BattleScar()


def honour(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    earlier = being_corrected(request, role, facts.HonourTaken, facts.HonourDeclined)
    if not (card.pending_honours or earlier):
        return _nothing_to_choose(request, card)
    force = ledger.read_force(card.force, before=earlier)
    unit = lookups.folded_card(force, card)
    typed_dice = _takes_typed_dice(role, earlier)
    weapon_index = honours.weapon_index_of(card)
    pick_forms = [
        kind(posted(request), force, unit, weapon_index, typed_dice, earlier) for kind in PICK_FORMS
    ]

    pressed = next((form for form in pick_forms if form.is_bound and not form.unavailable), None)
    if pressed and (response := _take(request, role, card, pressed)):
        return response
    return page(
        request,
        "crusade/honour.html",
        role,
        card=card,
        kinds=[form for form in pick_forms if form.is_in_the_rules],
        instead=requisitions.in_place_of_honour(force, unit),
        rules=force.rules,
        earlier=earlier,
    )


def _take(
    request: HttpRequest, role: Role, card: CrusadeCard, form: PickForm
) -> HttpResponse | None:
    def act(options: WriteOptions) -> WriteResult[CrusadeCard]:
        return honours.take(
            actor=Actor.of(request),
            card=card,
            pick=form.pick(),
            replaces=form.replaces,
            chosen=form.cleaned_data.get("chosen", False),
            options=options,
        )

    def done(after: CrusadeCard) -> Done:
        url = _next_url(request, card)
        if form.corrects:
            return corrected(role, url)
        held_before = {held["id"] for held in card.honours}
        gained = [held for held in after.honours if held["id"] not in held_before]
        sentences = [f"{card} gained {held['name']}. {held['effect']}" for held in gained]
        return Done(on_the_way_to(url, after.force), " ".join(sentences))

    return preview_then_submit(request, form, act, done, role)


@require_POST
def decline(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, _ = lookups.require_own_card(request, pk)
    url = _next_url(request, card)

    def act() -> Done:
        honours.decline(actor=Actor.of(request), card=card)
        return Done(url, f"{card} declined the honour.")

    return submit_button(request, act, url)


def consequence(request: HttpRequest, pk: UUID) -> HttpResponse:
    """What the unit's oldest unpaid Out of Action failure costs it."""
    card, role = lookups.require_own_card(request, pk)
    earlier = being_corrected(request, role, facts.ConsequenceChosen)
    force = ledger.read_force(card.force, before=earlier)
    unit = lookups.folded_card(force, card)
    if not unit.failed_tests:
        return _nothing_to_choose(request, card)
    failure = unit.failed_tests[0]
    typed_dice = _takes_typed_dice(role, earlier)
    form = ConsequenceForm(posted(request), force.rules, failure, typed_dice, earlier)

    def act(options: WriteOptions) -> WriteResult[CrusadeCard]:
        return honours.settle_test(
            actor=Actor.of(request), card=card, consequence=form.choice(), options=options
        )

    def done(after: CrusadeCard) -> Done:
        url = on_the_way_to(_next_url(request, card), after.force)
        new_scar = next((scar for scar in after.scars if scar not in card.scars), None)
        if new_scar:
            return Done(url, f"{card} now has {new_scar['name']}. {new_scar['effect']}")
        return Done(url, "The failed test is resolved.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "crusade/consequence.html",
        role,
        form=form,
        back=card,
        title="Out of Action",
        lead=f"{card} failed its test in {failure.occasion.title}.",
        submit="Resolve test",
        scars=failure.scars,
        rules=force.rules,
    )


def _next_url(request: HttpRequest, card: CrusadeCard) -> str:
    """The receipt of the report that the player came from, or else the card."""
    try:
        return reverse("receipt", args=[UUID(request.GET.get("receipt", ""))])
    except ValueError:
        return card.get_absolute_url()


def _nothing_to_choose(request: HttpRequest, card: CrusadeCard) -> HttpResponse:
    if request.method == "POST":
        messages.error(request, f"The choice for {card} was already made, so nothing was changed.")
    return redirect(_next_url(request, card))


def _takes_typed_dice(role: Role, earlier: facts.CardFact | None) -> bool:
    """An officer who corrects a choice may type its dice, even where the app rolls every one."""
    return earlier is not None or not role.campaign.app_dice_only
