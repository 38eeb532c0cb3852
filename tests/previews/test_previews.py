"""Takes every previewed write in turn, and changes the ledger before it is confirmed."""

import ast
import inspect
import sys
from functools import cache
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.clients import refused
from tests.previews import corrections, dominatus, forces, settings, war
from tests.previews.cases import REASON
from tests.tabs import Forms
from warledger.models import Entry

PREVIEWING = {"preview_then_submit", "preview_page", "as_previewed"}
# These go through `preview_then_submit` only to offer an override, and show no preview.
ONE_STEP = {"round-new", "round-swap"}
CASES = forces.cases | settings.cases | corrections.cases | war.cases | dominatus.cases


def confirm(write):
    """Press the button that applies the preview, giving a reason if one is still needed."""
    forms = Forms(write.tab.html).forms
    buttons = (button for form in forms for button in form["buttons"])
    applying = (button.label for button in buttons if button.attributes.get("name") == "apply")
    label = next(applying, write.button)
    unanswered = any(form["values"].get("reason") == [""] for form in forms)
    write.tab.press(label, REASON if unanswered else {})


@pytest.mark.parametrize("route", CASES)
def test_a_write_is_made_only_as_it_was_last_previewed(club, force, route):
    write = CASES[route](club, force)
    assert route in (resolve(urlsplit(write.tab.url).path).url_name, "force-requisition")
    write.meanwhile()
    entries = Entry.objects.count()
    confirm(write)
    assert Entry.objects.count() == entries
    assert "new preview" in write.tab.text or "confirm again" in write.tab.text
    previewed_at = write.tab.url
    confirm(write)
    assert write.tab.url != previewed_at, "the new preview is accepted"


def names_called_by(function):
    calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)}


@cache
def previewing_functions(module):
    """Those that call one of `PREVIEWING`, by themselves or through others of their module."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    calls = {function.name: names_called_by(function) for function in functions}
    found = set()
    while more := {name for name in calls.keys() - found if calls[name] & (PREVIEWING | found)}:
        found |= more
    return found


def pages(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from pages(pattern)
        else:
            yield pattern.name, pattern.callback


def test_no_previewed_page_is_left_out():
    previewing = {
        name
        for name, view in pages(get_resolver())
        if view.__name__ in previewing_functions(view.__module__)
    }
    assert previewing | {"report"} == CASES.keys() | ONE_STEP


def test_the_api_makes_a_write_only_as_its_dry_run_showed(force):
    def buy(query):
        return force.api.post(f"{force.path}requisitions/?{query}", kind="increase-supply-limit")

    shown = buy("dry_run=true")["preview"]
    force.add()
    assert buy("dry_run=true")["preview"] == shown
    buy(f"preview={shown}")
    with refused("preview-changed"):
        buy(f"preview={shown}")
    assert force.supply_limit == 1200
