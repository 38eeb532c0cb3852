"""A body that comes in chunks, or stops early, is never taken for another."""

import json
import socket
from contextlib import closing
from http.client import HTTPResponse

import pytest

from tests.hosting.conftest import Remote

JSON = "application/json"


def in_chunks(api: Remote, method, path, chunks, kind=JSON):
    headers = {"Authorization": f"Bearer {api.token}", "Content-Type": kind}
    return api.server.ask(method, path, iter(chunks), headers)


def test_json_in_chunks_is_read(api):
    force, _ = api.new_force()
    answer = in_chunks(api, "PATCH", f"/api/v1/{force}", [b'{"name": "The ', b'Long Watch"}'])
    assert (answer.status, api.get(force)["name"]) == (200, "The Long Watch")


@pytest.mark.parametrize(
    ("path", "chunks", "kind"),
    [
        ("/vehicles/resolve/fall/", [b"height=", b"6"], "application/x-www-form-urlencoded"),
        ("/api/v1/campaigns/", [b"--x\r\n"], "multipart/form-data; boundary=x"),
        ("/api/v1/campaigns/", [], JSON),
    ],
)
def test_any_other_body_needs_its_length(api, path, chunks, kind):
    answer = in_chunks(api, "POST", path, chunks, kind)
    assert (answer.status, answer.headers["Cache-Control"]) == (411, "private, no-cache")


def test_chunks_are_held_to_the_same_size(api):
    chunks = [b'{"name": "', b"x" * 2_000_000]
    assert in_chunks(api, "POST", "/api/v1/campaigns/", chunks).status == 413


def test_a_body_that_stops_early_changes_nothing(api):
    force, _ = api.new_force()
    body = json.dumps({"name": "Half sent"})
    head = [
        f"PATCH /api/v1/{force} HTTP/1.1",
        "Host: localhost",
        f"Authorization: Bearer {api.token}",
        f"Content-Type: {JSON}",
        f"Content-Length: {len(body) + 10}",
    ]
    with closing(socket.create_connection(("127.0.0.1", api.server.port))) as line:
        line.sendall("\r\n".join([*head, "", body]).encode())
        line.shutdown(socket.SHUT_WR)
        answer = HTTPResponse(line)
        answer.begin()
    assert (answer.status, api.get(force)["name"]) == (400, "The Watch")
