"""Sends one request as one person, sees what it stored, and takes that back."""

import re
from copy import copy, deepcopy
from dataclasses import dataclass

from django.db import connection
from django.http import HttpResponse

from tests.access.table import API, Upload
from tests.tabs import Forms

WRITTEN_TABLE = re.compile(r'(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "(\w+)"')
# Any request may touch these: they are kept about the asker, whatever the answer.
BOOKKEEPING = re.compile(r'"(django_session|cache|campaigns_receipt)"|SET "link_opened"')


@dataclass(frozen=True)
class Visit:
    response: HttpResponse
    # What was sent last, which for a previewed page is the form that applies the preview.
    body: object
    # The tables whose rows differ afterwards.
    changed: list[str]
    text: str

    @property
    def status(self):
        return self.response.status_code

    @property
    def asks_to_sign_in(self):
        return self.status == 401 or self.response.get("Location", "").startswith(
            "/accounts/login/"
        )


def visit(world, person, method, path, body=None, *, read_only=False):
    """A page that answers with a preview is sent again, to apply it."""
    written = set()

    def note_table(execute, sql, *arguments):
        if (statement := WRITTEN_TABLE.match(sql)) and not BOOKKEEPING.search(sql):
            written.add(statement[1])
        return execute(sql, *arguments)

    with world.rolled_back():
        world.prepare_for(person)
        with connection.execute_wrapper(note_table):
            response = _send(world, person, method, path, body, read_only=read_only)
            if method == "post" and (confirmation := _confirmation_in(response)):
                body = _without_files(body) | confirmation
                response = _send(world, person, method, path, body)
        after = {table: _rows_of(table) for table in written}
    text = response.getvalue().decode(errors="replace")
    return Visit(response, body, _changed(world, person, after), text)


def _send(world, person, method, path, body, *, read_only=False):
    if read_only:
        client = world.read_only_clients[person]
    elif path.startswith(API):
        client = world.apis[person].client
        if person in world.accounts:
            # A view may change or delete the account that it is given.
            client.force_authenticate(copy(world.accounts[person]))
    else:
        client = world.browsers[person]

    has_file = isinstance(body, dict) and body != _without_files(body)
    options = {"format": "multipart"} if has_file and path.startswith(API) else {}
    cookies = deepcopy(client.cookies)
    try:
        return getattr(client, method)(world.fill(path), world.fill(body), **options)
    finally:
        # Otherwise a row that signs someone in or out would do so for every later row.
        client.cookies = cookies


def _confirmation_in(response):
    """What the page's form would send to apply its preview, if it shows one."""
    if response.streaming or not re.search(b'name="(apply|carried)"', response.content):
        return None
    for form in Forms(response.content.decode()).forms:
        # A row sends no first values, so the page offers what was typed in their place.
        values = {
            name: value for name, value in form["values"].items() if name and "initial-" not in name
        }
        for _, button in form["buttons"]:
            if button.get("name") == "apply":
                return values | {"apply": button["value"]}
        if "carried" in values:
            return values
    return None


def _without_files(body):
    return {name: value for name, value in (body or {}).items() if not isinstance(value, Upload)}


def _rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}"')
        return sorted(map(repr, cursor.fetchall()))


def _changed(world, person, after):
    if not after:
        return []
    with world.rolled_back():
        world.prepare_for(person)
        return sorted(table for table, rows in after.items() if rows != _rows_of(table))
