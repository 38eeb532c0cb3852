"""The OpenAPI document is valid 3.1, and real answers fit it when it is read as JSON Schema."""

import json
import re
from uuid import UUID

import pytest
import schemathesis
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from rest_framework.test import APIClient

from tests.clients import Api, api_with
from tests.crusade.club import Club
from tests.crusade.war import WarClub
from tests.world import ANY_MISSION, World, routes, store_a_backup

# What the addresses that need a query are asked.
QUERY = ANY_MISSION | {"dice": "OO+1", "armour": 2, "range": 0, "search": "Boyz"}
# By a route's converter.
ANY_VALUE = {"int": "1", "slug": "any", "str": "any", "uuid": str(UUID(int=1))}


@pytest.fixture(scope="module")
def document():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


def objects_in(part):
    if isinstance(part, dict):
        yield part
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from objects_in(inner)


def test_the_document_is_openapi_3_1(document):
    schemathesis.openapi.from_dict(document).validate()
    schemas = document["components"]["schemas"]
    Draft202012Validator.check_schema({"$defs": schemas})
    assert [part for part in objects_in(document) if "nullable" in part] == []
    referred_to = {part["$ref"] for part in objects_in(document) if "$ref" in part}
    assert referred_to <= {f"#/components/schemas/{name}" for name in schemas}


def unnamed(path):
    return re.sub(r"<[\w:]+>|\{\w+\}", "{}", path)


class Inspector:
    """Holds each answer that it is shown against the document."""

    def __init__(self, document):
        self.components = document["components"]
        self.paths = {unnamed(path): item for path, item in document["paths"].items()}
        self.read = set()
        self.faults = set()

    def inspect(self, response):
        path = unnamed(f"/{response.resolver_match.route}")
        method = response.request["REQUEST_METHOD"].lower()
        if method not in self.paths.get(path, ()):
            return
        documented = self.paths[path][method]["responses"][str(response.status_code)]
        if (method, response.status_code) == ("get", 200):
            self.read.add(path)
        if response.get("Content-Type") != "application/json":
            return
        schema = documented["content"]["application/json"]["schema"]
        validator = Draft202012Validator(
            schema | {"components": self.components},
            format_checker=Draft202012Validator.FORMAT_CHECKER,
        )
        for fault in validator.iter_errors(response.json()):
            self.faults.add(f"{method} {path} at {fault.json_path}: {fault.message:.200}")


@pytest.fixture
def inspector(document, monkeypatch):
    inspector = Inspector(document)
    send = APIClient.request

    def send_and_inspect(client, **request):
        response = send(client, **request)
        inspector.inspect(response)
        return response

    monkeypatch.setattr(APIClient, "request", send_and_inspect)
    return inspector


def test_every_answer_fits_the_document(db, inspector):
    world = World()
    for seat in world.event.api.get(f"games/{world.values['games']}/")["sides"]:
        disposition = {"seat": seat["seat"], "disposition": "take-and-hold"}
        world.event.api.put(f"games/{world.values['games']}/disposition/", disposition)
    world.people["officer"].is_host = True
    world.people["officer"].save()
    store_a_backup()

    for route, url in world.urls():
        if unnamed(f"/{route}") in inspector.paths:
            for person in ("officer", "owner"):
                client = Api(world.people[person]).client
                if client.get(url).status_code == 400:
                    client.get(url, QUERY)

    # Only a unit with a datasheet has a loadout.
    owner = Api(world.people["owner"])
    force = f"forces/{world.values['forces']}/"
    card = owner.post(f"{force}cards/", datasheet="Boyz")
    owner.get(f"{force}loadout/?datasheet=Boyz")
    owner.get(f"cards/{card['id']}/loadout/")

    # Only a campaign book's mission has a score sheet.
    player = Club(book="tyrannic-war").force()
    battle = {"force": player.id, "guest": "A guest", "points_limit": 1000, "roll_mission": True}
    planned = player.api.post("battles/planned/", battle)
    player.api.get(f"battles/{planned['id']}/sheet/")

    # Only a campaign book has a war.
    at_war = WarClub("nachmund-gauntlet")
    at_war.battle(*at_war.enlist("Guardians", "Despoilers"))
    at_war.api.post(f"{at_war.path}war/")
    for path in ("", "rules/", "decisions/", "phases/1/"):
        at_war.api.get(f"{at_war.path}war/{path}")
    at_war.api.post(f"{at_war.path}war/phases/1/count/")
    at_war.api.post(f"{at_war.path}war/phases/1/end/", override="A short phase")

    assert sorted(inspector.faults) == []
    assert inspector.read == {path for path, item in inspector.paths.items() if "get" in item}


def test_a_wrong_token_is_refused_wherever_the_document_asks_for_one(db, inspector):
    client = api_with("wrong").client
    for route in routes():
        for method, operation in inspector.paths.get(unnamed(f"/{route}"), {}).items():
            url = "/" + re.sub(r"<(\w+):\w+>", lambda part: ANY_VALUE[part[1]], route)
            answer = getattr(client, method)(url)
            needs_a_token = {} not in operation.get("security", [{}])
            assert answer.status_code == 401 or not needs_a_token, f"{method} {route}"
    assert sorted(inspector.faults) == []


@given(scheme=st.sampled_from(["", "Bearer "]), token=st.text(st.characters(codec="latin-1")))
def test_any_authorization_header_is_a_401(db, scheme, token):
    answer = APIClient().get("/api/v1/campaigns/", HTTP_AUTHORIZATION=scheme + token)
    assert answer.status_code == 401
