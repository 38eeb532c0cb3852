"""The officer's page to reprice every force's units after a points update."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crusade import limits
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.pages import lookups
from crusade.services import cards, quotes
from warledger.access import Actor
from warledger.core.names import slugify
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.fields import number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class PointsUpdateForm(ActionForm):
    """One price for each datasheet, size and old price in the campaign. Enhancements go on top."""

    previews = True

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        serving = CrusadeCard.objects.filter(force__campaign=campaign, void=False, fate="")
        forces = OrderOfBattle.objects.only("campaign", "seat", "name", "faction")
        serving = serving.prefetch_related(Prefetch("force", forces))

        self.cards_by_label: dict[str, list[CrusadeCard]] = defaultdict(list)
        listed_prices = _listed_prices(serving)
        listed_by_label = defaultdict(set)
        for card, listed in listed_prices.items():
            listed_by_label[_label(card)].add(listed)
        for card in sorted(listed_prices, key=lambda card: (card.datasheet, card.model_count)):
            label = _label(card)
            listed = listed_prices[card]
            # A chapter, a later copy or paid wargear can set apart units that cost the same today.
            if len(listed_by_label[label]) > 1:
                label += f", listed at {listed}" if listed else ", not listed"
            self.cards_by_label[label].append(card)
            if label not in self.fields:
                old_price = card.points - card.enhancement_points
                self.fields[label] = _price_field(label, old_price, listed)

    def add_prefix(self, field_name: str) -> str:
        """The fields are keyed by their labels, and posted under the slugs of those."""
        return slugify(field_name)

    def prices(self) -> dict[CrusadeCard, int]:
        prices: dict[CrusadeCard, int] = {}
        for label, alike in self.cards_by_label.items():
            price = self.cleaned_data[label]
            if price is not None:
                prices |= {card: price + card.enhancement_points for card in alike}
        return prices


def _label(card: CrusadeCard) -> str:
    return f"{card.datasheet} × {card.model_count}, now {card.points - card.enhancement_points}"


def _listed_prices(serving: Iterable[CrusadeCard]) -> dict[CrusadeCard, int | None]:
    """Each force's cards come in their own order, which says which copy each one is."""
    earlier: dict[UUID, list[str]] = defaultdict(list)
    listed = {}
    for card in serving:
        copy = quotes.next_copy(card.datasheet, earlier[card.force_id])
        listed[card] = quotes.listed_price(card, copy)
        earlier[card.force_id].append(card.datasheet)
    return listed


def _price_field(label: str, old_price: int, listed: int | None) -> forms.Field:
    hint = "" if listed in (None, old_price) else f"Its datasheet says {listed}."
    return number(0, limits.POINTS, label=label, required=False, help_text=hint)


def reprice(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = PointsUpdateForm(posted(request), role.campaign)

    def act(options: WriteOptions) -> WriteResult[list[CrusadeCard]]:
        return cards.reprice(
            actor=Actor.of(request), campaign=role.campaign, prices=form.prices(), options=options
        )

    def done(repriced: list[CrusadeCard]) -> Done:
        return Done(reverse("desk", args=[pk]), f"Units repriced: {len(repriced)}.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title="A points update",
        lead="Type each new price, without any Enhancement, and leave the rest empty. "
        "Past battles keep the prices that they were fought at.",
        submit="Reprice",
        credit=True,
    )
