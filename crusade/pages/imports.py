"""Importing an army list: one page to paste it, and one to check it and answer questions."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from crusade.models import OrderOfBattle
from crusade.pages import lookups
from crusade.pages.import_form import PreviewForm
from crusade.services import imports
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.previews import as_previewed
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.rosters import Roster
from warledger.web.rendering import page
from warledger.web.submission import Done, submit
from warledger.web.uploads import Carrier, ListForm

ROSTER = Carrier(Roster)
# The digest of a dry run that does nothing but what the page has shown.
NOTHING_NEW = WriteResult(None).digest
# Enough for the largest faction and its allies. Any other datasheet can be typed.
DATASHEETS_SUGGESTED = 400


def paste(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    list_form = ListForm(request)
    try:
        if roster := ROSTER.unpack(request.POST):
            return _preview(request, force, role, PreviewForm(request.POST, force, roster))
        if list_form.is_valid():
            return _preview(request, force, role, PreviewForm(None, force, list_form.roster))
    except Refused as refusal:
        list_form.errors.clear()
        list_form.refuse(refusal, None)
    return page(
        request,
        "crusade/import_paste.html",
        role,
        form=list_form,
        back=force,
        title="Import an army list",
        submit="Preview",
    )


def _preview(
    request: HttpRequest, force: OrderOfBattle, role: Role, form: PreviewForm
) -> HttpResponse:
    roster = form.roster
    arguments: dict[str, Any] = {
        "actor": Actor.of(request),
        "force": force,
        "roster": roster,
        "choices": form.choices(),
        "keep_standing": form.keeps_standing,
    }

    def act(options: WriteOptions) -> WriteResult[Any]:
        if options.dry_run:
            plan = imports.preview(**arguments, options=options)
            return WriteResult(None).showing(*form.not_shown(plan))
        return imports.add_units(**arguments, options=options)

    def confirm() -> Done:
        imported = as_previewed(act, form.write_options, NOTHING_NEW).row
        return Done(force.get_absolute_url(), " ".join(imported.receipt))

    # htmx posts the form at every change, only to have the page's answers brought up to date.
    live = "HX-Request" in request.headers
    if not live and (response := submit(request, form, confirm, role)):
        return response

    plan = imports.preview(**arguments)
    form.show(plan)
    template = "crusade/import_preview.html"
    return page(
        request,
        f"{template}#answers" if live else template,
        role,
        force=force,
        form=form,
        live=live,
        plan=plan,
        waiting=plan.waiting,
        roster=roster,
        carried=ROSTER.pack(roster),
        listed=sum(unit.points for unit in roster.units),
        datasheets=_datasheet_suggestions(force, roster),
    )


def _datasheet_suggestions(force: OrderOfBattle, roster: Roster) -> list[str]:
    if all(unit.datasheet for unit in roster.units):
        return []
    found = datasheets.search("", roster.faction or force.faction, DATASHEETS_SUGGESTED)
    return list(dict.fromkeys(datasheet.name for datasheet in found))
