"""A player's own page: their cards, their history and their army list."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from dominatus import limits
from dominatus.engine.cards import Upgrade, deck
from dominatus.models import Player
from dominatus.pages import lookups, tasks
from dominatus.services import players
from warledger.access import Actor
from warledger.ledger import discretion
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import number, reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit
from warledger.web.uploads import ListForm


def mine(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = lookups.get_role(request, pk).require_seat()
    is_enlisted = Player.objects.filter(pk=seat.pk, void=False).exists()
    return redirect("stash" if is_enlisted else "stash-edit", seat.pk)


@login_not_required
def stash(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, role = lookups.get_player(request, pk)
    may_change = role.may_change(player.pk)
    return page(
        request,
        "dominatus/stash.html",
        role,
        tab="stash" if role.holds(pk) else "",
        player=player,
        history=players.history(player, discretion.lines_withheld(role, "hand-changed")),
        own=may_change,
        waiting=tasks.draws_of([player.seat]) if may_change else [],
    )


class HandForm(ActionForm):
    previews = True
    agenda_achieved = number(
        -limits.CARDS, limits.CARDS, initial=0, label="Agenda Achieved cards to add"
    )
    reason = reason_field()

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data)
        not_held = [card for card in deck().upgrades if card.id not in player.cards]
        self.fields["add"] = _cards_field(not_held)
        self.fields["remove"] = _cards_field(player.upgrades)
        self.order_fields(["remove", "add"])


def _cards_field(cards: Iterable[Upgrade]) -> forms.Field:
    return forms.MultipleChoiceField(
        choices=[(card.id, card.name) for card in cards],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
    )


def hand(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, role = lookups.get_player(request, pk)
    role.require_officer()
    form = HandForm(posted(request), player)

    def act(options: WriteOptions) -> WriteResult[Player]:
        actor = Actor.of(request)
        return players.change_hand(actor=actor, player=player, options=options, **form.answers)

    def done(_: Player) -> Done:
        return Done(player.get_absolute_url(), "The cards are saved.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=player,
        title="Edit the cards",
        submit="Apply",
    )


def army_list(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, role = lookups.get_player(request, pk)
    role.require_acts_for(player.pk)
    form = ListForm(request)

    def save() -> Done:
        players.take_list(actor=Actor.of(request), player=player, roster=form.roster)
        message = f"Units saved: {len(player.units)}."
        if form.roster.unread:
            unread = "; ".join(form.roster.unread)
            message += f" Lines not read: {unread:.500}"
        return Done(player.get_absolute_url(), message)

    return submit(request, form, save) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=player,
        credit=True,
        title="Your army list",
        lead="Its characters are then offered when you give out Upgrades.",
        submit="Keep it",
    )
