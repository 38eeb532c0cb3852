"""A form for each requisition that is bought for a unit. `FORMS` finds it by the rule's id."""

from typing import Any

from django import forms

from crusade import limits
from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.pages import wargear_forms
from crusade.pages.enhancement_fields import enhancement_choice
from crusade.pages.wargear_forms import PickerForm
from crusade.services import enhancements, loadouts, refits, requisitions
from warledger.web.fields import LinesField, described, name_field, number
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
        state: Force,
        card: Card,
        kind: str,
        earlier: facts.RequisitionBought | None,
    ) -> None:
        super().__init__(data)
        self.force = force
        self.state = state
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
    if isinstance(purchase, facts.RearmAndResupply):
        return wargear_forms.with_weapon_lines(purchase)
    return dict(purchase)


class VeteransForm(PurchaseForm):
    def purchase(self) -> facts.Purchase:
        return facts.LegendaryVeterans(card=self.card.id)


class HeroesForm(PurchaseForm):
    shows_datasheet_prices = True
    name = name_field(label="Enhancement", required=False)
    points = number(
        0, limits.POINTS, required=False, help_text="Leave it empty to use its list price."
    )
    replaces_weapon = forms.ChoiceField(
        label="Weapon that it replaces", required=False, help_text="Any honour on it is lost."
    )
    upgrade = forms.BooleanField(label="It is an Upgrade, for any unit", required=False)

    def prepare(self) -> None:
        if listings := enhancements.listed_for(self.force.faction, self.state, self.card):
            self.fields["listed"] = enhancement_choice(listings)
            self.fields["name"].label = "Or type another"
            self.fields["name"].help_text = "Such as one from 10th edition."
            self.order_fields(["listed"])
        weapons = [("", "None"), *((weapon, weapon) for weapon in self.card.profile.weapons)]
        self.fields["replaces_weapon"].choices = weapons  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        listed = self.cleaned_data.get("listed")
        if listed and name:
            raise forms.ValidationError(f"You picked {listed.name}. Pick one or type one.")
        if not (listed or name):
            raise forms.ValidationError("Say which Enhancement it takes.")
        return name

    def purchase(self) -> facts.Purchase:
        answers = self.answers
        if listed := answers.pop("listed", None):
            answers |= {"name": listed.name, "upgrade": listed.upgrade}
            if answers["points"] is None:
                answers["points"] = listed.points
        enhancement = requisitions.enhancement_for(self.force, **answers)
        return facts.RenownedHeroes(card=self.card.id, enhancement=enhancement)


class RearmForm(PurchaseForm):
    weapons = LinesField(
        help_text=f"{wargear_forms.WEAPONS_HELP} A weapon taken off loses its honour."
    )
    wargear = LinesField()
    points = number(0, limits.POINTS, help_text=f"The unit’s new total. {BELOW_THE_RULES}")

    def prepare(self) -> None:
        self.initial = wargear_forms.with_weapon_lines(self.card.profile)

    def purchase(self) -> facts.Purchase:
        answers = wargear_forms.with_weapon_counts(self.answers)
        return refits.rearm(self.force.faction, self.state, self.card, **answers)


class PickedRearmForm(PickerForm, PurchaseForm):
    def prepare(self) -> None:
        picker = loadouts.require_picker(self.force.faction, self.state, self.card)
        its_size = [size for size in picker.sizes if size.models == picker.models]
        self.offer(picker, its_size, picker.models)
        self.fields["points"].help_text += f" {BELOW_THE_RULES}"

    def purchase(self) -> facts.Purchase:
        return refits.rearm(self.force.faction, self.state, self.card, self.swaps, **self.own_price)


class RepairForm(PurchaseForm):
    def prepare(self) -> None:
        scars = [scar for scar in self.card.scars if not scar.permanent]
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
        help_text=f"The unit’s new total. Leave it empty to use its datasheet’s. {BELOW_THE_RULES}",
    )

    def prepare(self) -> None:
        self.initial = {"models": self.card.profile.max_models}
        self.fields["models"].help_text = f"It has {self.card.profile.models} now."

    def purchase(self) -> facts.Purchase:
        return refits.recruits(self.force.faction, self.state, self.card, **self.answers)


class PickedRecruitsForm(PickerForm, PurchaseForm):
    risks_honours = False

    def prepare(self) -> None:
        picker = loadouts.require_picker(self.force.faction, self.state, self.card)
        larger = [size for size in picker.sizes if size.models > picker.models]
        sizes = larger or picker.sizes[-1:]
        self.offer(picker, sizes, sizes[-1].models)
        self.fields["models"].help_text = f"It has {picker.models} now."
        self.fields["points"].help_text += f" {BELOW_THE_RULES}"

    def purchase(self) -> facts.Purchase:
        models = self.cleaned_data["models"]
        faction = self.force.faction
        return refits.recruits(faction, self.state, self.card, models, self.swaps, **self.own_price)


FORMS: dict[str, type[PurchaseForm]] = {
    "renowned-heroes": HeroesForm,
    "legendary-veterans": VeteransForm,
    "rearm-and-resupply": RearmForm,
    "repair-and-recuperate": RepairForm,
    "fresh-recruits": RecruitsForm,
}

# For a unit whose datasheet is known.
PICKER_FORMS: dict[str, type[PurchaseForm]] = {
    "rearm-and-resupply": PickedRearmForm,
    "fresh-recruits": PickedRecruitsForm,
}
