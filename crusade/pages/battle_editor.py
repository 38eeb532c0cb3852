"""The officer's page for a whole battle: a past one to correct, or one to enter from paper.

It first asks who fought, and keeps the answer in the URL. Then it shows a form for the header and
one for each side, which are previewed and applied together.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.pages import concurrent_edits, lookups
from crusade.pages.battle_forms import (
    GuestForm,
    HeaderForm,
    SideForm,
    WhoForm,
    guest_as_typed,
    header_as_typed,
    side_as_typed,
    with_prefix,
)
from crusade.services.battles import chronology, whole_battles
from crusade.services.battles.inputs import BattleInput
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.rendering import page
from warledger.web.submission import Done, preview_then_submit


class Army(NamedTuple):
    order_of_battle: OrderOfBattle
    # As it went into the battle.
    force: Force
    # None for a force that is not in the stored battle.
    side: BattleSide | None


# Each by the prefix of its form's fields.
Armies = dict[str, Army]
Guests = dict[str, BattleSide | None]


def enter(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _editor(request, lookups.require_officer(request, pk), None)


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    role.require_officer()
    if battle.void or not battle.recorded:
        return redirect(battle)
    return _editor(request, role, battle)


def _editor(request: HttpRequest, role: Role, battle: Battle | None) -> HttpResponse:
    sides = battle.armies if battle else []
    who = _who_form(request, role, battle)
    if not who.is_valid():
        return page(request, "crusade/battle_who.html", role, tab="battles", form=who)
    for side in sides:
        require_no_secret(role, side)

    before = who.cleaned_data["before"]
    armies = _armies(who.cleaned_data["force"], sides, before)
    guests = _guests(who.cleaned_data["guests"] or 0, sides)
    stored = _as_typed(battle, armies, guests) if battle else {}
    merged = concurrent_edits.merge(request, stored)
    form = HeaderForm(merged.data, role.campaign, battle, before)
    side_forms = _side_forms(merged.data, armies, guests, form["mission"].value() or "")

    # The prefixes go by position, so a page that was shown for other forces cannot be applied.
    fought_by = " ".join(str(army.order_of_battle.pk) for army in armies.values())
    if merged.data:
        if merged.data.get("fought_by", fought_by) != fought_by:
            messages.error(request, "Someone has changed who fought, so nothing was saved.")
            return redirect(request.get_full_path())
        invalid = [side_form for side_form in side_forms if not side_form.is_valid()]
        if invalid:
            form.add_error(None, "Nothing was saved. Correct what is marked below.")

    def act(options: WriteOptions) -> WriteResult[Battle]:
        actor = Actor.of(request)
        side_inputs = [side_form.side_input() for side_form in side_forms]
        battle_input = BattleInput(sides=side_inputs, before=before, **form.answers)
        if battle:
            return whole_battles.correct(
                actor=actor, battle=battle, battle_input=battle_input, options=options
            )
        return whole_battles.record(
            actor=actor, campaign=role.campaign, battle_input=battle_input, options=options
        )

    def done(saved: Battle) -> Done:
        return corrected(role, saved.get_absolute_url())

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "crusade/battle_editor.html",
        role,
        tab="battles",
        form=form,
        sides=side_forms,
        merged=merged,
        fought_by=fought_by,
        chapter=form.chapters.get(form.preview.row.chapter) if form.preview else None,
        back=battle,
        title=_title(battle, before),
        submit="Apply",
    )


def _who_form(request: HttpRequest, role: Role, battle: Battle | None) -> WhoForm:
    """Answered by the URL, or else by the stored battle. `?who` asks again."""
    sides = battle.armies if battle else []
    as_fought = {
        "force": [side.force_id for side in sides if side.force_id],
        "guests": len([side for side in sides if not side.force_id]),
    }
    initial = as_fought | {"before": request.GET.get("before")}
    if "guests" in request.GET:
        return WhoForm(request.GET, role.campaign, initial)
    if battle and "who" not in request.GET:
        return WhoForm(as_fought, role.campaign, initial)
    return WhoForm(None, role.campaign, initial)


def _armies(
    forces: Iterable[OrderOfBattle], sides: list[BattleSide], before: UUID | None
) -> Armies:
    """The forces that fought in their stored order, and then any that are added."""
    side_of = {side.force_id: side for side in sides}
    position_of = {side.force_id: side.position for side in sides}
    in_order = sorted(forces, key=lambda force: position_of.get(force.pk, len(sides)))
    armies = {}
    for index, force in enumerate(in_order):
        side = side_of.get(force.pk)
        state = chronology.force_before_battle(force, side, before)
        armies[f"side{index}"] = Army(force, state, side)
    return armies


def _guests(count: int, sides: list[BattleSide]) -> Guests:
    stored = [side for side in sides if not side.force_id][:count]
    return {f"guest{index}": side for index, side in zip_longest(range(count), stored)}


def _as_typed(battle: Battle, armies: Armies, guests: Guests) -> dict[str, Any]:
    typed = header_as_typed(battle)
    for prefix, army in armies.items():
        typed |= with_prefix(prefix, side_as_typed(army.side, army.force))
    for prefix, guest in guests.items():
        typed |= with_prefix(prefix, guest_as_typed(guest))
    return typed


def _side_forms(
    data: QueryDict | None, armies: Armies, guests: Guests, mission: str
) -> list[SideForm | GuestForm]:
    army_forms = [
        SideForm(
            data,
            prefix=prefix,
            order_of_battle=army.order_of_battle,
            force=army.force,
            side=army.side,
            mission=mission,
        )
        for prefix, army in armies.items()
    ]
    guest_forms = [
        GuestForm(data, prefix=prefix, initial=guest_as_typed(guest))
        for prefix, guest in guests.items()
    ]
    return [*army_forms, *guest_forms]


def _title(battle: Battle | None, before: UUID | None) -> str:
    if battle:
        return "Edit the battle"
    return "A forgotten battle" if before else "A battle from paper"
