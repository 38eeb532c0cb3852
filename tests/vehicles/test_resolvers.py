import pytest

from tests.clients import Api, refused, text_of
from tests.engines.vehicles.test_resolvers import EXAMPLES, ILLEGAL
from vehicles.engine.resolvers import RESOLVERS

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_each_resolver_answers_through_the_api(resolver):
    examples = [(asked, figures) for name, asked, figures in EXAMPLES if name == resolver]
    assert examples
    for asked, figures in examples:
        assert Api().post(f"vehicles/{resolver}/", asked)["figures"] == figures


def test_a_broken_rule_is_the_errors_code():
    for resolver, asked, rule in ILLEGAL:
        with refused(rule):
            Api().post(f"vehicles/{resolver}/", asked)


def test_the_page_shows_the_working_or_the_rule(client):
    form = {"vehicle": "rhino", "first-forward": "6.5", "first-turns": "45, 90"}
    assert "6.5″ forward + 6″ turning: 12.5″ of 14″." in text_of(
        client.post("/vehicles/resolve/move/", form)
    )
    assert "Reversing:" in text_of(
        client.post("/vehicles/resolve/move/", form | {"first-reverse": 1})
    )
