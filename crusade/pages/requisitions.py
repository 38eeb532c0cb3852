from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from crusade import limits
from crusade.engine import facts
from crusade.engine.state import Card
from crusade.models import OrderOfBattle, Requisition
from crusade.pages import lookups
from crusade.services import ledger, requisitions
from warledger import datasheets
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected, corrected, preview_page
from warledger.core.facts import Refused
from warledger.ledger.writes import PREVIEW, WriteOptions, WriteResult
from warledger.web.fields import LinesField, Suggesting, described, name_field, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit

BELOW_THE_RULES = (
    "Once a unit has fought, a lower price than its datasheet’s waits for the officer."
)


class PurchaseForm(ActionForm):
    """A house requisition needs no details. Most of the book's add theirs."""

    previews = True

    def __init__(
        self,
        data: Any,
        force: OrderOfBattle,
        card: Card,
        kind: str,
        earlier: facts.RequisitionBought | None,
    ) -> None:
        super().__init__(data)
        self.force, self.card, self.kind = force, card, kind
        self.prepare()
        if earlier:
            self.initial.update(dict(getattr(earlier.purchase, "enhancement", earlier.purchase)))
            self.change_the_past(earlier.id)

    def prepare(self) -> None:
        pass

    def purchase(self) -> facts.Purchase:
        return facts.HousePurchase(requisition=self.kind, card=self.card.id)


class VeteransForm(PurchaseForm):
    def purchase(self) -> facts.Purchase:
        return facts.LegendaryVeterans(card=self.card.id)


class HeroesForm(PurchaseForm):
    name = name_field(label="Enhancement")
    points = number(0, limits.POINTS, required=False, help_text="Empty: its list price.")
    replaces_weapon = forms.ChoiceField(
        label="Weapon that it replaces", required=False, help_text="Any honour on it is lost."
    )
    upgrade = forms.BooleanField(label="It is an Upgrade, for any unit", required=False)

    def prepare(self) -> None:
        listed = datasheets.enhancements(self.force.faction)
        self.fields["name"].widget = Suggesting(enhancement.name for enhancement in listed)
        weapons = [("", "None"), *((weapon, weapon) for weapon in self.card.profile.weapons)]
        self.fields["replaces_weapon"].choices = weapons  # type: ignore[attr-defined]

    def purchase(self) -> facts.Purchase:
        enhancement = requisitions.enhancement_for(self.force, **self.answers)
        return facts.RenownedHeroes(card=self.card.id, enhancement=enhancement)


class RearmForm(PurchaseForm):
    weapons = LinesField(help_text="One to a line. A weapon taken off loses its honour.")
    wargear = LinesField()
    points = number(0, limits.POINTS, help_text=f"The unit’s new total. {BELOW_THE_RULES}")

    def prepare(self) -> None:
        self.initial = dict(self.card.profile)

    def purchase(self) -> facts.Purchase:
        return facts.RearmAndResupply(card=self.card.id, **self.answers)


class RepairForm(PurchaseForm):
    def prepare(self) -> None:
        scars = [(scar.id, described(scar.name, scar.effect)) for scar in self.card.scars]
        self.fields["scar"] = forms.ChoiceField(
            label="Scar to remove",
            choices=scars,
            initial=scars[0][0] if len(scars) == 1 else None,
            widget=forms.RadioSelect,
        )

    def purchase(self) -> facts.Purchase:
        return facts.RepairAndRecuperate(card=self.card.id, **self.answers)


class RecruitsForm(PurchaseForm):
    models = number(1, limits.MODELS, label="Models afterwards")
    points = number(
        0,
        limits.POINTS,
        required=False,
        help_text=f"The unit’s new total. Empty: by its datasheet. {BELOW_THE_RULES}",
    )

    def prepare(self) -> None:
        self.initial = {"models": self.card.profile.max_models}
        self.fields["models"].help_text = f"It has {self.card.profile.models} now."

    def purchase(self) -> facts.Purchase:
        models, points = self.cleaned_data["models"], self.cleaned_data["points"]
        if points is None:
            points = requisitions.points_at(self.force, self.card, models)
        return facts.FreshRecruits(card=self.card.id, models=models, points=points)


