"""A record with all its versions, and the ways to change it that every game shares."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from warledger.access import Actor, Role
from warledger.campaigns import desk
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.services import correction_requests
from warledger.core.facts import Fact, Refused
from warledger.ledger import corrections, discretion
from warledger.ledger.records import Record
from warledger.ledger.undo import undo as undo_action
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.models import CorrectionRequest
from warledger.web.fields import reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, preview_then_submit, submit


class AskForm(ActionForm):
    note = reason_field(label="What should it say?")


class CloseForm(ActionForm):
    answer = reason_field(required=False, help_text="The player will see this.")


def being_corrected(request: HttpRequest, role: Role, *kinds: type[Fact]) -> Any:
    """The fact named by `?corrects=`, which turns an ordinary form into an officer's correction."""
    if "corrects" not in request.GET:
        return None
    role.require_officer()
    try:
        fact = Record.of(role.campaign, UUID(request.GET["corrects"])).fact
    except ValueError:
        raise Http404 from None
    if not isinstance(fact, kinds):
        raise Http404
    return fact


def corrected(role: Role, otherwise: str) -> Done:
    """Where to go after a correction: to the desk, if anything now needs a ruling."""
    if desk.open_flags(role.campaign):
        return Done(reverse("desk", args=[role.campaign.pk]), "Done. Some things need your ruling.")
    return Done(otherwise, "Done.")


@login_not_required
def record(request: HttpRequest, pk: UUID, fact: UUID) -> HttpResponse:
    role = enter(request, pk)
    found = Record.of(role.campaign, fact)
    found = replace(found, entries=discretion.without_secrets(role, found.entries))
    facts = {entry.fact for entry in found.entries}
    asked = role.campaign.correction_requests.filter(fact__in=facts)
    return page(
        request,
        "campaigns/record.html",
        role,
        tab="log",
        record=found,
        versions=_versions(found),
        edit_url=pages_of(role.campaign).edit_url(role.campaign, found.fact),
        flags=[(flag, desk.ruling_buttons(role.campaign, flag)) for flag in found.flags],
        asked=asked.select_related("seat") if role.seat else [],
    )


def _versions(record: Record) -> list[dict[str, Any]]:
    """The record in words after each action that changed it, newest first."""
    facts = [record.game.read(entry.payload, entry.format) for entry in record.entries]
    described = record.game.corrections.describe(record.campaign, facts)
    lines_of = dict(zip(record.entries, described, strict=True))
    versions = []
    for entries in reversed(record.actions):
        lines = []
        for entry in entries:
            if not entry.void:
                lines += lines_of[entry]
        versions.append({"entry": entries[0], "lines": lines})
    return versions


def preview_page(
    request: HttpRequest,
    role: Role,
    form: ActionForm,
    act: Callable[[WriteOptions], WriteResult[Any]],
    done: Callable[[Any], Done],
    **words: str,
) -> HttpResponse:
    """A change with nothing to fill in but a reason, so its preview is shown at once."""
    form.previews = True
    if response := preview_then_submit(request, form, act, done, role):
        return response
    try:
        form.preview = form.preview or act(PREVIEW)
    except Refused as refusal:
        if not form.is_bound:
            words["lead"] = str(refusal)
    return page(request, "forms/page.html", role, form=form, at_once=True, **words)


def _correct(
    request: HttpRequest,
    pk: UUID,
    fact: UUID,
    verb: str,
    service: Callable[..., WriteResult[Any]],
    **details: Any,
) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    found = Record.of(role.campaign, fact)
    return preview_page(
        request,
        role,
        ActionForm(posted(request)).change_the_past(),
        lambda options: service(actor=Actor.of(request), record=found, options=options, **details),
        lambda _: corrected(role, reverse("record", args=[pk, fact])),
        title=verb,
        lead=found.title,
        submit=verb,
    )


def void(request: HttpRequest, pk: UUID, fact: UUID) -> HttpResponse:
    return _correct(request, pk, fact, "Void it", corrections.void)


def restore(request: HttpRequest, pk: UUID, fact: UUID, action: int) -> HttpResponse:
    return _correct(request, pk, fact, "Restore this version", corrections.restore, action=action)


def keep(request: HttpRequest, pk: UUID, fact: UUID, rule: str) -> HttpResponse:
    return _correct(request, pk, fact, "Keep it anyway", corrections.keep, rule=rule)


def choose_again(request: HttpRequest, pk: UUID, fact: UUID, rule: str) -> HttpResponse:
    return _correct(
        request, pk, fact, "Have them choose again", corrections.choose_again, rule=rule
    )


def undo(request: HttpRequest, pk: UUID, action: int) -> HttpResponse:
    role = enter(request, pk)
    entries = role.campaign.entries if role.is_officer else role.require_seat().entries
    entry = entries.filter(action=action).exclude(summary="").first()
    if entry is None:
        raise Http404
    return preview_page(
        request,
        role,
        ActionForm(posted(request)),
        lambda options: undo_action(
            actor=Actor.of(request), campaign=role.campaign, action=action, options=options
        ),
        lambda _: Done(role.campaign.get_absolute_url(), "Undone."),
        title="Undo",
        lead=entry.summary,
        submit="Undo it",
    )


def ask(request: HttpRequest, pk: UUID, fact: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_seat()
    found = Record.of(role.campaign, fact)
    form = AskForm(posted(request))

    def act() -> Done:
        asked = correction_requests.ask(actor=Actor.of(request), record=found, **form.answers)
        return Done(asked.get_absolute_url(), f"It is on the {role.campaign.officer_title}’s desk.")

    words = {"title": "Ask for a correction", "lead": found.title, "submit": "Ask"}
    return submit(request, form, act) or page(request, "forms/page.html", role, form=form, **words)


def close_request(request: HttpRequest, pk: UUID) -> HttpResponse:
    asked = get_object_or_404(CorrectionRequest, pk=pk)
    role = enter(request, asked.campaign_id)
    form = CloseForm(posted(request))
    role.require_officer()

    def act() -> Done:
        correction_requests.close(actor=Actor.of(request), request=asked, **form.answers)
        return Done(reverse("desk", args=[asked.campaign_id]), "Closed.")

    words = {"title": "Close the request", "lead": asked.note, "submit": "Close"}
    return submit(request, form, act) or page(request, "forms/page.html", role, form=form, **words)
