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
NOTHING_NEW = WriteResult(None).digest
# Enough for the largest faction and its allies. Any other datasheet can be typed.
DATASHEETS_SUGGESTED = 400


def paste(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    pasted = ListForm(request)
    try:
        if roster := ROSTER.unpack(request.POST):
            return _preview(request, force, role, PreviewForm(request.POST, force, roster))
        if pasted.is_valid():
            return _preview(request, force, role, PreviewForm(None, force, pasted.roster))
    except Refused as refusal:
        pasted.errors.clear()
        pasted.refuse(refusal, None)
    words = {"title": "Import an army list", "submit": "Preview"}
    return page(request, "crusade/import_paste.html", role, form=pasted, back=force, **words)


def _preview(
    request: HttpRequest, force: OrderOfBattle, role: Role, form: PreviewForm
) -> HttpResponse:
    roster = form.roster
    asked: dict[str, Any] = {
        "actor": Actor.of(request),
        "force": force,
        "roster": roster,
        "choices": form.choices(),
        "keep_standing": form.keeps_standing,
    }

    def act(options: WriteOptions) -> WriteResult[Any]:
        if options.dry_run:
            return WriteResult(None).showing(
                *form.not_shown(imports.preview(**asked, options=options))
            )
        return imports.add_units(**asked, options=options)

    def confirm() -> Done:
        imported = as_previewed(act, form.write_options, NOTHING_NEW).row
        return Done(force.get_absolute_url(), " ".join(imported.receipt))

    live = "HX-Request" in request.headers
    if not live and (response := submit(request, form, confirm, role)):
        return response
    plan = imports.preview(**asked)
    form.show(plan)
    return page(
        request,
        f"crusade/import_preview.html{'#answers' if live else ''}",
        role,
        force=force,
        form=form,
        live=live,
        plan=plan,
        waiting=imports.waiting(plan),
        roster=roster,
        carried=ROSTER.pack(roster),
        listed=sum(unit.points for unit in roster.units),
        datasheets=_suggestions(force, roster),
    )


def _suggestions(force: OrderOfBattle, roster: Roster) -> list[str]:
    if all(unit.datasheet for unit in roster.units):
        return []
    found = datasheets.search("", roster.faction or force.faction, DATASHEETS_SUGGESTED)
    return list(dict.fromkeys(sheet.name for sheet in found))
