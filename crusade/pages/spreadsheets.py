"""Uploading a spreadsheet, and downloading the template or a force."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse

from crusade.models import OrderOfBattle
from crusade.pages import lookups
from crusade.services import exports
from crusade.services.spreadsheets import columns, uploads
from crusade.services.spreadsheets.reports import Report
from warledger import spreadsheets
from warledger.access import Actor, Role
from warledger.core.bounds import MAX_FILE_BYTES
from warledger.core.facts import Refused
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.web.forms import ActionForm
from warledger.web.rendering import download, page
from warledger.web.submission import Done, posted, preview_then_submit
from warledger.web.uploads import Carrier

TABLE = Carrier(spreadsheets.Table)


class UploadForm(ActionForm):
    file = forms.FileField(
        label="CSV or XLSX file", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )

    def clean_file(self) -> spreadsheets.Table:
        try:
            return columns.read_table(self.cleaned_data["file"].read(MAX_FILE_BYTES + 1))
        except spreadsheets.SpreadsheetError as error:
            raise forms.ValidationError(str(error)) from error


class ApplyForm(ActionForm):
    paper_wins = forms.BooleanField(
        required=False, label="Use the sheet’s numbers where the rules disagree"
    )
    previews = True

    @property
    def write_options(self) -> WriteOptions:
        return WriteOptions(override="Paper wins" if self.cleaned_data["paper_wins"] else "")

    @property
    def stopped(self) -> str:
        """Why nothing was stored, if the form was sent and refused."""
        if self.has_error(NON_FIELD_ERRORS, "paper-differs"):
            return (
                "Nothing was imported. Tick “Use the sheet’s numbers” below, or correct the sheet."
            )
        return " ".join(map(str, self.non_field_errors()))


def for_campaign(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _upload(request, lookups.require_officer(request, pk), None)


def for_force(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    return _upload(request, role, force)


def _upload(request: HttpRequest, role: Role, force: OrderOfBattle | None) -> HttpResponse:
    if table := TABLE.unpack(request.POST):
        return _preview(request, role, force, table)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        return _preview(request, role, force, form.cleaned_data["file"])
    earlier = role.campaign.entries.filter(summary=uploads.LOG_LINE) if role.is_officer else []
    return page(
        request,
        "crusade/spreadsheet_upload.html",
        role,
        form=form,
        back=force,
        earlier=earlier,
        title="Import a spreadsheet",
        submit="Preview",
        credit=True,
    )


def _preview(
    request: HttpRequest, role: Role, force: OrderOfBattle | None, table: spreadsheets.Table
) -> HttpResponse:
    actor = Actor.of(request)
    form = ApplyForm(request.POST)

    def act(options: WriteOptions) -> WriteResult[Report]:
        if force:
            return uploads.into_force(actor=actor, force=force, table=table, options=options)
        return uploads.into_campaign(
            actor=actor, campaign=role.campaign, table=table, options=options
        )

    def done(report: Report) -> Done:
        receipt = f"Units imported: {len(report.cards)}."
        if report.waiting:
            receipt += (
                " XP, honours, RP and any units over the Supply Limit need the officer’s approval."
            )
        return Done((force or role.campaign).get_absolute_url(), receipt)

    if response := preview_then_submit(request, form, act, done, role):
        return response
    # After a refusal, the page still shows the dry run.
    if form.preview is None:
        with suppress(Refused):
            form.preview = act(PREVIEW)
    return page(
        request,
        "crusade/spreadsheet_preview.html",
        role,
        form=form,
        report=form.preview.row if form.preview else None,
        carried=TABLE.pack(table),
    )


@login_not_required
def template(request: HttpRequest, extension: str) -> HttpResponse:
    content, content_type = exports.template(extension)
    return download(HttpResponse(content, content_type), "warledger template", extension)


@login_not_required
def export(request: HttpRequest, pk: UUID, extension: str) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    content, content_type = exports.as_file(force, extension, role)
    response = HttpResponse(content, content_type)
    return response if extension == "txt" else download(response, force.name, extension)
