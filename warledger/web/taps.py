"""The address that a sheet's buttons post to, and that `taps.js` polls."""

import re
from collections.abc import Callable, Sequence
from typing import Literal
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from warledger.core.facts import Refused
from warledger.core.readings import MOST_AT_ONCE, Reading
from warledger.core.taps import Tap

TAP = re.compile(r"([\w-]{1,40}) (add|set) (-?[0-9]{1,4}) (.{1,400})", re.ASCII)


def exchange(
    request: HttpRequest,
    read: Callable[[str], Reading | None],
    send: Callable[[Sequence[Tap]], Reading],
    page_url: Callable[[], str],
) -> HttpResponse:
    """`read` is given the revision that the phone has, and answers None if it is still that."""
    if request.method != "POST":
        reading = read(request.GET.get("seen", ""))
        return JsonResponse(reading.for_a_phone()) if reading else HttpResponse(status=204)
    if (sent := _taps(request)) is None:
        detail = f"Send up to {MOST_AT_ONCE} taps, each with its id."
        return JsonResponse({"detail": detail}, status=400)
    plain_form = "request_key" in request.POST
    try:
        reading = send(sent)
        refusals = list(reading.refused.values())
    except Refused as refusal:
        if not plain_form:
            return JsonResponse({"detail": str(refusal)}, status=409)
        reading, refusals = None, [str(refusal)]
    if reading and not plain_form:
        return JsonResponse(reading.for_a_phone())
    for message in refusals:
        messages.error(request, message)
    # With a query, even an empty one, the page is never the browser's own copy.
    view = {name: request.POST.get(name, "")[:1] for name in ("page", "player")}
    return redirect(f"{page_url()}?{urlencode(view)}")


def _taps(request: HttpRequest) -> list[Tap] | None:
    # Without script, the form's request key is the id of its one tap.
    ids = request.POST.getlist("id") or request.POST.getlist("request_key")
    texts = request.POST.getlist("tap")
    if not 0 < len(ids) == len(texts) <= MOST_AT_ONCE:
        return None
    found = [TAP.fullmatch(f"{key} {text}") for key, text in zip(ids, texts, strict=True)]
    ops: dict[str, Literal["add", "set"]] = {"add": "add", "set": "set"}
    taps = [Tap(match[1], match[4], ops[match[2]], int(match[3])) for match in found if match]
    return taps if len(taps) == len(texts) else None
