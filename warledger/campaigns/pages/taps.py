"""The address that a sheet's buttons post to, and that `taps.js` polls."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from warledger.campaigns.services.taps import MOST_AT_ONCE, Reading
from warledger.facts import Refused
from warledger.taps import Tap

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
        return JsonResponse(vars(reading)) if reading else HttpResponse(status=204)
    plain_form = "request_key" in request.POST
    try:
        reading = send(_taps(request))
        refusals = list(reading.refused.values())
    except Refused as refusal:
        if not plain_form:
            return JsonResponse({"detail": str(refusal)}, status=409)
        reading, refusals = None, [str(refusal)]
    if reading and not plain_form:
        return JsonResponse(vars(reading))
    for message in refusals:
        messages.error(request, message)
    shown = request.POST.get("page", "")
    return redirect(page_url() + (f"?page={shown}" if shown.isdecimal() else ""))


def _taps(request: HttpRequest) -> list[Tap]:
    # Without script, the form's request key is the id of its one tap.
    ids = request.POST.getlist("id") or request.POST.getlist("request_key")
    sent = [f"{key} {tap}" for key, tap in zip(ids, request.POST.getlist("tap"), strict=False)]
    matches = [match for text in sent if (match := TAP.fullmatch(text))]
    if not len(matches) == len(sent) <= MOST_AT_ONCE:
        raise Refused.outright("bad-taps", "Those taps cannot be read.")
    ops: dict[str, Literal["add", "set"]] = {"add": "add", "set": "set"}
    return [Tap(match[1], match[4], ops[match[2]], int(match[3])) for match in matches]
