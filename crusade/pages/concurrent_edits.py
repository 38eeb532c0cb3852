"""Keeps a page that was left open from undoing what someone else has saved since.

The form carries the values that it was filled from, in a hidden `filled_from`. When it comes back,
each field that its user left alone takes the value that is stored now. This is `ChangesForm` for a
form whose fields depend on those values, so it works on the posted data before there is a form.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

# Fields as a browser posts them. One that is empty or unticked is left out.
Posted = dict[str, list[str]]


@dataclass(frozen=True)
class Merged:
    # What to bind the form to, or None before it is sent.
    data: QueryDict | None
    # For the form's hidden `filled_from`.
    filled_from: str
    # Whether any stored value has changed since the form was filled.
    updated: bool = False


def merge(request: HttpRequest, stored: Mapping[str, Any]) -> Merged:
    current = _all_as_posted(stored)
    if request.method != "POST":
        return Merged(None, json.dumps(current))

    data = request.POST.copy()
    shown = _first_shown(data, default=current)
    names = shown.keys() | current.keys()
    changed_meanwhile = [name for name in names if shown.get(name) != current.get(name)]
    for name in changed_meanwhile:
        sent = _as_posted(data.getlist(name))
        left_alone = _comparable(sent) == _comparable(shown.get(name, []))
        if left_alone:
            data.setlist(name, current.get(name, []))
    return Merged(data, json.dumps(current), updated=bool(changed_meanwhile))


def filled_from(stored: Mapping[str, Any]) -> str:
    """For a form that has just been saved, and stays open."""
    return json.dumps(_all_as_posted(stored))


def _first_shown(data: QueryDict, default: Posted) -> Posted:
    try:
        shown = json.loads(data.get("filled_from", ""))
    except (ValueError, RecursionError):
        return default
    if not isinstance(shown, dict):
        return default
    return {name: _as_posted(value) for name, value in shown.items()}


def _all_as_posted(stored: Mapping[str, Any]) -> Posted:
    posted = {name: _as_posted(value) for name, value in stored.items()}
    return {name: texts for name, texts in posted.items() if texts}


def _as_posted(value: Any) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    texts = []
    for item in items:
        if item is True:
            texts.append("on")
        elif item is not None and item is not False and item != "":
            texts.append(str(item))
    return texts


def _comparable(texts: list[str]) -> list[str]:
    """A tally of one is shown as a tick, so "on" is the same as "1"."""
    return sorted("1" if text == "on" else text for text in texts)
