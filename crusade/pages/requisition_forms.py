"""A form for each requisition that is bought for a unit. `FORMS` finds it by the rule's id."""

from typing import Any

from django import forms

from crusade import limits
from crusade.engine import facts
from crusade.engine.state import Card
from crusade.models import OrderOfBattle
from crusade.services import requisitions
from warledger import datasheets
from warledger.web.fields import LinesField, Suggesting, described, name_field, number
from warledger.web.forms import ActionForm

BELOW_THE_RULES = (
    "Once a unit has fought, a lower price than its datasheet’s waits for the officer."
)


class PurchaseForm(ActionForm):
    """The form of a house requisition, which asks for nothing. The others extend it."""

    previews = True
    # Whether the page shows datasheets' prices, and so credits their source.
    shows_datasheet_prices = False

    def __init__(
        self,
        data: Any,
        force: OrderOfBattle,
        card: Card,
        kind: str,
        earlier: facts.RequisitionBought | None,
    ) -> None:
        super().__init__(data)
        self.force = force
        self.card = card
        self.kind = kind
        self.prepare()
        if earlier:
            self.initial.update(_as_typed(earlier.purchase))
            self.change_the_past(earlier.id)

    def prepare(self) -> None:
        """Set the choices and initial values that depend on the unit."""

    def purchase(self) -> facts.Purchase:
        return facts.HousePurchase(requisition=self.kind, card=self.card.id)


def _as_typed(purchase: facts.Purchase) -> dict[str, Any]:
    if isinstance(purchase, facts.RenownedHeroes):
        return dict(purchase.enhancement)
    return dict(purchase)


class VeteransForm(PurchaseForm):
    def purchase(self) -> facts.Purchase:
        return facts.LegendaryVeterans(card=self.card.id)


class HeroesForm(PurchaseForm):
    shows_datasheet_prices = True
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
        scars = self.card.scars
        self.fields["scar"] = forms.ChoiceField(
            label="Scar to remove",
            choices=[(scar.id, described(scar.name, scar.effect)) for scar in scars],
            initial=scars[0].id if len(scars) == 1 else None,
            widget=forms.RadioSelect,
        )

    def purchase(self) -> facts.Purchase:
        return facts.RepairAndRecuperate(card=self.card.id, **self.answers)


class RecruitsForm(PurchaseForm):
    shows_datasheet_prices = True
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
        models = self.cleaned_data["models"]
        points = self.cleaned_data["points"]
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
