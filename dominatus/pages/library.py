from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dominatus.engine.cards import deck
from dominatus.pages import lookups
from warledger.core.facts import Value
from warledger.core.names import slugify
from warledger.web.rendering import page

SHELVES = {
    "briefings": "Briefings",
    "agendas": "Agendas",
    "locations": "Locations",
    "upgrades": "Upgrades",
    "primaries": "Primary Missions",
    "secondaries": "Secondary Missions",
}


def _words(held: object) -> str:
    if isinstance(held, dict | tuple):
        return " ".join(map(_words, held.values() if isinstance(held, dict) else held))
    return held if isinstance(held, str) else ""


def _text(card: Value) -> str:
    return slugify(f"{getattr(card, 'label', '')} {_words(card.model_dump(exclude={'outcomes'}))}")


def _search(request: HttpRequest) -> tuple[str, dict[str, Any]]:
    query = request.GET.get("q", "")[:100]
    sought = slugify(query).split("-")
    shelves = [
        {"kind": kind, "title": title, "cards": cards}
        for kind, title in SHELVES.items()
        if (
            cards := [
                card
                for card in getattr(deck(), kind)
                if all(word in f"{kind} {_text(card)}" for word in sought)
            ]
        )
    ]
    return f"dominatus/library.html{'#found' if 'HX-Request' in request.headers else ''}", {
        "q": query,
        "shelves": shelves,
        "numbers": deck().numbers,
    }


@login_not_required
def library(request: HttpRequest) -> HttpResponse:
    return render(request, *_search(request))


@login_not_required
def of_campaign(request: HttpRequest, pk: UUID) -> HttpResponse:
    role, (template, context) = lookups.dominatus(request, pk), _search(request)
    return page(request, template, role, tab="cards", **context)
