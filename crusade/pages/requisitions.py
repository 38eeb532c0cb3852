from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade import limits
from crusade.engine import facts
from crusade.models import CrusadeCard
from crusade.pages import fields, opening
from crusade.services import ledger, requisitions
from warledger.campaigns.access import Actor
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, name_field, posted, press, submit
from warledger.rosters import datasheets


class PurchaseForm(ActionForm):
    """Legendary Veterans needs no details. The other requisitions for a unit add theirs."""

    def __init__(self, data: Any, card: CrusadeCard) -> None:
        super().__init__(data)
        self.card = card
        self.prepare()

    def prepare(self) -> None:
        pass

    def purchase(self) -> facts.Purchase:
        return facts.LegendaryVeterans(card=self.card.pk)


class HeroesForm(PurchaseForm):
    name = name_field(label="Enhancement")
    points = fields.number(0, limits.POINTS, required=False, help_text="Empty: its list price.")
    replaces_weapon = forms.ChoiceField(
        label="Weapon that it replaces", required=False, help_text="Any honour on it is lost."
    )
    upgrade = forms.BooleanField(label="It is an Upgrade, for any unit", required=False)

    def prepare(self) -> None:
        listed = datasheets.enhancements(self.card.force.faction)
        self.fields["name"].widget = fields.Suggesting(enhancement.name for enhancement in listed)
        weapons = [("", "None"), *((weapon, weapon) for weapon in self.card.weapons)]
        self.fields["replaces_weapon"].choices = weapons  # type: ignore[attr-defined]

    def purchase(self) -> facts.Purchase:
        enhancement = requisitions.enhancement_for(self.card.force, **self.answers)
        return facts.RenownedHeroes(card=self.card.pk, enhancement=enhancement)


class RearmForm(PurchaseForm):
    weapons = fields.LinesField(help_text="One to a line. A weapon taken off loses its honour.")
    wargear = fields.LinesField()
    points = fields.number(0, limits.POINTS, help_text="The unit’s new total.")

    def prepare(self) -> None:
        self.initial = {name: getattr(self.card, name) for name in ("weapons", "wargear", "points")}

    def purchase(self) -> facts.Purchase:
        return facts.RearmAndResupply(card=self.card.pk, **self.answers)


class RepairForm(PurchaseForm):
    def prepare(self) -> None:
        scars = [(s["slug"], fields.described(s["name"], s["effect"])) for s in self.card.scars]
        self.fields["scar"] = forms.ChoiceField(
            label="Scar to remove", choices=scars, widget=forms.RadioSelect
        )

    def purchase(self) -> facts.Purchase:
        return facts.RepairAndRecuperate(card=self.card.pk, **self.answers)


class RecruitsForm(PurchaseForm):
    models = fields.number(1, limits.MODELS, label="Models afterwards")
    points = fields.number(
        0, limits.POINTS, required=False, help_text="The unit’s new total. Empty: by its datasheet."
    )

    def prepare(self) -> None:
        self.initial = {"models": self.card.max_models}
        self.fields["models"].help_text = f"It has {self.card.model_count} now."

    def purchase(self) -> facts.Purchase:
        models, points = self.cleaned_data["models"], self.cleaned_data["points"]
        if points is None:
            points = requisitions.points_at(self.card, models)
        return facts.FreshRecruits(card=self.card.pk, models=models, points=points)


FORMS = {
    "renowned-heroes": HeroesForm,
    "legendary-veterans": PurchaseForm,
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
def increase_supply(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, _ = opening.own_force(request, pk)

    def buy() -> Done:
        purchase = facts.IncreaseSupplyLimit()
        bought = requisitions.buy(actor=Actor.of(request), force=force, purchase=purchase).row
        limit = f"The Supply Limit is now {bought.force.supply_limit:,}."
        return Done(force.get_absolute_url(), f"Bought {bought} for {bought.price} RP. {limit}")

    return press(request, buy, reverse("requisitions", args=[pk]))


def for_card(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    card, role = opening.own_card(request, pk)
    offers = requisitions.offers(card.force, ledger.read(card.force))
    offer = next((o for o in offers if o.kind == kind and o.card and o.card.id == pk), None)
    if offer is None:
        raise Http404
    form = FORMS[kind](posted(request), card)

    def buy() -> Done:
        bought = requisitions.buy(
            actor=Actor.of(request), force=card.force, purchase=form.purchase(), terms=form.terms
        ).row
        return Done(card.get_absolute_url(), f"Bought {bought} for {bought.price} RP.")

    force = card.force
    held = f"The force has {force.requisition_points} RP and {force.supply_free:,} supply free."
    return submit(request, form, buy, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title=offer.rule.name,
        lead=" ".join([offer.rule.effect, held, *offer.hindrances]),
        submit=f"Buy for {offer.price} RP",
        credit=isinstance(form, HeroesForm | RecruitsForm),
    )
