"""For a form whose fields depend on what is stored: it writes only what its user changed.

The form carries what it was filled from. When it comes back, each field that its user left alone
takes the value that is stored now, so a page left open undoes nobody's newer work.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

Values = dict[str, list[str]]


@dataclass(frozen=True)
class Merged:
    # What to bind the form to, or None before it is sent.
    data: QueryDict | None
    # For the form's hidden `filled_from`.
    filled_from: str
    # Whether anything newer has come into it.
    updated: bool = False


def merge(request: HttpRequest, stored: Mapping[str, Any]) -> Merged:
    now = _all_as_posted(stored)
    if request.method != "POST":
        return Merged(None, json.dumps(now))
    data = request.POST.copy()
    shown = _shown(data, now)
    newer = [name for name in shown.keys() | now.keys() if shown.get(name) != now.get(name)]
    for name in newer:
        if _ticks_alike(_as_posted(data.getlist(name))) == _ticks_alike(shown.get(name, [])):
            data.setlist(name, now.get(name, []))
    return Merged(data, json.dumps(now), bool(newer))


def filled_from(stored: Mapping[str, Any]) -> str:
    """For a form that has just been saved, and stays open."""
    return json.dumps(_all_as_posted(stored))


def _all_as_posted(stored: Mapping[str, Any]) -> Values:
    return {name: texts for name, value in stored.items() if (texts := _as_posted(value))}


def _shown(data: QueryDict, default: Values) -> Values:
    try:
        shown = json.loads(data.get("filled_from", ""))
    except (ValueError, RecursionError):
        return default
    if not isinstance(shown, dict):
        return default
    return {name: _as_posted(value) for name, value in shown.items()}


def _as_posted(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    given = [one for one in values if one is not None and one is not False and one != ""]
    return ["on" if one is True else str(one) for one in given]


def _ticks_alike(texts: list[str]) -> list[str]:
    """A tally of one is shown as a tick."""
    return sorted("1" if text == "on" else text for text in texts)
