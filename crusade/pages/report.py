"""The one-page report after a battle.

Every POST saves the form as the side's draft, and may also roll its open tests. htmx posts each
change, and gets back the new sums. Only a POST with `confirm` writes to the ledger.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from crusade.engine import facts, muster, out_of_action
from crusade.engine.state import Force
from crusade.engine.tables import DIE_FACES
from crusade.models import BattleSide
from crusade.pages import concurrent_edits, lookups
from crusade.pages.report_form import ReportForm
from crusade.pages.report_sums import UnitSums
from crusade.services import ledger
from crusade.services.battles import reports, tally_sheets
from crusade.services.battles.sides import SAVED_BY, require_muster, still_serving
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor, Role
from warledger.core.facts import Problem, Refused, Severity
from warledger.ledger.locks import require_open
from warledger.web import offline
from warledger.web.rendering import page
from warledger.web.submission import Done, submit

KEY_LENGTH = 36


@offline.opens_offline
def report(request: HttpRequest, pk: UUID) -> HttpResponse:
    response = _respond(request, pk)
    if offline.HEADER not in request.headers:
        # Back must not bring up a draft that has since been saved over.
        add_never_cache_headers(response)
    if request.headers.get("Accept") == "application/json":
        # If report.js followed the redirect, it would use up the message meant for the next page.
        return JsonResponse({"next": response.get("Location")})
    return response


def _respond(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, force, role = lookups.require_own_side(request, pk)
    if side.reported or side.battle.void:
        if request.method == "POST" and "HX-Request" not in request.headers:
            messages.error(
                request, "You have already reported this battle, so nothing was changed."
            )
        return _back_to_the_battle(request, side)
    try:
        require_open(role.campaign)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _back_to_the_battle(request, side)
    if not isinstance(side.muster, facts.Plan):
        return redirect("muster", pk)
    require_no_secret(role, side)
    return ReportPage(request, role, side, ledger.read_force(force)).respond()


def _back_to_the_battle(request: HttpRequest, side: BattleSide) -> HttpResponse:
    url = side.battle.get_absolute_url()
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


class NewerWork(NamedTuple):
    """Fields that have been saved from elsewhere since the page showed them."""

    values: dict[str, str]
    message: str


class ReportPage:
    """One request for the report of a side that has mustered, and has not yet reported."""

    def __init__(self, request: HttpRequest, role: Role, side: BattleSide, force: Force) -> None:
        self.request = request
        self.actor = Actor.of(request)
        self.role = role
        self.side = side
        self.force = force
        self.live = "HX-Request" in request.headers
        self.confirming = "confirm" in request.POST and not self.live
        saved = {"result": side.result, **(side.draft or {})}
        self.typed: dict[str, Any] = request.POST.dict() or saved
        self.form = self._make_form()

    def respond(self) -> HttpResponse:
        request = self.request
        if newer := self._newer_work():
            self._save_draft(newer.values)
            messages.error(request, newer.message)
            return HttpResponseClientRefresh() if self.live else redirect(request.path)
        if self.confirming and (response := submit(request, self.form, self._confirm, self.role)):
            return response

        to_roll = self.form.untested() if "roll" in request.POST else []
        if request.method == "POST":
            self._save_and_roll(to_roll)
            if not (self.live or self.confirming):
                anchor = "#tests" if to_roll else ""
                return redirect(request.path + anchor)
        return self._render(to_roll)

    def _make_form(self) -> ReportForm:
        side = self.side
        form = ReportForm(
            self.typed,
            force=self.force,
            army=muster.army_of(self.force, still_serving(self.force, side)),
            chosen=require_muster(side).orders,
            mission_id=side.battle.mission_id,
            rolled=reports.tests_rolled(side),
            typed_dice=not self.role.campaign.app_dice_only,
        )
        if reports.loser_names_winner(side):
            choices = [("", "–"), *((other.pk, other.name) for other in side.opponents)]
            form.fields["winner"] = forms.TypedChoiceField(
                label="If you lost, who won?", choices=choices, coerce=UUID, required=False
            )
        return form

    def _stored_fields(self) -> dict[str, str]:
        draft = self.side.draft or {}
        return {name: text for name, text in draft.items() if name in self.form.fields}

    def _newer_work(self) -> NewerWork | None:
        sent = self.request.POST
        stored = self._stored_fields()
        newer_names = []

        saved_by_this_page = (self.side.draft or {}).get(SAVED_BY) == sent.get("request_key")
        merged = None if saved_by_this_page else concurrent_edits.merge(self.request, stored).data
        if merged:
            newer_names = [
                name for name in self.form.fields if merged.get(name, "") != sent.get(name, "")
            ]

        taps_seen = sent.get("taps", "")
        if taps_seen and taps_seen != str(len(self.side.taps_seen)):
            newer_names += [
                cell.name for cell in tally_sheets.of_side(self.role, self.side).offered
            ]
            message = "The tallies have changed at the table. Check them, then confirm."
        elif newer_names:
            message = "This report was also changed on another page. Check it, then go on."
        else:
            return None
        return NewerWork({name: stored.get(name, "") for name in newer_names}, message)

    def _save_draft(self, newer_values: dict[str, str] | None = None) -> None:
        draft = {name: text for name, text in self.typed.items() if name in self.form.fields}
        # Insisting is an answer to one refusal, and is not kept for the next.
        draft.pop("insist", None)
        draft[SAVED_BY] = self.request.POST.get("request_key", "")[:KEY_LENGTH]
        reports.save_draft(actor=self.actor, side=self.side, draft=draft | (newer_values or {}))

    def _save_and_roll(self, card_ids: list[UUID]) -> None:
        try:
            self._save_draft()
            for card_id in card_ids:
                reports.roll_test(actor=self.actor, side=self.side, card_id=card_id)
            if card_ids:
                self.form = self._make_form()
        except Refused as refusal:
            # htmx's save can arrive just after Confirm. That is no error to show with the receipt.
            if card_ids or not self.live:
                messages.error(self.request, str(refusal))

    def _confirm(self) -> Done:
        self.form.require_no_die_overruled()
        sent = self.request.POST
        basis = None
        if "shown_army" in sent:
            basis = reports.PreviewBasis(sent["shown_army"], sent.get("shown_result", ""))
        result = reports.submit(
            actor=self.actor,
            side=self.side,
            report=self.form.report(),
            options=self.form.write_options,
            basis=basis,
        )
        reported = next(side for side in result.row.armies if side.pk == self.side.pk)
        receipt = ["Battle reported. Your Crusade cards are up to date."]
        if half := reported.half:
            receipt += _describe_app_rolls(half, self.force)
        return Done(reverse("receipt", args=[self.side.pk]), " ".join(receipt))

    def _render(self, just_rolled: list[UUID]) -> HttpResponse:
        request = self.request
        side = self.side
        form = self.form
        preview = reports.preview(actor=self.actor, side=side, report=form.report())
        if not self.confirming:
            # A draft need not have a result yet.
            form.errors.pop("result", None)
        sums = [UnitSums.of(unit.card, side, self.force, preview.force) for unit in form.units]
        typed_result = form["result"].value()

        response = page(
            request,
            "crusade/report.html#live" if self.live else "crusade/report.html",
            self.role,
            tab="battles",
            side=side,
            form=form,
            rules=self.force.rules,
            live=self.live,
            is_copy=offline.HEADER in request.headers,
            shown=reports.PreviewBasis.of(side, self.force),
            disputes=side.result and typed_result and typed_result != side.result,
            just_rolled=just_rolled,
            tallied=bool(side.taps_seen),
            faces=range(1, DIE_FACES + 1),
            filled_from=concurrent_edits.filled_from(self._stored_fields()),
            saved=request.method == "POST" or side.draft is not None,
            units=list(zip(form.units, sums, strict=True)),
            xp=sum(unit.gain for unit in sums),
            rp=preview.force.requisition_points - self.force.requisition_points,
            unrolled=sum(unit.awaits_a_roll for unit in sums),
            earns_honours=any(unit.after.pending_honours for unit in sums),
            opens_a_step=bool(preview.force.open_steps),
            problems=_problems(side, preview),
        )
        response["Draft-Revision"] = side.revision
        return response


def _problems(side: BattleSide, preview: reports.Preview) -> list[Problem]:
    """What would refuse or flag the report. A missing test would not, since the app rolls it."""
    from_the_fold = [
        problem
        for occasion, problem in preview.force.problems
        if occasion.battle == side.battle_id
        and problem.severity is not Severity.WARNING
        and problem.rule != "test-missing"
    ]
    return preview.problems + from_the_fold


def _describe_app_rolls(half: facts.HalfReported, force: Force) -> Iterator[str]:
    """The dice that the player could not see before confirming."""
    for unit in half.units:
        name = force.cards[unit.card].name
        if unit.test and unit.test.by_app:
            verb = "passed" if unit.test.passed else "failed"
            yield f"{name} {verb} its Out of Action test on a {unit.test.roll}."
        if isinstance(unit.consequence, facts.BattleScar) and unit.consequence.by_app:
            scar = force.rules.scar[unit.consequence.scar or ""]
            rolled = out_of_action.describe_scar_dice(force.rules, unit.consequence)
            yield f"{name} rolled a {rolled} for its scar: {scar.name}."
