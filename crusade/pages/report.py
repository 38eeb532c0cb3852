"""The one-page report after a battle. Every change saves a draft and previews the sums."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from crusade.engine import facts, muster, out_of_action
from crusade.engine.state import Force, Total
from crusade.models import BattleSide
from crusade.pages import opening
from crusade.pages.report_form import ReportForm
from crusade.services import ledger, plans, reports, tallies
from warledger.campaigns.access import Actor
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import Done, submit
from warledger.facts import Refused, Severity


@never_cache
def report(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, force, role = opening.own_side(request, pk)
    actor, live = Actor.of(request), "HX-Request" in request.headers
    if side.reported or side.battle.void:
        url = side.battle.get_absolute_url()
        if request.method == "POST" and not live:
            messages.error(request, "This half was already closed, so nothing was changed.")
        return HttpResponseClientRedirect(url) if live else redirect(url)
    if not isinstance(plan := side.muster, facts.Plan):
        return redirect("muster", pk)
    plans.require_no_secret(role, side)

    state = ledger.read(force)
    cards = muster.army_of(state, plans.still_serving(state, side))
    rolling = [card.id for card in cards if str(card.id) == request.POST.get("roll")]
    typed = (
        request.POST.dict()
        if request.method == "POST"
        else {"result": side.result} | (side.draft or {})
    )

    def new_form() -> ReportForm:
        rolled = reports.tests_rolled(side)
        form = ReportForm(
            typed,
            state,
            cards,
            plan.orders,
            rolled,
            not role.campaign.app_dice_only,
            side.battle.mission,
        )
        if len(side.opponents) > 1 and side.team is None and not side.battle.recorded:
            choices = [("", "–"), *((other.pk, other.name) for other in side.opponents)]
            form.fields["winner"] = forms.TypedChoiceField(
                label="If you lost, who won?", choices=choices, coerce=UUID, required=False
            )
        return form

    form, confirming = new_form(), "confirm" in request.POST and not live

    draft = {name: text for name, text in typed.items() if name in form.fields}
    if request.POST.get("taps", "") not in ("", str(len(side.taps_seen))):
        # Taps have come from the table since this page was opened, and its tallies are older.
        tapped = {cell.name for cell in tallies.of_side(role, side).offered}
        newer = {name: (side.draft or {}).get(name, "") for name in tapped}
        reports.save_draft(actor=actor, side=side, draft=draft | newer)
        messages.error(request, "More was counted at the table. Check the tallies, then go on.")
        return HttpResponseClientRefresh() if live else redirect(request.path)

    def confirm() -> Done:
        reports.submit(actor=actor, side=side, report=form.report(), terms=form.terms)
        return Done(side.battle.get_absolute_url(), "Reported. Your half counts from now.")

    if confirming and (response := submit(request, form, confirm, role)):
        return response
    if request.method == "POST":
        try:
            reports.save_draft(actor=actor, side=side, draft=draft)
            for card_id in rolling:
                reports.roll_test(actor=actor, side=side, card_id=card_id)
                form = new_form()
        except Refused as refusal:
            messages.error(request, str(refusal))
        if not (live or confirming):
            return redirect(f"{request.path}#unit-{rolling[0]}" if rolling else request.path)

    told = form.report()
    if not confirming:
        form.errors.pop("result", None)
    after = reports.preview(actor=actor, side=side, report=told)
    return page(
        request,
        f"crusade/report.html{'#live' if live else ''}",
        role,
        tab="battles",
        side=side,
        form=form,
        rules=state.rules,
        live=live,
        just_rolled=rolling,
        saved=request.method == "POST" or side.draft is not None,
        **_working(side, form, state, after),
    )


def _working(side: BattleSide, form: ReportForm, before: Force, after: Force) -> dict[str, Any]:
    """The preview: each unit's sums and test, the totals, and what the rules object to."""
    lines = [line for line in after.lines if line.occasion.battle == side.battle_id]
    told = {unit.card: unit for unit in after.halves[side.pk].units}
    for unit in form.units:
        card, test = unit["card"], told[unit["card"].id].test
        unit |= {
            "after": after.cards[card.id],
            "gain": after.cards[card.id].xp - card.xp,
            "lines": [line for line in lines if line.card == card.id and line.total is Total.XP],
            "test": test,
            "sum": out_of_action.working(card, test.roll) if test else "",
        }
    return {
        "xp": sum(unit["gain"] for unit in form.units),
        "rp": after.requisition_points - before.requisition_points,
        "unrolled": sum(
            told[card_id].destroyed and after.cards[card_id].progresses and not told[card_id].test
            for card_id in told
        ),
        "problems": [
            problem
            for occasion, problem in after.problems
            if occasion.battle == side.battle_id
            and problem.severity is not Severity.WARNING
            and problem.rule != "test-missing"
        ],
    }
