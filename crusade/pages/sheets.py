"""Spreadsheets in, and a force out."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse

from crusade.models import OrderOfBattle
from crusade.pages import opening
from crusade.services import exports, moving_in, sheet_rows
from warledger import sheets
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.ledger import PREVIEW, Terms
from warledger.campaigns.pages.lists import Carrier
from warledger.campaigns.pages.rendering import download, page
from warledger.campaigns.pages.submitting import ActionForm, Done, posted, submit
from warledger.facts import Refused
from warledger.rosters import MAX_BYTES

TABLE = Carrier(sheets.Table)


class UploadForm(ActionForm):
    file = forms.FileField(
        label="CSV or XLSX file", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )

    def clean_file(self) -> sheets.Table:
        try:
            return sheet_rows.read(self.cleaned_data["file"].read(MAX_BYTES + 1))
        except sheets.SheetError as error:
            raise forms.ValidationError(str(error)) from error


class ApplyForm(ActionForm):
    paper_wins = forms.BooleanField(required=False, label="Paper wins where they disagree")


def for_campaign(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _move_in(request, opening.officer(request, pk), None)


def for_force(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = opening.own_force(request, pk)
    return _move_in(request, role, force)


def _move_in(request: HttpRequest, role: Role, force: OrderOfBattle | None) -> HttpResponse:
    table = TABLE.unpack(request.POST)
    form = ApplyForm(request.POST if table else None)
    upload = UploadForm(None if table else posted(request), request.FILES or None)
    asked: dict[str, Any] = {"actor": Actor.of(request), "campaign": role.campaign, "into": force}

    def apply() -> Done:
        terms = Terms(override="Paper wins" if form.cleaned_data["paper_wins"] else "")
        report = moving_in.move_in(**asked, terms=terms)
        return Done(
            (force or role.campaign).get_absolute_url(), f"Units moved in: {len(report.cards)}."
        )

    if table := table or (upload.cleaned_data["file"] if upload.is_valid() else None):
        asked["table"] = table
        if response := submit(request, form, apply):
            return response
        try:
            report = moving_in.move_in(**asked, terms=PREVIEW)
        except Refused as refusal:
            report = moving_in.Report(errors=[str(refusal)])
        return page(
            request,
            "crusade/sheet_preview.html",
            role,
            form=form,
            report=report,
            carried=TABLE.pack(table),
        )
    earlier = role.campaign.entries.filter(summary=moving_in.SUMMARY) if role.is_officer else []
    words = {"title": "Move in from a spreadsheet", "submit": "Dry run", "credit": True}
    return page(
        request,
        "crusade/sheet_upload.html",
        role,
        form=upload,
        back=force,
        earlier=earlier,
        **words,
    )


def _as_sheet(rows: list[sheets.Cells], name: str, extension: str) -> HttpResponse:
    if extension not in sheets.FORMATS:
        raise Http404
    write, content_type = sheets.FORMATS[extension]
    return download(HttpResponse(write(rows), content_type), name, extension)


@login_not_required
def template(request: HttpRequest, extension: str) -> HttpResponse:
    return _as_sheet(exports.template(), "warledger template", extension)


@login_not_required
def export(request: HttpRequest, pk: UUID, extension: str) -> HttpResponse:
    force, _ = opening.force(request, pk)
    content, content_type = exports.as_file(force, extension)
    response = HttpResponse(content, content_type)
    return response if extension == "txt" else download(response, force.name, extension)
