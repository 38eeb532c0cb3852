"""Seeded schemathesis over every operation. `EXAMPLES=100` digs deeper than the default."""

import os
from functools import partial

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.clients import Api
from tests.world import World, stand_in_for_the_crusade_samples

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
IDS = {
    "campaign": "campaigns",
    "force": "forces",
    "card": "cards",
    "seat": "seats",
    "opponent": "rival",
}


@pytest.fixture
def world(db):
    built = World()
    stand_in_for_the_crusade_samples()
    built.tokens = [
        Api(built.people[who]).post("tokens/", name="Fuzz")["token"] for who in ("officer", "owner")
    ]
    # As Django's own test client does, so that requests see the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield built
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def with_real_ids(value, world, name=""):
    """Random ids would only ever be refused, and the services never reached."""
    if isinstance(value, dict):
        return {key: with_real_ids(item, world, key) for key, item in value.items()}
    if isinstance(value, list):
        return [with_real_ids(item, world) for item in value]
    return str(world.values[IDS[name]]) if name in IDS and isinstance(value, str) else value


def try_out(operation, world):
    thing = operation.path.split("/")[3]
    # `send` fills in the path, so it need not be generated.
    blanks = {parameter.name: "blank" for parameter in operation.path_parameters}
    cases = partial(operation.as_strategy, path_parameters=blanks)
    either_way = cases() | cases(generation_mode=GenerationMode.NEGATIVE)

    @settings(max_examples=int(os.environ.get("EXAMPLES", 3)), phases=[Phase.generate])
    @given(either_way, st.sampled_from(world.tokens), st.booleans())
    def send(case, token, crusade):
        known = world.values | {"id": world.values.get(thing)}
        if thing == "campaigns" and not crusade:
            known["id"] = world.event.id
        case.path_parameters = {name: str(known[name]) for name in case.path_parameters or ()}
        case.body = with_real_ids(case.body, world)
        with transaction.atomic():
            case.call_and_validate(headers={"Authorization": f"Bearer {token}"}, checks=CHECKS)
            transaction.set_rollback(True)

    send()


def test_no_server_error_and_no_undocumented_answer(world):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", get_wsgi_application())
    # A generated token would take the place of the real one.
    schema.config.generation.update(with_security_parameters=False)
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 100
    failures = []
    for operation in operations:
        try:
            try_out(operation, world)
        except (Exception, FailureGroup) as failure:
            first, *_ = getattr(failure, "exceptions", [failure])
            failures.append(f"{operation.label}: {first!s:.600}")
    assert not len(failures), "\n\n".join(failures)