FORMS: dict[str, type[PurchaseForm]] = {
    "renowned-heroes": HeroesForm,
    "legendary-veterans": VeteransForm,
    "rearm-and-resupply": RearmForm,
    "repair-and-recuperate": RepairForm,
    "fresh-recruits": RecruitsForm,
}


def shop(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    offers = requisitions.offers(force, ledger.read_force(force))
    shelves = []
    for kind, rule in force.rules.requisition.items():
        of_kind = [offer for offer in offers if offer.kind == kind]
        open_offers = [offer for offer in of_kind if not offer.hindrances]
        preview = None
        if role.may_write and any(offer.affordable and not offer.card for offer in open_offers):
            # A purchase for the whole force takes one tap, so its preview is on the shelf.
            with suppress(Refused):
                preview = _buy_for(request, force, kind, PREVIEW)
        barred = [offer for offer in of_kind if offer.hindrances]
        shelves.append({"rule": rule, "open": open_offers, "barred": barred, "preview": preview})
    return page(request, "crusade/requisitions.html", role, force=force, shelves=shelves)


def _buy_for(
    request: HttpRequest, force: OrderOfBattle, kind: str, options: WriteOptions
) -> WriteResult[Requisition]:
    supply = facts.IncreaseSupplyLimit()
    purchase = supply if kind == supply.kind else facts.HousePurchase(requisition=kind)
    return requisitions.buy(
        actor=Actor.of(request), force=force, purchase=purchase, options=options
    )


def _receipt(bought: Requisition, before: OrderOfBattle) -> str:
    after = bought.force
    rule = after.rules.requisition[bought.kind]
    said = [f"Bought {bought} for {requisitions.whole_price(after.rules, rule, bought.price)}."]
    if after.supply_limit != before.supply_limit:
        said.append(f"The Supply Limit is now {after.supply_limit:,}.")
    said += [
        f"Waiting for the officer: {proposal['summary']}."
        for proposal in after.proposals
        if proposal not in before.proposals
    ]
    return " ".join(said)


def for_force(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    offers = requisitions.offers(force, ledger.read_force(force))
    offer = next((o for o in offers if o.kind == kind and not o.card), None)
    if offer is None:
        raise Http404
    return preview_page(
        request,
        role,
        ActionForm(posted(request)),
        lambda options: _buy_for(request, force, kind, options),
        lambda bought: Done(reverse("requisitions", args=[pk]), _receipt(bought, force)),
        title=offer.rule.name,
        lead=offer.rule.effect,
        submit=f"Buy for {offer.whole_price}",
    )


def for_card(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    earlier = being_corrected(request, role, facts.RequisitionBought)
    state = ledger.read_force(card.force, earlier)
    offers = requisitions.offers(card.force, state)
    offer = next((o for o in offers if o.kind == kind and o.card and o.card.id == pk), None)
    if offer is None:
        raise Http404
    make_form = partial(
        FORMS.get(kind, PurchaseForm),
        force=card.force,
        card=state.cards[pk],
        kind=kind,
        earlier=earlier,
    )
    form = make_form(posted(request))

    def buy(filled: PurchaseForm, options: WriteOptions) -> WriteResult[Requisition]:
        return requisitions.buy(
            actor=Actor.of(request), force=card.force, purchase=filled.purchase(), options=options
        )

    def done(bought: Requisition) -> Done:
        url = card.get_absolute_url()
        return corrected(role, url) if earlier else Done(url, _receipt(bought, card.force))

    if response := preview_then_submit(request, form, partial(buy, form), done, role):
        return response
    if not form.is_bound:
        # Where the form's first values already make a purchase, its preview saves a tap.
        as_offered = make_form({field.name: field.value() for field in form})
        with suppress(Refused):
            form.preview = buy(as_offered, PREVIEW) if as_offered.is_valid() else None
    held = (
        f"The force has {state.requisition_points} RP and "
        f"{state.supply_limit - state.supply_used:,} supply free."
    )
    return page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title=offer.rule.name,
        lead=" ".join(
            [offer.rule.effect, f"It costs {offer.whole_price}.", held, *offer.hindrances]
        ),
        submit="Apply" if earlier else f"Buy for {offer.whole_price}",
        credit=isinstance(form, HeroesForm | RecruitsForm),
    )
