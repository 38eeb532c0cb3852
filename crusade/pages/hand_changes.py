"""Setting counters and trackers by hand, and writing or taking off an honour of one's own."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from crusade.models import CrusadeCard, OrderOfBattle
from crusade.pages import lookups
from crusade.pages.tracker_forms import TrackersForm
from crusade.services import hand_changes, honour_links
from warledger.access import Actor, Role
from warledger.web.fields import name_field, reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button

FOR_PLAYERS = "It stands at once, and the Crusade officer sees it at the desk."


class ReasonForm(ActionForm):
    reason = reason_field(help_text="Shown in the log.")


class OwnHonourForm(ReasonForm):
    name = name_field(label="Name of the honour")
    effect = reason_field(label="What it does", required=False)
    field_order = ["name", "effect", "reason"]


def force_trackers(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    return _trackers(request, role, force, None)


def card_trackers(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    return _trackers(request, role, card.force, card)


def _trackers(
    request: HttpRequest, role: Role, force: OrderOfBattle, card: CrusadeCard | None
) -> HttpResponse:
    holder = card or force
    form = TrackersForm(posted(request), force, card)

    def save() -> Done:
        hand_changes.set_trackers(
            actor=Actor.of(request),
            force=force,
            card=card,
            counters=form.new_counters,
            trackers=form.new_trackers,
            reason=form.cleaned_data["reason"],
            options=form.write_options,
        )
        return Done(holder.get_absolute_url(), "Saved.")

    return submit(request, form, save, role) or page(
        request,
        "forms/grouped.html",
        role,
        form=form,
        layout=form.layout,
        back=holder,
        title="Set counters and trackers",
        lead=_lead("For a rule that the app lacks, or to copy a force from paper.", role),
        submit="Save",
    )


def write_honour(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    form = OwnHonourForm(posted(request))

    def save() -> Done:
        hand_changes.write_honour(
            actor=Actor.of(request), card=card, options=form.write_options, **form.answers
        )
        return Done(card.get_absolute_url(), f"{card} gained {form.answers['name']}.")

    lead = "For a Battle Honour that the app lacks."
    if card.pending_honours:
        lead += f" It uses an honour that {card} has to choose."
    return submit(request, form, save, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title="Write your own honour",
        lead=_lead(lead, role),
        submit="Add the honour",
    )


def take_off_honour(request: HttpRequest, pk: UUID, honour: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    names = {held["id"]: held["name"] for held in card.honours if held["kind"] == "own"}
    if str(honour) not in names:
        raise Http404
    name = names[str(honour)]
    form = ReasonForm(posted(request))

    def save() -> Done:
        hand_changes.take_off_honour(
            actor=Actor.of(request),
            card=card,
            honour_id=honour,
            options=form.write_options,
            **form.answers,
        )
        return Done(card.get_absolute_url(), f"{card} gave up {name}.")

    return submit(request, form, save, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title=f"Take off {name}",
        lead=_lead("If it used an honour that was to be chosen, the unit gets that back.", role),
        submit="Take it off",
    )


@require_POST
def link_honour(request: HttpRequest, pk: UUID, honour: UUID) -> HttpResponse:
    card, _ = lookups.require_own_card(request, pk)

    def link() -> Done:
        honour_links.link(actor=Actor.of(request), card=card, honour_id=honour)
        return Done(card.get_absolute_url(), "The honour is linked to its rule.")

    return submit_button(request, link, card.get_absolute_url())


def _lead(purpose: str, role: Role) -> str:
    return purpose if role.is_officer else f"{purpose} {FOR_PLAYERS}"
