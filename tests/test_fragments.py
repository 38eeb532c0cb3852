"""A fragment is rendered once, and again as soon as anything that it shows has changed."""

from datetime import UTC, datetime

import pytest
from django.test.signals import template_rendered
from django.utils import timezone
from django.utils.safestring import SafeString

from tests.clients import text_of
from tests.crusade.club import Club
from warledger.web.fragments import fragment

CARD = "crusade/parts/card.html"


@pytest.fixture
def rendered():
    names = []

    def note(template, **signal):
        names.append(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


@pytest.mark.django_db
def test_only_the_card_that_changed_is_rendered_again(rendered):
    force = Club().force()
    squad = force.add()
    force.add()
    force.browser.get(f"/{force.path}")
    squad.adjust(kills=7)
    rendered.clear()

    page = text_of(force.browser.get(f"/{force.path}"))

    assert rendered.count(CARD) == 1
    assert "Kills</dt><dd>7</dd>" in page


def activity(summary):
    noon = datetime(2026, 1, 1, 12, tzinfo=UTC)
    line = {"summary": summary, "at": noon, "url": "/", "by": "Sample officer"}
    return fragment("campaigns/parts/entries.html", entries=[line])


def test_each_time_zone_has_its_own():
    with timezone.override("Europe/London"):
        assert "12:00</time>" in activity("Founded")
    with timezone.override("Asia/Tokyo"):
        assert "21:00</time>" in activity("Founded")


def test_text_is_never_taken_for_markup_with_the_same_letters():
    assert "<b>Da Boyz</b>" in activity(SafeString("<b>Da Boyz</b>"))
    assert "<b>Da Boyz</b>" not in activity("<b>Da Boyz</b>")
