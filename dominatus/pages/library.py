"""Every card, with a search."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dominatus.engine.cards import Agenda, Briefing, Upgrade, alliance_name, deck
from dominatus.pages import lookups
from warledger.core.facts import Value
from warledger.core.names import slugify
from warledger.web.rendering import page

LONGEST_QUERY = 100
# An Outcome is a spoiler.
NOT_SEARCHED = ("id", "outcomes")


@login_not_required
def library(request: HttpRequest) -> HttpResponse:
    return render(request, _template(request), _context(request))


@login_not_required
def of_campaign(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    return page(request, _template(request), role, tab="cards", **_context(request))


def _template(request: HttpRequest) -> str:
    if "HX-Request" in request.headers:
        return "dominatus/library.html#found"
    return "dominatus/library.html"


def _context(request: HttpRequest) -> dict[str, Any]:
    query = request.GET.get("q", "")[:LONGEST_QUERY]
    words = slugify(query).split("-")
    shelves = []
    for kind, title, cards in _shelves():
        found = [card for card in cards if _has_all(words, f"{kind} {_searchable_text(card)}")]
        if found:
            shelves.append({"kind": kind, "title": title, "cards": found})
    return {"q": query, "shelves": shelves, "numbers": deck().numbers}


def _shelves() -> list[tuple[str, str, Sequence[Value]]]:
    cards = deck()
    return [
        ("briefings", "Briefings", cards.briefings),
        ("agendas", "Agendas", cards.agendas),
        ("locations", "Locations", cards.locations),
        ("upgrades", "Upgrades", cards.upgrades),
        ("primaries", "Primary Missions", cards.primaries),
        ("secondaries", "Secondary Missions", cards.secondaries),
    ]


def _has_all(words: Sequence[str], text: str) -> bool:
    return all(word in text for word in words)


def _searchable_text(card: Value) -> str:
    """A card's own text, and the names of the entries that it refers to by id."""
    texts = list(_texts_in(card.model_dump()))
    if isinstance(card, Upgrade):
        texts.append(card.label)
    if isinstance(card, Agenda | Briefing):
        texts.append(alliance_name(card.alliance))
    if isinstance(card, Briefing):
        texts += [deck().agenda[agenda_id].name for agenda_id in _texts_in(card.chart)]
    return slugify(" ".join(texts))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in NOT_SEARCHED:
                yield from _texts_in(item)
