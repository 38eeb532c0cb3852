"""The one-page report after a battle. Every change saves a draft and previews the sums."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from crusade.engine import facts, muster, out_of_action
from crusade.engine.state import Force, Total
from crusade.models import BattleSide
from crusade.pages import concurrent_edits, lookups
from crusade.pages.report_form import ReportForm
from crusade.services import ledger
from crusade.services.battles import reports, tally_sheets
from crusade.services.battles.sides import require_muster, still_serving
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor, Role
from warledger.core.facts import Refused, Severity
from warledger.ledger.locks import require_open
from warledger.web import offline
from warledger.web.rendering import page
from warledger.web.submission import Done, submit

# In a draft: the request key of the page that saved it last.
SAVED_BY = "saved_by"
KEY_LENGTH = 36


@offline.opens_offline
def report(request: HttpRequest, pk: UUID) -> HttpResponse:
    response = _report(request, pk)
    if offline.HEADER not in request.headers:
        # Back must not bring up a draft that has since been saved over.
        add_never_cache_headers(response)
    if request.headers.get("Accept") != "application/json":
        return response
    # For report.js, which must leave the receipt to the next page that is really opened.
    return JsonResponse({"next": response.get("Location")})


def _report(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, force, role = lookups.require_own_side(request, pk)
    actor = Actor.of(request)
    live = "HX-Request" in request.headers
    if side.reported or side.battle.void:
        if request.method == "POST" and not live:
            messages.error(request, "This half was already closed, so nothing was changed.")
        return _back_to_the_battle(side, live)
    try:
        require_open(role.campaign)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _back_to_the_battle(side, live)
    if not isinstance(side.muster, facts.Plan):
        return redirect("muster", pk)
    require_no_secret(role, side)

    state = ledger.read_force(force)
    typed = request.POST.dict() or {"result": side.result} | (side.draft or {})
    form = _form(typed, side, state, role)
    draft = {name: text for name, text in typed.items() if name in form.fields and name != "insist"}
    draft[SAVED_BY] = request.POST.get("request_key", "")[:KEY_LENGTH]
    newer, news = _newer_work(request, side, role, form)
    if news:
        reports.save_draft(actor=actor, side=side, draft=draft | newer)
        messages.error(request, news)
        return HttpResponseClientRefresh() if live else redirect(request.path)

    confirming = "confirm" in request.POST and not live
    if confirming and (response := _confirm(request, side, form, role)):
        return response
    rolling = [u["card"].id for u in form.units if str(u["card"].id) == request.POST.get("roll")]
    if request.method == "POST":
        try:
            reports.save_draft(actor=actor, side=side, draft=draft)
            for card_id in rolling:
                reports.roll_test(actor=actor, side=side, card_id=card_id)
                form = _form(typed, side, state, role)
        except Refused as refusal:
            # A draft that a Confirm has overtaken must not spoil its receipt.
            if rolling or not live:
                messages.error(request, str(refusal))
        if not (live or confirming):
            return redirect(f"{request.path}#unit-{rolling[0]}" if rolling else request.path)

    told = form.report()
    if not confirming:
        form.errors.pop("result", None)
    preview = reports.preview(actor=actor, side=side, report=told)
    shown = page(
        request,
        f"crusade/report.html{'#live' if live else ''}",
        role,
        tab="battles",
        side=side,
        form=form,
        rules=state.rules,
        live=live,
        is_copy=offline.HEADER in request.headers,
        shown=reports.PreviewBasis.of(side, state),
        disputes=side.result and form["result"].value() not in (side.result, "", None),
        just_rolled=rolling,
        filled_from=concurrent_edits.filled_from(_stored(side, form)),
        saved=request.method == "POST" or side.draft is not None,
        **_working(side, form, state, preview),
    )
    shown["Draft-Revision"] = side.revision
    return shown


def _back_to_the_battle(side: BattleSide, live: bool) -> HttpResponse:
    url = side.battle.get_absolute_url()
    return HttpResponseClientRedirect(url) if live else redirect(url)


def _stored(side: BattleSide, form: ReportForm) -> dict[str, str]:
    return {name: text for name, text in (side.draft or {}).items() if name in form.fields}


def _newer_work(
    request: HttpRequest, side: BattleSide, role: Role, form: ReportForm
) -> tuple[dict[str, str], str]:
    """What has come into the draft from elsewhere since this page showed it, and the news of it."""
    sent = request.POST
    stored = _stored(side, form)
    newer = {}
    is_own = (side.draft or {}).get(SAVED_BY) == sent.get("request_key")
    if not is_own and (merged := concurrent_edits.merge(request, stored).data):
        changed = (name for name in form.fields if merged.get(name, "") != sent.get(name, ""))
        newer = {name: stored.get(name, "") for name in changed}
    if sent.get("taps", "") not in ("", str(len(side.taps_seen))):
        tapped = (cell.name for cell in tally_sheets.of_side(role, side).offered)
        newer |= {name: stored.get(name, "") for name in tapped}
        return newer, "More was counted at the table. Check the tallies, then go on."
    if newer:
        return newer, "This report was also changed on another page. Check it, then go on."
    return {}, ""


def _form(typed: dict[str, Any], side: BattleSide, state: Force, role: Role) -> ReportForm:
    form = ReportForm(
        typed,
        state,
        muster.army_of(state, still_serving(state, side)),
        require_muster(side).orders,
        reports.tests_rolled(side),
        not role.campaign.app_dice_only,
        side.battle.mission_id,
    )
    if len(side.opponents) > 1 and side.team is None and not side.battle.recorded:
        choices = [("", "–"), *((other.pk, other.name) for other in side.opponents)]
        form.fields["winner"] = forms.TypedChoiceField(
            label="If you lost, who won?", choices=choices, coerce=UUID, required=False
        )
    return form


def _confirm(
    request: HttpRequest, side: BattleSide, form: ReportForm, role: Role
) -> HttpResponse | None:
    sent = request.POST
    shown = None
    if "shown_army" in sent:
        shown = reports.PreviewBasis(sent["shown_army"], sent.get("shown_result", ""))

    def confirm() -> Done:
        if standing := form.overruled_dice():
            raise Refused.outright("roll-stands", standing)
        outcome = reports.submit(
            actor=Actor.of(request),
            side=side,
            report=form.report(),
            options=form.write_options,
            basis=shown,
        )
        names = {unit["card"].id: unit["card"].name for unit in form.units}
        (reported,) = (army for army in outcome.row.armies if army.pk == side.pk)
        receipt = ["Reported. Your half counts from now.", *_dice(reported, names, form.force)]
        return Done(side.battle.get_absolute_url(), " ".join(receipt))

    return submit(request, form, confirm, role)


def _dice(side: BattleSide, names: dict[UUID, str], force: Force) -> Iterator[str]:
    """What the app has just rolled, which the player could not see before confirming."""
    for unit in side.half.units if side.half else ():
        name = names[unit.card]
        if unit.test and unit.test.by_app:
            outcome = "passed" if unit.test.passed else "failed"
            yield f"{name} {outcome} its Out of Action test on a {unit.test.roll}."
        if isinstance(unit.consequence, facts.BattleScar) and unit.consequence.by_app:
            scar = force.rules.scar[unit.consequence.scar or ""]
            yield f"{name} rolled a {unit.consequence.roll} for its scar: {scar.name}."


def _working(
    side: BattleSide, form: ReportForm, before: Force, preview: reports.Preview
) -> dict[str, Any]:
    """The preview: each unit's sums and test, the totals, and what the rules object to."""
    after = preview.force
    lines = [line for line in after.lines if line.occasion.battle == side.battle_id]
    told = {unit.card: unit for unit in after.halves[side.pk].units}
    for unit in form.units:
        card, test = unit["card"], told[unit["card"].id].test
        unit |= {
            "after": after.cards[card.id],
            "gain": after.cards[card.id].xp - card.xp,
            "lines": [line for line in lines if line.card == card.id and line.total is Total.XP],
            "test": test,
            "sum": out_of_action.describe_roll(card, test.roll) if test else "",
        }
    return {
        "xp": sum(unit["gain"] for unit in form.units),
        "rp": after.requisition_points - before.requisition_points,
        "unrolled": sum(
            told[card_id].destroyed and after.cards[card_id].progresses and not told[card_id].test
            for card_id in told
        ),
        "problems": preview.problems
        + [
            problem
            for occasion, problem in after.problems
            if occasion.battle == side.battle_id
            and problem.severity is not Severity.WARNING
            and problem.rule != "test-missing"
        ],
    }
