"""A form for each kind of Battle Honour. The page shows them side by side."""

from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django import forms

from crusade.engine import facts, picks
from crusade.engine.state import Card, Force
from crusade.engine.tables import DIE_FACES, Relic, TraitTable
from warledger.web.fields import described, name_field
from warledger.web.forms import ActionForm


class PickForm(ActionForm):
    """It is bound only if its own button was pressed. `earlier` is a choice being corrected."""

    kind = ""
    title = ""

    def __init__(
        self, data: Any, force: Force, card: Card, typed_dice: bool, earlier: facts.CardFact | None
    ) -> None:
        was_pressed = data and data.get("kind") == self.kind
        initial = _as_typed(earlier, self.kind)
        super().__init__(data if was_pressed else None, prefix=self.kind, initial=initial)
        self.force = force
        self.card = card
        self.typed_dice = typed_dice

        if not self.unavailable:
            self.add_fields()
        if len(card.honours) >= card.most_honours:
            self.fields["replaces"] = forms.TypedChoiceField(
                label="Honour to drop, as the card is full",
                choices=[(honour.id, honour.name) for honour in card.honours],
                coerce=UUID,
            )
        if earlier:
            self.change_the_past(earlier.id)

    @property
    def unavailable(self) -> str:
        """Why the unit cannot have this kind, if it cannot."""
        raise NotImplementedError

    def add_fields(self) -> None:
        raise NotImplementedError

    def pick(self) -> facts.Pick:
        raise NotImplementedError

    def add_dice(self, labels: dict[str, str]) -> None:
        """A field for each die, by its name, if the player may type or choose them."""
        may_choose = self.force.rules.honours.may_choose
        if self.typed_dice or may_choose:
            self.fields |= {name: _die_faces(label) for name, label in labels.items()}
        if may_choose:
            self.fields["chosen"] = forms.BooleanField(
                required=False, label="I chose from the table, and did not roll"
            )

    def weapon_field(self, **options: Any) -> forms.Field:
        """One of the unit's weapons that has no honour, or any name if its card lists none."""
        if not self.card.profile.weapons:
            return name_field(**options)
        free = [(weapon, weapon) for weapon in picks.free_weapons(self.card)]
        return forms.ChoiceField(choices=free, **options)


def _die_faces(label: str) -> forms.Field:
    """A die that takes one tap. With no face, the app rolls it."""
    faces = [(face, face) for face in range(1, DIE_FACES + 1)]
    return forms.TypedChoiceField(  # type: ignore[call-arg]  # The stubs lack `template_name`.
        label=label,
        choices=[*faces, ("", "App")],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
        template_name="forms/segmented.html",
    )


def _as_typed(earlier: facts.CardFact | None, kind: str) -> dict[str, Any]:
    if not (isinstance(earlier, facts.HonourTaken) and earlier.pick.kind == kind):
        return {}
    typed = dict(earlier.pick) | {"replaces": earlier.replaces, "chosen": earlier.chosen}
    if isinstance(earlier.pick, facts.WeaponModification) and earlier.pick.rolls:
        typed["first"], typed["second"] = earlier.pick.rolls
    return typed


class TraitForm(PickForm):
    kind = "trait"
    title = "Battle Trait"

    @cached_property
    def tables(self) -> list[TraitTable]:
        return picks.tables_for(self.force, self.card)

    @property
    def unavailable(self) -> str:
        return "" if self.tables else f"No trait table matches the keywords of {self.card.name}."

    def add_fields(self) -> None:
        self.fields["table"] = forms.ChoiceField(
            choices=[(table.id, table.name) for table in self.tables],
            initial=self.tables[0].id,
            widget=forms.RadioSelect if len(self.tables) > 1 else forms.HiddenInput,
        )
        self.add_dice({"roll": "Your die"})

    def pick(self) -> facts.Pick:
        return facts.Trait(table=self.cleaned_data["table"], roll=self.cleaned_data.get("roll"))


class ModificationForm(PickForm):
    kind = "weapon-modification"
    title = "Weapon Modification"

    @property
    def unavailable(self) -> str:
        if self.card.profile.weapons and not picks.free_weapons(self.card):
            return "Every weapon already carries an honour."
        return ""

    def add_fields(self) -> None:
        bearer = "It must be the CHARACTER’s or the champion’s, if the unit has one."
        self.fields["weapon"] = self.weapon_field(help_text=bearer)
        self.add_dice({"first": "First die", "second": "Second die"})

    def clean(self) -> None:
        if bool(self.cleaned_data.get("first")) != bool(self.cleaned_data.get("second")):
            raise forms.ValidationError("Give both dice, or leave both to the app.")

    def pick(self) -> facts.Pick:
        data = self.cleaned_data
        rolls = (data["first"], data["second"]) if data.get("first") else None
        return facts.WeaponModification(weapon=data["weapon"], rolls=rolls)


class RelicOffer(NamedTuple):
    relic: Relic
    crusade_points: int
    # Why the unit cannot have it, if it cannot.
    problem: str


class RelicForm(PickForm):
    kind = "relic"
    title = "Crusade Relic"

    @cached_property
    def offers(self) -> list[RelicOffer]:
        offers = []
        for tier, relic in self.force.rules.relic.values():
            problem = next(picks.relic_problems(self.force, self.card, tier, relic), None)
            offers.append(
                RelicOffer(relic, tier.crusade_points, problem.message if problem else "")
            )
        return offers

    @property
    def barred(self) -> list[tuple[Relic, str]]:
        return [(offer.relic, offer.problem) for offer in self.offers if offer.problem]

    @property
    def unavailable(self) -> str:
        if not self.offers:
            return "This campaign has no relics."
        if all(offer.problem for offer in self.offers):
            return self.offers[0].problem
        return ""

    def add_fields(self) -> None:
        open_offers = [offer for offer in self.offers if not offer.problem]
        choices = []
        for relic, crusade_points, _ in open_offers:
            effect = f"{relic.effect} {crusade_points:+} Crusade points."
            choices.append((relic.id, described(relic.name, effect)))
        self.fields["relic"] = forms.ChoiceField(choices=choices, widget=forms.RadioSelect)
        if any(offer.relic.is_weapon for offer in open_offers):
            self.fields["weapon"] = self.weapon_field(
                label="For a relic weapon: which one", required=False
            )
            self.fields["name"] = name_field(label="For a relic weapon: its name", required=False)

    def pick(self) -> facts.Pick:
        data = self.cleaned_data
        return facts.RelicChoice(
            relic=data["relic"], weapon=data.get("weapon", ""), name=data.get("name", "")
        )


PICK_FORMS = (TraitForm, ModificationForm, RelicForm)
