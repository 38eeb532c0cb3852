"""The officer's pages for house rules: settings, the campaign's own entries, and packs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade.engine.house_rules import KINDS, Pack
from crusade.engine.rules import from_copy
from crusade.engine.settings import settings_of
from crusade.models import pack_of, rules_of
from crusade.pages import lookups
from crusade.pages.house_rule_forms import EntryForm, HouseRulesForm, PackForm, SettingsForm
from crusade.services import house_rules
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.core.names import by_id
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.rendering import download as as_download
from warledger.web.rendering import page
from warledger.web.submission import Done, preview_then_submit
from warledger.web.tags import plainly

# The lists in which an entry can take the place of one of the book's.
REPLACEABLE = ("trait_tables", "relics", "scars", "agendas", "blessings")


def _form_page(
    request: HttpRequest, role: Role, form: HouseRulesForm, **context: Any
) -> HttpResponse:
    def act(options: WriteOptions) -> WriteResult[Pack]:
        return house_rules.change(
            actor=Actor.of(request),
            campaign=role.campaign,
            edit=form.edit,
            from_the_start=form.cleaned_data["from_the_start"],
            options=options,
        )

    def moves_a_total() -> bool:
        with suppress(Refused):
            result = act(PREVIEW)
            return bool(result.changes or result.flags)
        return False

    if form.previews and form.may_skip_its_preview:
        form.previews = form.is_valid() and moves_a_total()
    saved = Done(reverse("house-rules", args=[role.campaign.pk]), "The house rules are saved.")
    if response := preview_then_submit(request, form, act, lambda _: saved, role):
        return response
    return page(
        request,
        "crusade/house_form.html",
        role,
        tab="rules",
        form=form,
        layout=[*form.layout, form["from_the_start"]],
        amendments=form.preview and _amendments(role.campaign, form.preview.row),
        submit="Save",
        **context,
    )


def _amendments(campaign: Campaign, new: Pack) -> list[str]:
    """What a new pack would change in the campaign's house rules, a line for each."""
    return [*_changed_settings(campaign, new), *_changed_entries(pack_of(campaign), new)]


def _changed_settings(campaign: Campaign, new: Pack) -> Iterator[str]:
    book = from_copy(campaign.rules_copy)
    old = pack_of(campaign)
    for key, setting in settings_of(book).items():
        before = old.settings.get(key, setting.read(book))
        after = new.settings.get(key, setting.read(book))
        if before != after:
            yield f"{setting.label}: {plainly(before)} becomes {plainly(after)}"


def _changed_entries(old: Pack, new: Pack) -> Iterator[str]:
    for kind in KINDS:
        title = Pack.title_of(kind)
        before = by_id(old.entries(kind))
        after = by_id(new.entries(kind))
        for entry in (before | after).values():
            if entry.id not in before:
                yield f"{title} added: {entry.name}"
            elif entry.id not in after:
                yield f"{title} removed: {entry.name}"
            elif before[entry.id].name != entry.name:
                yield f"{title} changed: {before[entry.id].name} becomes {entry.name}"
            elif before[entry.id] != entry:
                yield f"{title} changed: {entry.name}"


def index(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    return page(
        request,
        "crusade/house_rules.html",
        role,
        tab="rules",
        rules=rules_of(role.campaign),
        differences=house_rules.differences(role.campaign),
        added=house_rules.additions(role.campaign),
    )


def change_settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = SettingsForm(request, role.campaign)
    lead = "Clear a number to use the standard rule."
    return _form_page(request, role, form, title="Numbers and switches", lead=lead)


def edit(request: HttpRequest, pk: UUID, shelf: str) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    if shelf not in KINDS:
        raise Http404
    entry_id = request.GET.get("name", "")
    form = EntryForm(request, role.campaign, shelf, entry_id)
    if entry_id and not (form.entry or form.is_bound):
        messages.error(request, "That entry has been renamed or removed.")
        return redirect("house-rules", pk)
    lead = (
        "If you use the name of a standard one, yours replaces it." if shelf in REPLACEABLE else ""
    )
    return _form_page(request, role, form, title=Pack.title_of(shelf), lead=lead)


@login_not_required
def download(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = lookups.get_role(request, pk).campaign
    response = JsonResponse(
        pack_of(campaign).as_json(), json_dumps_params={"indent": 2, "ensure_ascii": False}
    )
    return as_download(response, f"{campaign.name} house rules", "json")


def load(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    lead = (
        "It is added to this campaign’s house rules. Where both name the same thing, the file wins."
    )
    return _form_page(
        request, role, PackForm(request, role.campaign), title="Load a pack", lead=lead
    )
