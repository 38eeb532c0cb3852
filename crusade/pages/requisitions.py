from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade import limits
from crusade.engine import facts
from crusade.engine.state import Card
from crusade.models import OrderOfBattle, Requisition
from crusade.pages import opening
from crusade.services import ledger, requisitions
from warledger.campaigns.access import Actor
from warledger.campaigns.pages.corrections import being_corrected, corrected
from warledger.campaigns.pages.fields import LinesField, Suggesting, described, number
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, decide, name_field, posted, press
from warledger.rosters import datasheets


class PurchaseForm(ActionForm):
    """A house requisition needs no details. Most of the book's add theirs."""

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
    points = number(0, limits.POINTS, help_text="The unit’s new total.")

    def prepare(self) -> None:
        self.initial = dict(self.card.profile)

    def purchase(self) -> facts.Purchase:
        return facts.RearmAndResupply(card=self.card.id, **self.answers)


class RepairForm(PurchaseForm):
    def prepare(self) -> None:
        scars = [(scar.slug, described(scar.name, scar.effect)) for scar in self.card.scars]
        self.fields["scar"] = forms.ChoiceField(
            label="Scar to remove", choices=scars, widget=forms.RadioSelect
        )

    def purchase(self) -> facts.Purchase:
        return facts.RepairAndRecuperate(card=self.card.id, **self.answers)


class RecruitsForm(PurchaseForm):
    models = number(1, limits.MODELS, label="Models afterwards")
    points = number(
        0, limits.POINTS, required=False, help_text="The unit’s new total. Empty: by its datasheet."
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
    force, role = opening.own_force(request, pk)
    offers = requisitions.offers(force, ledger.read(force))
    by_kind = {kind: list(group) for kind, group in groupby(offers, key=lambda offer: offer.kind)}
    shelves = [
        {
            "rule": rule,
            "open": [offer for offer in by_kind.get(kind, ()) if not offer.hindrances],
            "barred": [offer for offer in by_kind.get(kind, ()) if offer.hindrances],
        }
        for kind, rule in force.rules.requisition.items()
    ]
    return page(request, "crusade/requisitions.html", role, force=force, shelves=shelves)


@require_POST
def for_force(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    force, _ = opening.own_force(request, pk)
    supply = facts.IncreaseSupplyLimit()

    def buy() -> Done:
        purchase = supply if kind == supply.kind else facts.HousePurchase(requisition=kind)
        bought = requisitions.buy(actor=Actor.of(request), force=force, purchase=purchase).row
        limit = bought.force.supply_limit
        note = f" The Supply Limit is now {limit:,}." if limit != force.supply_limit else ""
        return Done(force.get_absolute_url(), f"Bought {bought} for {bought.price} RP.{note}")

    return press(request, buy, reverse("requisitions", args=[pk]))


def for_card(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    card, role = opening.own_card(request, pk)
    earlier = being_corrected(request, role, facts.RequisitionBought)
    state = ledger.read(card.force, earlier)
    offers = requisitions.offers(card.force, state)
    offer = next((o for o in offers if o.kind == kind and o.card and o.card.id == pk), None)
    if offer is None:
        raise Http404
    form = FORMS.get(kind, PurchaseForm)(
        posted(request), card.force, state.cards[pk], kind, earlier
    )

    def done(bought: Requisition) -> Done:
        url = card.get_absolute_url()
        return (
            corrected(role, url)
            if earlier
            else Done(url, f"Bought {bought} for {bought.price} RP.")
        )

    held = (
        f"The force has {state.requisition_points} RP and "
        f"{state.supply_limit - state.supply_used:,} supply free."
    )
    return decide(
        request,
        form,
        lambda terms: requisitions.buy(
            actor=Actor.of(request), force=card.force, purchase=form.purchase(), terms=terms
        ),
        done,
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title=offer.rule.name,
        lead=" ".join([offer.rule.effect, held, *offer.hindrances]),
        submit="Apply" if earlier else f"Buy for {offer.price} RP",
        credit=isinstance(form, HeroesForm | RecruitsForm),
    )
