"""How a page calls a service: once for each request key, with a refusal shown to the user.

- `submit` writes at once.
- `preview_then_submit` first shows what the write would do, if its form previews.
- `submit_button` writes at once, for a button with no form around it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.previews import as_previewed
from warledger.ledger.receipts import KeyedRequest, digest_of
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.forms import ActionForm

KEYS = ("csrfmiddlewaretoken", "request_key")
ALREADY_DONE = "That was already done, so it was not repeated."
Row = TypeVar("Row")


class Done(NamedTuple):
    """Where to go after a write, and what to say there."""

    url: str
    message: str = ""


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def submit(
    request: HttpRequest, form: ActionForm, act: Callable[[], Done], role: Role | None = None
) -> HttpResponse | None:
    """The redirect after a valid form has been acted on, or None to show the form (again)."""
    if not form.is_valid():
        return None
    try:
        return _finish(request, Done(*_keyed(request).once(act)))
    except Refused as refusal:
        form.refuse(refusal, role)
        return None


def preview_then_submit(
    request: HttpRequest,
    form: ActionForm,
    act: Callable[[WriteOptions], WriteResult[Row]],
    done: Callable[[Row], Done],
    role: Role,
) -> HttpResponse | None:
    """As `submit`, but a form that previews is applied only as it was last previewed."""
    if not form.previews:
        return submit(request, form, lambda: done(act(form.write_options).row), role)
    if digest := request.POST.get("apply"):

        def apply() -> Done:
            return done(as_previewed(act, form.write_options, digest).row)

        return submit(request, form, apply, role)
    if form.is_valid():
        try:
            form.preview = act(replace(form.write_options, dry_run=True))
        except Refused as refusal:
            form.refuse(refusal, role)
    return None


def submit_button(request: HttpRequest, act: Callable[[], Done], back: str) -> HttpResponse:
    """Act on a lone button, which has no form to show a refusal on."""
    try:
        return _finish(request, Done(*_keyed(request).once(act)))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)


class RepeatMiddleware(MiddlewareMixin):
    """Gives a form that is sent again its first answer, even if it would no longer be valid."""

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        # The API has its own keys, and must be left to read its own body.
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        answer = _keyed(request).earlier_answer()
        if not answer:
            return None
        first = Done(*answer)
        return _finish(request, Done(first.url, f"{ALREADY_DONE} {first.message}".strip()))


def _keyed(request: HttpRequest) -> KeyedRequest:
    actor = Actor.of(request)
    content = {name: values for name, values in request.POST.lists() if name not in KEYS}
    for name, upload in request.FILES.items():
        content[name] = [digest_of(upload)]
    key = request.POST.get("request_key", "") if actor.key else ""
    return KeyedRequest(actor, key, [request.get_full_path(), content])


def _finish(request: HttpRequest, done: Done) -> HttpResponse:
    if done.message:
        messages.success(request, done.message)
    return redirect(done.url)
