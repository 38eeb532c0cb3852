import pytest
from django.template import Engine

from crusade.engine import published
from crusade.pages.game_pages import CrusadePages
from tests.crusade.club import Club
from tests.dominatus.event import Event
from warledger.hosting.warm_up import warm_up

pytestmark = pytest.mark.django_db


def test_the_last_campaigns_pages_and_codexes_are_loaded_ahead():
    Club(codexes=True).force(faction="Orks")
    Event(2)
    (loader,) = Engine.get_default().template_loaders
    loader.reset()
    published._rules_for.cache.clear()

    warm_up()

    assert [rules.codex for rules in published._rules_for.cache.values()] == ["orks"]
    (cached_loader,) = loader.loaders
    assert {"base.html", "crusade/parts/card.html"} <= set(cached_loader.get_template_cache)


def test_rules_that_cannot_be_loaded_do_not_stop_the_start(monkeypatch, caplog):
    Club().force()
    monkeypatch.setattr(CrusadePages, "load_rules", lambda pages, campaign: 1 / 0)

    warm_up()

    assert "cannot be loaded" in caplog.text
