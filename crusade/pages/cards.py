"""A unit's Crusade card: its page, and editing, removing or adjusting it."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from crusade.engine import facts
from crusade.engine.order_of_battle import why_fixed
from crusade.models import CrusadeCard
from crusade.pages import fields, lookups, tasks, wargear_forms
from crusade.services import cards, ledger, loadouts, stat_blocks
from crusade.services.secrecy import Secrecy
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import ProseField, name_field
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit

RECENT_OCCASIONS = 8


class CardForm(EditForm):
    """The card's name and lore, and its `profile` if the user may change that."""

    name = name_field()
    lore = ProseField(help_text="Markdown works.")

    def __init__(self, data: Any, card: CrusadeCard, profile: facts.Profile | None) -> None:
        initial = wargear_forms.with_weapon_lines(profile) if profile else {}
        super().__init__(data, card, **initial)
        if profile:
            self.fields |= wargear_forms.profile_fields(profile.keywords)


class AdjustmentForm(fields.AdjustmentForm):
    xp = fields.change("XP to add")
    kills = fields.change("Kills to add")
    pending_honours = fields.change("Honours to award")


@login_not_required
def card(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.get_card(request, pk)
    may_change = role.may_change(card.force.seat_id)
    history = ledger.history_of(card)
    shown = history if "whole" in request.GET else history[-RECENT_OCCASIONS:]
    return page(
        request,
        "crusade/card.html",
        role,
        card=card,
        history=Secrecy(role).history(shown),
        occasions=len(history),
        played=stat_blocks.played([card], card.force.rules)[card.pk],
        force=card.force,
        rules=card.force.rules,
        own=may_change,
        waiting=tasks.for_cards(card.force.seat, [card]) if may_change else [],
    )


@login_not_required
def on_paper(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    played = stat_blocks.played(force.serving, force.rules)
    return page(
        request,
        "crusade/paper/cards.html",
        role,
        cards=[(card, played[card.pk]) for card in force.serving],
        force=force,
        rules=force.rules,
        back=force,
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    state = ledger.read_force(card.force)
    unit = state.cards[card.pk]
    fixed_because = why_fixed(unit)
    may_change_profile = role.is_officer or not fixed_because
    form = CardForm(posted(request), card, unit.profile if may_change_profile else None)

    def save() -> Done:
        changes = wargear_forms.with_weapon_counts(form.changes)
        cards.edit(actor=Actor.of(request), card=card, options=form.write_options, **changes)
        return Done(card.get_absolute_url(), "Saved.")

    return submit(request, form, save, role) or page(
        request,
        "crusade/card_edit.html",
        role,
        form=form,
        back=card,
        has_picker=may_change_profile and loadouts.picker_for(card.force.faction, state, unit),
        title="Edit the card",
        lead=fixed_because,
        submit="Save",
    )


def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    form = ActionForm(posted(request))

    def act() -> Done:
        cards.remove(actor=Actor.of(request), card=card, options=form.write_options)
        return Done(card.force.get_absolute_url(), f"{card} has left the Order of Battle.")

    return submit(request, form, act, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title=f"Remove {card}",
        lead=f"This frees {card.points} points of supply. The card moves to “The fallen”, "
        "and its XP and honours go with it.",
        submit="Remove unit",
    )


def adjust(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.get_card(request, pk)
    role.require_officer()
    earlier = being_corrected(request, role, facts.Adjustment)
    form = AdjustmentForm(posted(request), card.force.rules, "unit", earlier)

    def act(options: WriteOptions) -> WriteResult[CrusadeCard]:
        return cards.adjust(actor=Actor.of(request), card=card, options=options, **form.answers)

    def done(_: CrusadeCard) -> Done:
        return Done(card.get_absolute_url(), "Adjusted.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title="Adjust the card",
        lead="Use a negative number to subtract. XP caps apply, and a new rank earns an honour.",
        submit="Adjust",
    )
