"""What `@write` and `@ledger_write` promise, and that no write is without one of them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import URLResolver, get_resolver
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import SAFE_METHODS

from crusade.api import spreadsheets
from tests.clients import Api, refused
from tests.dominatus.event import Event
from warledger.models import Entry, Receipt
from warledger.web.api import army_lists
from warledger.web.api.receipts import Idempotency

ARMY_LIST = "Intercessor Squad (80 points)\n  • 5x Intercessor\n"
SPREADSHEET = "Player,Force,Unit,Points\nAda,The Watch,Sentries,90\n"
MISSION = {"disposition": "disruption", "opponent_disposition": "disruption"}


def views_in(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from views_in(pattern)
        else:
            yield pattern.callback


def write_actions():
    """The method of a view set that answers each POST, PUT, PATCH and DELETE of the API."""
    _, api = get_resolver().namespace_dict["api"]
    for view in views_in(api):
        # A plain view has no `actions`. Its handlers are named for their HTTP methods.
        plain = {name: name for name in view.cls.http_method_names if hasattr(view.cls, name)}
        for method, name in getattr(view, "actions", plain).items():
            if method.upper() not in SAFE_METHODS:
                yield getattr(view.cls, name)


def test_every_write_has_a_decorator():
    actions = list(write_actions())
    assert len(actions) > 100
    assert [action.__qualname__ for action in actions if not hasattr(action, "is_write")] == []


@pytest.mark.parametrize("query", ["dry_run=true", "preview=0123"])
def test_a_write_outside_the_ledger_refuses_a_dry_run(force, query):
    with refused("no-dry-run"):
        force.api.patch(f"{force.path}?{query}", name="Renamed")
    assert force.api.get(force.path)["name"] != "Renamed"


def test_a_dry_run_does_not_use_up_its_key(force):
    force.api.post(f"{force.path}cards/?dry_run=true", key="a", name="Squad", points=1)
    assert not Receipt.objects.filter(key="a").exists()
    force.api.post(f"{force.path}cards/", key="a", name="Squad", points=1)
    assert [card["name"] for card in force.api.get(force.path)["cards"]] == ["Squad"]


def test_a_write_is_lost_with_its_receipt(force, monkeypatch):
    def fail(idempotency, response):
        raise RecursionError

    monkeypatch.setattr(Idempotency, "_answer_to_store", fail)
    entries = Entry.objects.count()
    with refused(400):
        force.api.post(f"{force.path}cards/", key="a", name="Squad", points=1)
    assert Entry.objects.count() == entries


def test_a_repeat_gets_its_answer_though_the_preview_is_out_of_date(force):
    path = f"{force.path}requisitions/"
    body = {"kind": "increase-supply-limit"}
    preview = force.api.post(f"{path}?dry_run=true", body)["preview"]
    first = force.api.post(f"{path}?preview={preview}", body, key="a")
    assert force.api.post(f"{path}?preview={preview}", body, key="a") == first
    assert force.supply_limit == 1200


def test_a_new_token_is_not_kept_in_its_receipt(club):
    first = club.api.post("tokens/", key="a", name="Script")
    repeat = club.api.post("tokens/", key="a", name="Script")
    assert repeat | {"token": first["token"]} == first
    assert first["token"] not in str(Receipt.objects.get(key="a").answer)


def test_visitors_at_two_addresses_can_use_one_key(db):
    def begin_game(address):
        visitor = Api()
        visitor.client.defaults["REMOTE_ADDR"] = address
        return visitor.post("one-off-games/", MISSION, key="a")["id"]

    game = begin_game("192.0.2.1")
    assert begin_game("192.0.2.1") == game
    assert begin_game("192.0.2.2") != game


def test_a_previewed_file_is_written_whole(club):
    def send(query):
        file = SimpleUploadedFile("club.csv", SPREADSHEET.encode())
        url = f"/api/v1/{club.path}sheets/?{query}"
        return club.api.client.post(url, {"file": file}, format="multipart").json()

    preview = send("dry_run=true")["preview"]
    assert [card["name"] for card in send(f"preview={preview}")["cards"]] == ["Sentries"]


def import_a_list(club):
    force = club.force()
    return club.api.post, f"{force.path}imports/", ARMY_LIST


def preview_a_list(club):
    force = club.force()
    return club.api.post, f"{force.path}imports/preview/", ARMY_LIST


def muster_a_list(club):
    force = club.force()
    force.add(name="Intercessor Squad")
    side, _ = club.plan(force, club.force())
    return force.api.put, f"{side}muster/list/", ARMY_LIST


def move_a_club_in(club):
    return club.api.post, f"{club.path}sheets/", SPREADSHEET


def store_a_players_list(club):
    event = Event(0)
    return event.api.put, f"players/{event.seat('liberators')}/list/", ARMY_LIST


# By the action that each one calls.
UPLOADS = {
    "imports": import_a_list,
    "preview": preview_a_list,
    "muster_list": muster_a_list,
    "sheets": move_a_club_in,
    "army_list": store_a_players_list,
}


def test_no_upload_is_left_out():
    uploads = set()
    for action in write_actions():
        parsers = getattr(action, "kwargs", {}).get("parser_classes", ())
        if MultiPartParser in parsers:
            uploads.add(action.__name__)
    # tests/pictures/ holds a picture to the same promise.
    assert uploads - {"pictures"} == UPLOADS.keys()


@pytest.mark.parametrize("upload", UPLOADS.values())
def test_an_upload_is_parsed_once_and_before_its_transaction(club, monkeypatch, upload):
    send, path, text = upload(club)
    depths = []

    def watch(module, name):
        parse = getattr(module, name)

        def parse_and_note(source):
            parsed = parse(source)
            depths.append(len(connection.atomic_blocks))
            return parsed

        monkeypatch.setattr(module, name, parse_and_note)

    watch(army_lists, "read_roster")
    watch(spreadsheets.columns, "read_table")
    assert send(path, key="a", text=text) == send(path, key="a", text=text)
    assert depths == [len(connection.atomic_blocks)]
