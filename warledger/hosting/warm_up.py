"""Does ahead of the first request what that request would otherwise wait for."""

import logging
import re
from collections.abc import Iterable

from django.db.models import F, OuterRef, Subquery
from django.template import Engine
from django.urls import reverse

from warledger.campaigns.game_pages import GAME_PAGES
from warledger.models import Campaign, Entry

TEMPLATE_NAME = re.compile(r'{% (?:extends|include|fragment) "([\w/]+\.html)')

logger = logging.getLogger(__name__)


def warm_up() -> None:
    # The first use of a namespace compiles all of its patterns.
    reverse("api:docs")
    for system, pages in GAME_PAGES.items():
        if campaign := _last_played(system):
            shared = [f"{system}/overview.html", f"{system}/parts/tabs.html"]
            _compile([*shared, *pages.busiest_templates])
            try:
                pages.load_rules(campaign)
            except Exception:
                logger.exception("The rules of campaign %s cannot be loaded.", campaign.pk)


def _last_played(system: str) -> Campaign | None:
    campaigns = Campaign.objects.filter(system=system, frozen=False, restoring_since=None)
    last_entry = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-sequence")
    last_played = Subquery(last_entry.values("at")[:1])
    return campaigns.alias(at=last_played).order_by(F("at").desc(nulls_last=True)).first()


def _compile(template_names: Iterable[str]) -> None:
    """With every template that they name."""
    waiting = set(template_names)
    compiled = set()
    while waiting:
        name = waiting.pop()
        compiled.add(name)
        source = Engine.get_default().get_template(name).source
        waiting |= set(TEMPLATE_NAME.findall(source)) - compiled
