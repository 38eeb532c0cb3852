from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from dominatus import limits
from dominatus.engine import facts
from dominatus.engine.alliances import propose
from dominatus.engine.cards import ALLIANCES, alliance_name, deck
from dominatus.models import Player, War
from dominatus.pages import lookups, tasks
from dominatus.services import players
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger import discretion
from warledger.models import Seat
from warledger.web.fields import Suggesting, name_field, number, reason_field
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit
from warledger.web.uploads import ListForm

SCHEDULED = ("battles", "points")


class SetUpForm(ChangesForm):
    physical_cards = forms.BooleanField(
        required=False, help_text="Players draw from the real deck, and say what they kept."
    )
    players_arrange = forms.BooleanField(required=False, label="Players arrange their own games")

    def __init__(self, data: Any, war: War) -> None:
        super().__init__(data, initial=vars(war))
        self.phases = range(1, len(war.schedule) + 1)
        for n, planned in zip(self.phases, war.schedule, strict=True):
            self.fields[f"battles-{n}"] = number(
                0, limits.BATTLES, label=f"Phase {n}: battles each", initial=planned["battles"]
            )
            self.fields[f"points-{n}"] = number(
                1, limits.POINTS, label=f"Phase {n}: points", initial=planned["points"]
            )

    @property
    def settings(self) -> dict[str, Any]:
        """What was changed, with each phase's part of it gathered into the schedule."""
        changes = self.changes
        schedule = [
            {part: changes.pop(key) for part in SCHEDULED if (key := f"{part}-{n}") in changes}
            for n in self.phases
        ]
        return changes | {"schedule": schedule}


class EnlistForm(ChangesForm):
    faction = name_field(required=False)
    alliance = forms.TypedChoiceField(
        choices=[("", "Not playing"), *((a, alliance_name(a)) for a in ALLIANCES)],
        required=False,
        empty_value=None,
    )
    group = name_field(required=False, label="Subgroup")
    sitting_out = forms.BooleanField(required=False)


class HandForm(ActionForm):
    previews = True
    agenda_achieved = number(
        -limits.CARDS, limits.CARDS, initial=0, label="Agenda Achieved cards to add"
    )
    reason = reason_field()

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data)
        held = player.upgrades
        for name, cards in (
            ("add", [c for c in deck().upgrades if c not in held]),
            ("remove", held),
        ):
            self.fields[name] = forms.MultipleChoiceField(
                choices=[(card.id, card.name) for card in cards],
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
            )
        self.order_fields(["remove", "add"])


def set_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.warmaster(request, pk)
    form = SetUpForm(posted(request), War.of(role.campaign))

    def save() -> Done:
        players.set_up(actor=Actor.of(request), campaign=role.campaign, **form.settings)
        return Done(role.campaign.get_absolute_url(), "Saved.")

    return submit(request, form, save) or page(
        request, "forms/page.html", role, form=form, title="Schedule and cards", submit="Save"
    )


def alliances(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.warmaster(request, pk)
    enlisted, data = role.campaign.players.filter(void=False).in_bulk(), posted(request)
    seats = list(role.campaign.seats.filter(removed=False))
    if data and (count := {"2": 2, "3": 3}.get(data.get("propose"))):
        data = data.copy()
        typed = {seat: data.get(f"{seat.pk}-faction", "") for seat in seats}
        playing = {
            s: faction
            for s, faction in typed.items()
            if faction or not s.is_officer or data.get(f"{s.pk}-alliance")
        }
        for seat, alliance in propose(playing, count).items():
            data[f"{seat.pk}-alliance"] = alliance
    rows = {
        seat: EnlistForm(
            data,
            prefix=str(seat.pk),
            initial=vars(enlisted[seat.pk]) if seat.pk in enlisted else None,
        )
        for seat in seats
    }
    for row in rows.values():
        row.fields["faction"].widget.attrs["list"] = "factions"
    form = ActionForm(
        data
        if data and "propose" not in data and all(row.is_valid() for row in rows.values())
        else None
    )

    def save() -> Done:
        changes = {seat.pk: row.changes for seat, row in rows.items() if row.changes}
        outcome = players.enlist(actor=Actor.of(request), campaign=role.campaign, changes=changes)
        if outcome.flags:
            return Done(
                reverse("desk", args=[pk]), "Alliances saved. Some things need your ruling."
            )
        return Done(role.campaign.get_absolute_url(), "Alliances saved.")

    return submit(request, form, save) or page(
        request,
        "dominatus/alliances.html",
        role,
        form=form,
        rows=rows.items(),
        invalid=[seat for seat, row in rows.items() if row.errors],
        factions=datasheets.factions(),
        credit=True,
    )


def mine(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = lookups.dominatus(request, pk).require_seat()
    return redirect(
        "stash" if Player.objects.filter(pk=seat.pk, void=False).exists() else "stash-edit", seat.pk
    )


def open_player(request: HttpRequest, pk: UUID) -> tuple[Player, Role]:
    player = get_object_or_404(Player.objects.select_related("campaign", "seat"), pk=pk, void=False)
    return player, Actor.of(request).role_in(player.campaign)


@login_not_required
def stash(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, role = open_player(request, pk)
    own = role.may_change(player.pk)
    return page(
        request,
        "dominatus/stash.html",
        role,
        tab="stash" if role.holds(pk) else "",
        player=player,
        history=players.history(player, discretion.lines_withheld(role, "hand-changed")),
        own=own,
        waiting=tasks.draws_of([player.seat]) if own else [],
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = get_object_or_404(Seat, pk=pk)
    role = lookups.dominatus(request, seat.campaign_id)
    role.require_acts_for(seat.pk)
    earlier, player = (
        being_corrected(request, role, facts.Enlisted),
        Player.objects.filter(pk=pk, void=False).first(),
    )
    form = EnlistForm(
        posted(request), initial=dict(earlier) if earlier else vars(player) if player else None
    )
    form.fields["faction"].widget = Suggesting(datasheets.factions())
    if not role.is_officer:
        del form.fields["alliance"], form.fields["group"]
    if earlier:
        form.change_the_past(earlier.id)
    return preview_then_submit(
        request,
        form,
        lambda options: players.enlist(
            actor=Actor.of(request),
            campaign=role.campaign,
            changes={pk: form.changes},
            options=options,
        ),
        lambda _: Done(reverse("stash", args=[pk]), "Saved."),
        role,
    ) or page(
        request, "forms/page.html", role, form=form, title=seat.name, submit="Save", credit=True
    )


def hand(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, role = open_player(request, pk)
    role.require_officer()
    form = HandForm(posted(request), player)
    return preview_then_submit(
        request,
        form,
        lambda options: players.change_hand(
            actor=Actor.of(request), player=player, options=options, **form.answers
        ),
        lambda _: Done(player.get_absolute_url(), "The hand is changed."),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=player,
        title="Change the hand",
        submit="Apply",
    )


def army_list(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, role = open_player(request, pk)
    role.require_acts_for(player.pk)
    form = ListForm(request)

    def act() -> Done:
        players.take_list(actor=Actor.of(request), player=player, roster=form.roster)
        unread = (
            f" Lines not read: {'; '.join(form.roster.unread):.500}" if form.roster.unread else ""
        )
        return Done(player.get_absolute_url(), f"Units kept: {len(player.units)}.{unread}")

    words = {
        "title": "Your army list",
        "lead": "Its characters are then offered when you give out Upgrades.",
        "submit": "Keep it",
    }
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, back=player, credit=True, **words
    )
