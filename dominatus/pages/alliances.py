"""Enlisting players: their factions, Alliances, subgroups and attendance."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from dominatus import setup_options
from dominatus.engine import facts
from dominatus.engine.alliances import propose
from dominatus.models import Player
from dominatus.pages import lookups
from dominatus.services import players
from warledger import datasheets
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Seat
from warledger.web.fields import Suggesting, name_field
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit


class EnlistForm(ChangesForm):
    faction = name_field(required=False)
    alliance = forms.TypedChoiceField(
        choices=[("", "Not playing"), *setup_options.SIDE["alliance"].items()],
        required=False,
        empty_value=None,
    )
    group = name_field(required=False, label="Subgroup")
    sitting_out = forms.BooleanField(required=False)


def _initial(enlistment: Player | facts.Enlisted | None) -> dict[str, Any]:
    if enlistment is None:
        return {}
    return {
        "faction": enlistment.faction,
        "alliance": enlistment.alliance,
        "group": enlistment.group,
        "sitting_out": enlistment.sitting_out,
    }


def everyone(request: HttpRequest, pk: UUID) -> HttpResponse:
    """A form for each seat. The Propose buttons fill in the Alliances, and save nothing."""
    role = lookups.require_warmaster(request, pk)
    enlisted = role.campaign.players.filter(void=False).in_bulk()
    seats = list(role.campaign.seats.filter(removed=False))
    data = posted(request)
    if request.POST.get("propose") in ("2", "3"):
        data = _with_a_proposal(request.POST, seats, count=int(request.POST["propose"]))

    rows = {}
    for seat in seats:
        rows[seat] = EnlistForm(data, prefix=str(seat.pk), initial=_initial(enlisted.get(seat.pk)))
        rows[seat].fields["faction"].widget.attrs["list"] = "factions"
    is_saving = data and "propose" not in data and all(row.is_valid() for row in rows.values())
    form = ActionForm(data if is_saving else None)

    def save() -> Done:
        changes = {seat.pk: row.changes for seat, row in rows.items() if row.changes}
        result = players.enlist(actor=Actor.of(request), campaign=role.campaign, changes=changes)
        if result.flags:
            message = "Alliances saved. Some things need your ruling."
            return Done(reverse("desk", args=[pk]), message)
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


def _with_a_proposal(typed: QueryDict, seats: Sequence[Seat], count: int) -> QueryDict:
    """A Warmaster is given an Alliance only if they have a faction or an Alliance already."""
    factions = {}
    for seat in seats:
        faction = typed.get(f"{seat.pk}-faction", "")
        if faction or typed.get(f"{seat.pk}-alliance") or not seat.is_officer:
            factions[seat.pk] = faction
    proposed = typed.copy()
    for seat_id, alliance in propose(factions, count).items():
        proposed[f"{seat_id}-alliance"] = alliance
    return proposed


def one_player(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = get_object_or_404(Seat, pk=pk)
    role = lookups.get_role(request, seat.campaign_id)
    role.require_acts_for(seat.pk)
    earlier = being_corrected(request, role, facts.Enlisted)
    player = Player.objects.filter(pk=pk, void=False).first()
    form = EnlistForm(posted(request), initial=_initial(earlier or player))
    form.fields["faction"].widget = Suggesting(datasheets.factions())
    if not role.is_officer:
        del form.fields["alliance"]
        del form.fields["group"]
    if earlier:
        form.change_the_past(earlier.id)

    def act(options: WriteOptions) -> WriteResult[Any]:
        changes = {pk: form.changes}
        return players.enlist(
            actor=Actor.of(request), campaign=role.campaign, changes=changes, options=options
        )

    def done(_: object) -> Done:
        return Done(reverse("stash", args=[pk]), "Saved.")

    return preview_then_submit(request, form, act, done, role) or page(
        request, "forms/page.html", role, form=form, title=seat.name, submit="Save", credit=True
    )
