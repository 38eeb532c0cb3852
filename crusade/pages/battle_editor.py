"""The officer's page for a whole battle: a past one to correct, or one to enter from paper."""

from contextlib import suppress
from itertools import zip_longest
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle, rules_of
from crusade.pages import opening
from crusade.pages.battle_forms import GuestForm, HeaderForm, SideForm, WhoForm
from crusade.services import battles, ledger
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.ledger import Outcome, Terms
from warledger.campaigns.pages.corrections import corrected
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import decide, posted
from warledger.facts import Refused


def enter(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _editor(request, opening.officer(request, pk), None)


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = opening.battle(request, pk)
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

    data, before = posted(request), who.cleaned_data["before"]
    form = HeaderForm(data, rules_of(campaign), battle, before)
    parts = _side_forms(data, who.cleaned_data, sides, before, form["mission"].value() or "")

    def act(terms: Terms) -> Outcome[Battle]:
        told = battles.ToldBattle(
            sides=[part.told() for part in parts], before=before, **form.answers
        )
        if battle:
            return battles.correct(actor=Actor.of(request), battle=battle, told=told, terms=terms)
        return battles.record(actor=Actor.of(request), campaign=campaign, told=told, terms=terms)

    if data and not all([part.is_valid() for part in parts]):  # noqa: C419 (each must show its errors)
        form.add_error(None, "Nothing was saved. Mend what is marked below.")
    return decide(
        request, form, act, lambda row: corrected(role, row.get_absolute_url()), role
    ) or page(
        request,
        "crusade/battle_editor.html",
        role,
        tab="battles",
        form=form,
        sides=parts,
        back=battle,
        title="Edit the battle"
        if battle
        else "A forgotten battle"
        if before
        else "A battle from paper",
        submit="Apply",
    )


def _side_forms(
    data: Any, who: dict[str, Any], sides: list[BattleSide], before: UUID | None, mission: str
) -> list[SideForm | GuestForm]:
    by_force = {side.force_id: side for side in sides}
    forces = sorted(
        who["force"], key=lambda f: by_force[f.pk].position if f.pk in by_force else len(sides)
    )
    parts: list[SideForm | GuestForm] = [
        SideForm(
            data,
            f"side{n}",
            force,
            _as_it_stood(force, by_force.get(force.pk), before),
            by_force.get(force.pk),
            mission,
        )
        for n, force in enumerate(forces)
    ]
    guests = [side for side in sides if not side.force_id][: who["guests"] or 0]
    for n, side in zip_longest(range(who["guests"] or 0), guests):
        initial = (
            vars(side) | {"guest": side.name, "crusade_points": side.stated_crusade_points}
            if side
            else None
        )
        parts.append(GuestForm(data, prefix=f"guest{n}", initial=initial))
    return parts


def _as_it_stood(force: OrderOfBattle, side: BattleSide | None, before: UUID | None) -> Force:
    book = ledger.open_for(force)
    with suppress(Refused):
        if before:
            return book.before(book.place_before(before)).forces.get(force.pk) or ledger.read(force)
    state = book.before_fact(side.pk) if side and side.reported else book.state
    return ledger.force_in(state, force.pk)
