"""What a force can spend its RP on, and buying it for the force or for one unit."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from crusade.engine import facts
from crusade.engine.state import Force
from crusade.engine.tables import Requisition as RequisitionRule
from crusade.models import OrderOfBattle, Requisition
from crusade.packs import rework
from crusade.pages import lookups
from crusade.pages.requisition_forms import FORMS, PICKER_FORMS, PurchaseForm
from crusade.pages.steps import on_the_way_to
from crusade.services import ledger, loadouts, requisitions
from crusade.services.requisitions import Offer
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected, corrected, preview_page
from warledger.core.facts import Refused
from warledger.core.names import by_id
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


@dataclass(frozen=True)
class Shelf:
    """One requisition in the shop, with an offer for the force or for each of its units."""

    rule: RequisitionRule
    open: list[Offer]
    # Why the force, or its other units, cannot have it.
    reasons: list[str]
    # A purchase for the whole force takes one tap, so the shop shows its preview.
    preview: WriteResult[Requisition] | None


class Section(NamedTuple):
    """The requisitions, or the actions."""

    shown: list[Shelf]
    # The packs' own that nobody can have now, which are folded away.
    closed: list[Shelf]


def shop(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    state = ledger.read_force(force)
    offers_by_kind: dict[str, list[Offer]] = defaultdict(list)
    for offer in requisitions.offers(force, state):
        offers_by_kind[offer.kind].append(offer)

    shelves = []
    for kind, offers in offers_by_kind.items():
        open_offers = [offer for offer in offers if not offer.hindrances]
        preview = _preview(request, force, open_offers) if role.may_write else None
        reasons = requisitions.hindrances_for_all(state, kind) or _reasons(offers)
        shelves.append(Shelf(state.rules.requisition[kind], open_offers, reasons, preview))
    return page(
        request,
        "crusade/requisitions.html",
        role,
        force=force,
        purchases=_section(state, [shelf for shelf in shelves if not shelf.rule.is_action]),
        actions=_section(state, [shelf for shelf in shelves if shelf.rule.is_action]),
        spendable=_spendable_counters(force, shelves),
    )


def _preview(
    request: HttpRequest, force: OrderOfBattle, open_offers: list[Offer]
) -> WriteResult[Requisition] | None:
    """A purchase that starts a step has none here, and is confirmed on its own page."""
    for offer in open_offers:
        if offer.affordable and not (offer.card or rework.has_a_step(force.rules, offer.kind)):
            with suppress(Refused):
                return _buy_for_force(request, force, offer.kind, PREVIEW)
    return None


def _reasons(offers: list[Offer]) -> list[str]:
    """One that several units share is given once."""
    return list(dict.fromkeys(" ".join(offer.hindrances) for offer in offers if offer.hindrances))


def _section(state: Force, shelves: list[Shelf]) -> Section:
    core_ids = by_id(state.rules.requisitions.values())
    section = Section(shown=[], closed=[])
    for shelf in shelves:
        if shelf.open or shelf.rule.id in core_ids:
            section.shown.append(shelf)
        else:
            section.closed.append(shelf)
    return section


def _spendable_counters(force: OrderOfBattle, shelves: list[Shelf]) -> dict[str, int]:
    """What the force holds of each counter that a price is in."""
    in_prices = {counter_id for shelf in shelves for counter_id in shelf.rule.price}
    return {counter: held for counter, held in force.counters.items() if counter in in_prices}


def for_force(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    state = ledger.read_force(force)
    offer = _get_offer(force, state, kind, card_id=None)
    return preview_page(
        request,
        role,
        ActionForm(posted(request)),
        lambda options: _buy_for_force(request, force, kind, options),
        lambda bought: _done(bought, force, reverse("requisitions", args=[pk])),
        title=offer.rule.name,
        lead=_describe_offer(offer, state),
        submit=_button(offer),
    )


def for_card(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    earlier = being_corrected(request, role, facts.RequisitionBought)
    state = ledger.read_force(card.force, before=earlier)
    offer = _get_offer(card.force, state, kind, card_id=pk)
    unit = state.cards[pk]
    # A correction shows what was bought exactly as it was recorded.
    has_picker = kind in PICKER_FORMS and not earlier and "by_hand" not in request.GET
    has_picker = has_picker and loadouts.picker_for(card.force.faction, state, unit) is not None
    form_class = PICKER_FORMS[kind] if has_picker else FORMS.get(kind, PurchaseForm)

    def make_form(data: Any) -> PurchaseForm:
        return form_class(data, card.force, state, unit, kind, earlier)

    def buy(filled: PurchaseForm, options: WriteOptions) -> WriteResult[Requisition]:
        return requisitions.buy(
            actor=Actor.of(request), force=card.force, purchase=filled.purchase(), options=options
        )

    def done(bought: Requisition) -> Done:
        url = card.get_absolute_url()
        return corrected(role, url) if earlier else _done(bought, card.force, url)

    form = make_form(posted(request))
    if not form.is_bound:
        # Where the form's first values already make a purchase, its preview saves a tap.
        as_offered = make_form({field.name: field.value() for field in form})
        if as_offered.is_valid():
            with suppress(Refused):
                form.preview = buy(as_offered, PREVIEW)

    response = preview_then_submit(request, form, lambda options: buy(form, options), done, role)
    return response or page(
        request,
        "crusade/picker.html" if has_picker else "forms/page.html",
        role,
        form=form,
        back=card,
        title=offer.rule.name,
        lead=_describe_offer(offer, state),
        submit="Apply" if earlier else _button(offer),
        credit=form.shows_datasheet_prices,
    )


def _get_offer(force: OrderOfBattle, state: Force, kind: str, card_id: UUID | None) -> Offer:
    offer = requisitions.offer_of(force, state, kind, card_id)
    if offer is None:
        raise Http404
    return offer


def _button(offer: Offer) -> str:
    if offer.is_free:
        return "Confirm"
    return f"{'Pay' if offer.rule.is_action else 'Buy for'} {offer.whole_price}"


def _buy_for_force(
    request: HttpRequest, force: OrderOfBattle, kind: str, options: WriteOptions
) -> WriteResult[Requisition]:
    purchase: facts.Purchase = facts.IncreaseSupplyLimit()
    if kind != purchase.kind:
        purchase = facts.HousePurchase(requisition=kind)
    actor = Actor.of(request)
    return requisitions.buy(actor=actor, force=force, purchase=purchase, options=options)


def _describe_offer(offer: Offer, state: Force) -> str:
    supply_free = state.supply_limit - state.supply_used
    perks = f" ({', '.join(offer.price_perks)})" if offer.price_perks else ""
    sentences = [offer.rule.effect]
    if not offer.is_free:
        sentences.append(f"It costs {offer.whole_price}{perks}.")
        sentences.append(
            f"The force has {state.requisition_points} RP and {supply_free:,} supply free."
        )
    return " ".join(sentences + offer.hindrances)


def _done(bought: Requisition, before: OrderOfBattle, url: str) -> Done:
    return Done(on_the_way_to(url, bought.force), _receipt(bought, before))


def _receipt(bought: Requisition, before: OrderOfBattle) -> str:
    after = bought.force
    rule = after.rules.requisition[bought.kind]
    price = requisitions.whole_price(after.rules, rule, bought.price)
    verb = "Chose" if rule.is_action else "Bought"
    paid = "" if price == requisitions.NOTHING else f" for {price}"
    sentences = [f"{verb} {bought}{paid}."]
    if after.supply_limit != before.supply_limit:
        sentences.append(f"The Supply Limit is now {after.supply_limit:,}.")
    for proposal in after.proposals:
        if proposal not in before.proposals:
            sentences.append(f"Waiting for the officer: {proposal['summary']}.")
    return " ".join(sentences)
