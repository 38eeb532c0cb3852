"""Lengths are checked before items, and a list of errors has an end."""

import pytest
from drf_spectacular.generators import SchemaGenerator
from pydantic import Field, ValidationError
from rest_framework import serializers

from tests.clients import Api, refused
from tests.world import ANY_MISSION
from warledger.core import bounds
from warledger.core.facts import Problem, Refused, Severity, Value, parsed
from warledger.web.api import lengths


def request_serializers():
    generator = SchemaGenerator()
    generator.parse(None, public=True)
    components = generator.registry._components.values()
    return [
        component.object
        for component in components
        if component.name.endswith("Request")
        and isinstance(component.object, serializers.Serializer)
    ]


def collections_in(field, wrap=lambda value: value):
    """Each list or dictionary, and a function that makes a body which holds a value for it."""
    if field.read_only:
        return
    if isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            yield from collections_in(inner, lambda value, name=name: wrap({name: value}))
    elif isinstance(field, serializers.DictField):
        yield field, wrap
        yield from collections_in(field.child, lambda value: wrap({"key": value}))
    elif hasattr(field, "child"):
        yield field, wrap
        yield from collections_in(field.child, lambda value: wrap([value]))


def of_length(field, length):
    if isinstance(field, serializers.DictField):
        return {str(number): None for number in range(length)}
    return [None] * length


def test_every_collection_in_every_body_has_a_limit():
    found = [(body, *each) for body in request_serializers() for each in collections_in(body)]
    assert len(found) > 40
    for body, field, holding in found:
        most = lengths.most_items(field)
        lengths.require_within_limits(body, holding(of_length(field, most)))
        with pytest.raises(serializers.ValidationError, match=f"no more than {most} elements"):
            lengths.require_within_limits(body, holding(of_length(field, most + 1)))


def errors_of(caught):
    return [(error["code"], error["attr"]) for error in caught.value.errors]


def test_too_many_taps_are_refused_unread(db):
    game = Api().post("one-off-games/", ANY_MISSION)["id"]
    with refused(400) as caught:
        Api().post(f"one-off-games/{game}/taps/", taps=[{}] * 25_000)
    assert errors_of(caught) == [("max_length", "taps")]


def test_too_many_units_are_refused_unread(club):
    with refused(400) as caught:
        club.api.post("battles/", campaign=club.id, sides=[{}, {"units": [{}] * 1_001}])
    assert errors_of(caught) == [("max_length", "sides.1.units")]


def test_short_lists_inside_each_other_are_counted_together(club):
    unit = {"agendas": {"headhunters": dict.fromkeys("abcdefghijklmnopqrstuvwxyz", 1)}}
    with refused(400) as caught:
        club.api.post("battles/", campaign=club.id, sides=[{"units": [unit] * 900}])
    assert errors_of(caught) == [("max_length", "non_field_errors")]


def test_an_answer_lists_a_hundred_errors_and_counts_the_rest(club):
    sides = [{"guest": "Orks", "result": "draw", "units": [{}] * 150}] * 2
    with refused(400) as caught:
        club.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    *listed, last = caught.value.errors
    assert (len(listed), last["detail"]) == (99, "201 more errors are not listed.")


def test_an_error_quotes_only_the_start_of_what_was_sent(club):
    with refused("invalid_choice") as caught:
        club.api.post("campaigns/", name="A war", system="x" * 500_000)
    assert len(str(caught.value.errors)) < 3_000


@pytest.mark.parametrize(
    ("last", "overridable"), [(Severity.REFUSAL, True), (Severity.IMPOSSIBLE, False)]
)
def test_a_problem_that_is_not_listed_still_stops_an_override(last, overridable):
    refusal = Refused([*[Problem("dear", "Too dear.")] * 300, Problem("last", "No.", last)])
    assert (len(refusal.problems), refusal.overridable) == (100, overridable)


def test_json_is_counted_before_it_is_built(club):
    with refused("parse_error") as caught:
        club.api.post(f"{club.path}house-rules/", pack={"counters": [{}] * 200_000})
    assert "more than 200,000 keys and values" in caught.value.errors[0]["detail"]


def test_what_a_string_holds_is_not_counted():
    assert bounds.load_json('["' + '[{\\", ' * 200_000 + '"]') == ['[{", ' * 200_000]


class Squad(Value):
    names: tuple[str, ...] = ()
    counts: dict[str, list[int]] | None = None
    leaders: list[str] = Field([], max_length=3)


@pytest.mark.parametrize(
    ("data", "faults"),
    [
        ({"names": [None] * 1_000}, 1),
        ({"counts": {str(number): ["x"] * 30 for number in range(30)}}, 1),
        ({"leaders": [None] * 1_000}, 1),
        ({"leaders": [None] * 3}, 3),
    ],
)
def test_a_values_collections_stop_at_their_length_or_first_fault(data, faults):
    with pytest.raises(ValidationError) as caught:
        Squad.model_validate(data)
    assert caught.value.error_count() == faults


def test_thousands_of_unknown_names_are_only_counted():
    with pytest.raises(Refused, match=r"^There are 6,000 errors, which is too many to list\.$"):
        parsed(Squad, dict.fromkeys(map(str, range(6_000))))


@pytest.mark.parametrize(
    "form", [{"keywords": ["INFANTRY"] * 1_001}, dict.fromkeys(range(20_001), "")]
)
def test_a_form_of_too_many_values_is_refused_unread(force, form):
    answer = force.browser.post(f"/forces/{force.id}/cards/new/", form)
    assert answer.status_code == 400
    assert b"too much data" in answer.content


def test_a_form_of_too_many_escapes_is_refused_undecoded(force):
    kind = "application/x-www-form-urlencoded"
    answer = force.browser.post(f"/forces/{force.id}/import/", "text=" + "%2C" * 700_000, kind)
    assert answer.status_code == 400
    assert b"too much data" in answer.content
