"""The view behind a sheet: its buttons post taps to it, and `taps.js` polls it.

A tap is posted as an `id` and a `tap`, such as "add 1 0.2.primary". The script is answered with a
reading as JSON. A browser without script posts the sheet's form, and is sent back to the page.
"""

import re
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from warledger.core.facts import Refused
from warledger.core.readings import MOST_AT_ONCE, Reading
from warledger.core.taps import Tap

TAP_ID = re.compile(r"[\w-]{1,40}", re.ASCII)
TAP = re.compile(r"(?P<op>add|set) (?P<value>-?[0-9]{1,4}) (?P<cell>.{1,400})")

Send = Callable[[Sequence[Tap]], Reading]


def exchange(
    request: HttpRequest,
    read: Callable[[str], Reading | None],
    send: Send,
    page_url: Callable[[], str],
) -> HttpResponse:
    """`read` is given the revision that the phone has, and returns None if that is the latest."""
    if request.method != "POST":
        reading = read(request.GET.get("seen", ""))
        return JsonResponse(reading.for_a_phone()) if reading else HttpResponse(status=204)
    taps = _posted_taps(request)
    if taps is None:
        detail = f"Send up to {MOST_AT_ONCE} taps, each with its id."
        return JsonResponse({"detail": detail}, status=400)
    if "request_key" in request.POST:
        return _answer_a_form(request, taps, send, page_url)
    try:
        return JsonResponse(send(taps).for_a_phone())
    except Refused as refusal:
        return JsonResponse({"detail": str(refusal)}, status=409)


def _answer_a_form(
    request: HttpRequest, taps: Sequence[Tap], send: Send, page_url: Callable[[], str]
) -> HttpResponse:
    try:
        refusals = list(send(taps).refused.values())
    except Refused as refusal:
        refusals = [str(refusal)]
    for message in refusals:
        messages.error(request, message)
    # Each value is one digit. With a query, even of empty values, the browser fetches the page
    # and does not show its offline copy.
    on_screen = {name: request.POST.get(name, "")[:1] for name in ("page", "player")}
    return redirect(f"{page_url()}?{urlencode(on_screen)}")


def _posted_taps(request: HttpRequest) -> list[Tap] | None:
    """None unless every tap is well formed and has an id."""
    # Without script, the form's request key is the id of its one tap.
    ids = request.POST.getlist("id") or request.POST.getlist("request_key")
    texts = request.POST.getlist("tap")
    if len(ids) != len(texts) or not 0 < len(texts) <= MOST_AT_ONCE:
        return None
    taps = []
    for tap_id, text in zip(ids, texts, strict=True):
        match = TAP.fullmatch(text)
        if match is None or not TAP_ID.fullmatch(tap_id):
            return None
        value = int(match["value"])
        taps.append(Tap(tap_id, match["cell"], "add" if match["op"] == "add" else "set", value))
    return taps
