import pytest
from django.db import connection
from django.template import Engine
from django.test.utils import CaptureQueriesContext

from crusade.engine import published
from crusade.pages.game_pages import CrusadePages
from tests.crusade.club import Club
from tests.dominatus.event import Event
from warledger.campaigns.services import campaigns
from warledger.hosting.warm_up import warm_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def compiled():
    """The templates that are compiled from now on, by name."""
    (loader,) = Engine.get_default().template_loaders
    loader.reset()
    (cached_loader,) = loader.loaders
    return cached_loader.get_template_cache


def test_the_last_campaigns_pages_and_codexes_are_loaded_ahead(compiled, caplog):
    Club(codexes=True).force(faction="Orks").add()
    Event(2)
    published._rules_for.cache.clear()

    warm_up()

    assert [rules.codex for rules in published._rules_for.cache.values()] == ["orks"]
    assert {"crusade/force.html", "crusade/card.html", "dominatus/overview.html"} <= set(compiled)
    assert caplog.text == ""


def test_it_writes_nothing():
    Club(book="tyrannic-war", codexes=True).force(faction="Tyranids").add()
    Event(2)

    with CaptureQueriesContext(connection) as queries:
        warm_up()

    assert {query["sql"].lstrip("(").split()[0] for query in queries} == {"SELECT"}


def test_a_sample_that_no_account_has_taken_is_opened_as_a_visitor(compiled):
    campaigns.start_sample(name="A sample", system="crusade")

    warm_up()

    assert "crusade/overview.html" in compiled


def test_a_page_that_cannot_be_opened_does_not_stop_the_start(monkeypatch, caplog):
    Club().force()
    monkeypatch.setattr(CrusadePages, "busiest_paths", lambda pages, campaign: 1 / 0)

    warm_up()

    assert "cannot be opened" in caplog.text
