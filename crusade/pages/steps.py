"""Answering a step. Other pages show its form in their own flow, and name themselves as `next`."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator

from crusade.engine.histories import counted_in
from crusade.models import OpenStep, OrderOfBattle
from crusade.pages import lookups
from crusade.pages.step_forms import StepForm
from crusade.projection.columns import Json
from crusade.services import steps
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import preview_page
from warledger.ledger.records import Record
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit
from warledger.web.tags import signed

LONGEST_MESSAGE = 1_000


def on_the_way_to(url: str, force: OrderOfBattle) -> str:
    """Where to go after a write, so that any step which it has opened comes first."""
    if not force.steps_open:
        return url
    return reverse("force-steps", args=[force.pk], query={"next": url})


def form_for(force: OrderOfBattle, role: Role) -> StepForm | None:
    """That of the force's next step, for `crusade/parts/step.html`."""
    step = steps.next_open(force, role)
    return StepForm(None, step, role) if step else None


def in_turn(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Each of a force's open steps, and then the `next` page."""
    force, role = lookups.require_own_force(request, pk)
    onward = _next_url(request) or force.get_absolute_url()
    form = form_for(force, role)
    if form is None:
        return redirect(onward)
    return _show(request, role, form, then=request.get_full_path(), later=onward)


def answer(request: HttpRequest, pk: UUID) -> HttpResponse:
    step = get_object_or_404(OpenStep, pk=pk)
    step.force, role = lookups.require_own_force(request, step.force_id)
    steps.require_no_secret(role, step)
    then = _next_url(request) or reverse("force-steps", args=[step.force_id])
    if step.void:
        messages.info(request, steps.ALREADY_ANSWERED)
        return redirect(then)
    form = StepForm(posted(request), step, role)

    def act() -> Done:
        result = steps.answer(
            actor=Actor.of(request), step=step, given=form.given, options=form.write_options
        )
        return Done(then, _what_it_did(step, result.row))

    return submit(request, form, act, role) or _show(
        request, role, form, then=then, later=step.force.get_absolute_url()
    )


def ask_again(request: HttpRequest, pk: UUID, fact: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    role.require_officer()
    record = Record.of(role.campaign, fact)
    return preview_page(
        request,
        role,
        ActionForm(posted(request)).change_the_past(),
        lambda options: steps.ask_again(
            actor=Actor.of(request), force=force, fact_id=fact, options=options
        ),
        lambda _: Done(force.get_absolute_url(), "Its player, or you, can answer it again."),
        title="Ask it again",
        lead=f"{record.title}. What it did stands until it has been answered again.",
        submit="Ask it again",
    )


def _show(request: HttpRequest, role: Role, form: StepForm, then: str, later: str) -> HttpResponse:
    return page(request, "crusade/step.html", role, step_form=form, then=then, later=later)


def _next_url(request: HttpRequest) -> str:
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours else ""


def _what_it_did(step: OpenStep, answered: steps.Answered) -> str:
    asks_more = any(following.fact == step.fact for following in answered.steps)
    sentences = answered.rolled if asks_more else [_in_words(line) for line in answered.lines]
    if not (sentences or asks_more):
        sentences = [f"{step.title}: nothing changes"]
    message = " ".join(text if text.endswith((".", "!")) else f"{text}." for text in sentences)
    return Truncator(message).chars(LONGEST_MESSAGE)


def _in_words(line: Json) -> str:
    text = f"{line['unit']}: {line['text']}" if line["unit"] else str(line["text"])
    return f"{text} ({signed(line['amount'])} {counted_in(line)})" if line["total"] else text
