"""The officer's page for a whole battle: a past one to correct, or one to enter from paper."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.pages import concurrent_edits, lookups
from crusade.pages.battle_forms import (
    GuestForm,
    HeaderForm,
    SideForm,
    WhoForm,
    as_typed,
    guest_as_typed,
    header_as_typed,
)
from crusade.services import ledger
from crusade.services.battles import whole_battles
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import corrected
from warledger.core.facts import Refused
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.rendering import page
from warledger.web.submission import preview_then_submit


class Army(NamedTuple):
    force: OrderOfBattle
    state: Force
    side: BattleSide | None


def enter(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _editor(request, lookups.require_officer(request, pk), None)


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    role.require_officer()
    return (
        _editor(request, role, battle) if battle.recorded and not battle.void else redirect(battle)
    )


def _editor(request: HttpRequest, role: Role, battle: Battle | None) -> HttpResponse:
    campaign, sides = role.campaign, battle.armies if battle else []
    as_fought = {
        "force": [s.force_id for s in sides if s.force_id],
        "guests": sum(not s.force_id for s in sides),
    }
    asked = (
        request.GET
        if "guests" in request.GET
        else as_fought
        if battle and "who" not in request.GET
        else None
    )
    who = WhoForm(asked, campaign, as_fought | {"before": request.GET.get("before")})
    if not who.is_valid():
        return page(request, "crusade/battle_who.html", role, tab="battles", form=who)

    before = who.cleaned_data["before"]
    for side in sides:
        require_no_secret(role, side)
    armies = _armies(who.cleaned_data["force"], sides, before)
    guests = _guests(who.cleaned_data["guests"] or 0, sides)
    merged = concurrent_edits.merge(request, _stored(battle, armies, guests))
    data = merged.data
    form = HeaderForm(data, campaign, battle, before)
    mission = form["mission"].value() or ""
    parts: list[SideForm | GuestForm] = [
        *(SideForm(data, prefix, *army, mission) for prefix, army in armies.items()),
        *(GuestForm(data, prefix=name, initial=guest_as_typed(g)) for name, g in guests.items()),
    ]

    def act(options: WriteOptions) -> WriteResult[Battle]:
        told = whole_battles.BattleInput(
            sides=[part.told() for part in parts], before=before, **form.answers
        )
        if battle:
            return whole_battles.correct(
                actor=Actor.of(request), battle=battle, battle_input=told, options=options
            )
        return whole_battles.record(
            actor=Actor.of(request), campaign=campaign, battle_input=told, options=options
        )

    if data and not all([part.is_valid() for part in parts]):  # noqa: C419 (each must show its errors)
        form.add_error(None, "Nothing was saved. Mend what is marked below.")
    if data and data.get("fought_by", _fought_by(armies)) != _fought_by(armies):
        messages.error(request, "Someone has changed who fought, so nothing was saved.")
        return redirect(request.get_full_path())
    if done := preview_then_submit(
        request, form, act, lambda b: corrected(role, b.get_absolute_url()), role
    ):
        return done
    return page(
        request,
        "crusade/battle_editor.html",
        role,
        tab="battles",
        form=form,
        sides=parts,
        merged=merged,
        fought_by=_fought_by(armies),
        chapter=form.chapters.get(form.preview.row.chapter) if form.preview else None,
        back=battle,
        title=_title(battle, before),
        submit="Apply",
    )


def _title(battle: Battle | None, before: UUID | None) -> str:
    if battle:
        return "Edit the battle"
    return "A forgotten battle" if before else "A battle from paper"


def _armies(
    forces: Iterable[OrderOfBattle], sides: list[BattleSide], before: UUID | None
) -> dict[str, Army]:
    """By the prefix of each one's fields."""
    by_force = {side.force_id: side for side in sides}
    places = {side.force_id: side.position for side in sides}
    in_order = sorted(forces, key=lambda force: places.get(force.pk, len(sides)))
    armies = {}
    for n, force in enumerate(in_order):
        side = by_force.get(force.pk)
        armies[f"side{n}"] = Army(force, _as_it_stood(force, side, before), side)
    return armies


def _guests(count: int, sides: list[BattleSide]) -> dict[str, BattleSide | None]:
    guests = [side for side in sides if not side.force_id][:count]
    return {f"guest{n}": side for n, side in zip_longest(range(count), guests)}


def _fought_by(armies: dict[str, Army]) -> str:
    return " ".join(str(army.force.pk) for army in armies.values())


def _stored(
    battle: Battle | None, armies: dict[str, Army], guests: dict[str, BattleSide | None]
) -> dict[str, Any]:
    """The whole battle as the page's fields would show it now."""
    if battle is None:
        return {}
    parts = {prefix: as_typed(army.side, army.state) for prefix, army in armies.items()}
    parts |= {prefix: guest_as_typed(side) for prefix, side in guests.items()}
    return header_as_typed(battle) | {
        f"{prefix}-{name}": value for prefix, part in parts.items() for name, value in part.items()
    }


def _as_it_stood(force: OrderOfBattle, side: BattleSide | None, before: UUID | None) -> Force:
    book = ledger.ledger_of(force)
    with suppress(Refused):
        if before:
            return book.state_before_place(book.place_before(before)).forces.get(
                force.pk
            ) or ledger.read_force(force)
    state = book.state_before_fact(side.pk) if side and side.reported else book.state
    return ledger.force_in(state, force.pk)
