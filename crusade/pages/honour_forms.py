"""A form for each kind of Battle Honour. The page shows them side by side."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django import forms

from crusade.engine import eligibility, facts, picks, rewards
from crusade.engine.held_weapons import WeaponIndex
from crusade.engine.state import Card, Force
from crusade.engine.tables import DIE_FACES, Award, Relic, TraitTable
from warledger.core.facts import Problem
from warledger.web.fields import described, name_field
from warledger.web.forms import ActionForm

# The name of the field for a relic's or an award's weapon, by the weapons that it is for.
WEAPON_FIELDS = {"all": "weapon", "melee": "melee_weapon", "ranged": "ranged_weapon"}


class PickForm(ActionForm):
    """It is bound only if its own button was pressed. `earlier` is a choice being corrected."""

    kind = ""
    title = ""

    def __init__(
        self,
        data: Any,
        force: Force,
        card: Card,
        weapon_index: WeaponIndex,
        typed_dice: bool,
        earlier: facts.CardFact | None,
    ) -> None:
        was_pressed = data and data.get("kind") == self.kind
        initial = _as_typed(earlier, self.kind)
        super().__init__(data if was_pressed else None, prefix=self.kind, initial=initial)
        self.force = force
        self.card = card
        self.weapon_index = weapon_index
        self.typed_dice = typed_dice

        if not self.unavailable:
            self.add_fields()
        if len(card.honours) >= card.most_honours:
            self.fields["replaces"] = forms.TypedChoiceField(
                label="Honour to drop, as the card is full",
                choices=[(honour.id, honour.name) for honour in card.losable_honours],
                coerce=UUID,
            )
        if earlier:
            self.change_the_past(earlier.id)

    @property
    def is_in_the_rules(self) -> bool:
        """Whether the page has this kind at all."""
        return True

    @property
    def replaces(self) -> UUID | None:
        """The honour that is dropped to make room."""
        needs_room = picks.takes_slot(self.force.rules, self.pick())
        return self.cleaned_data.get("replaces") if needs_room else None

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

    def weapon_field(self, weapons: list[str], **options: Any) -> forms.Field:
        """One of these weapons, or any name if the unit's card lists none."""
        if not self.card.profile.weapons:
            return name_field(**options)
        return forms.ChoiceField(choices=[(weapon, weapon) for weapon in weapons], **options)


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
    if "weapon" in typed:
        typed |= dict.fromkeys(WEAPON_FIELDS.values(), typed["weapon"])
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
        self.fields["weapon"] = self.weapon_field(picks.free_weapons(self.card), help_text=bearer)
        self.add_dice({"first": "First die", "second": "Second die"})

    def clean(self) -> None:
        if bool(self.cleaned_data.get("first")) != bool(self.cleaned_data.get("second")):
            raise forms.ValidationError("Give both dice, or leave both to the app.")

    def pick(self) -> facts.Pick:
        data = self.cleaned_data
        rolls = (data["first"], data["second"]) if data.get("first") else None
        return facts.WeaponModification(weapon=data["weapon"], rolls=rolls)


class Offer(NamedTuple):
    entry: Relic | Award
    # What it does, is worth and costs.
    terms: str
    # Why the unit cannot have it, if it cannot.
    problem: str


class NamedHonourForm(PickForm):
    """A kind that is chosen by its name. Its field is named for the kind."""

    barred_title = ""

    @cached_property
    def offers(self) -> list[Offer]:
        """None that the force's faction can never have."""
        offers = self.all_offers()
        return [
            offer for offer in offers if eligibility.fits_faction(self.force, offer.entry.needs)
        ]

    def all_offers(self) -> Iterator[Offer]:
        raise NotImplementedError

    def offer(self, entry: Relic | Award, terms: str, problems: Iterable[Problem]) -> Offer:
        messages = [problem.message for problem in problems]
        if entry.is_weapon and self.card.profile.weapons and not self._weapons_for(entry):
            messages.append(f"{self.card.name} has no weapon that can take it.")
        return Offer(entry, terms, next(iter(messages), ""))

    @property
    def barred(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.problem]

    def add_fields(self) -> None:
        open_offers = [offer for offer in self.offers if not offer.problem]
        choices = [(entry.id, described(entry.name, terms)) for entry, terms, _ in open_offers]
        self.fields[self.kind] = forms.ChoiceField(choices=choices, widget=forms.RadioSelect)
        for entry, _, _ in open_offers:
            if entry.is_weapon:
                self._add_weapon_field(entry)

    def _add_weapon_field(self, entry: Relic | Award) -> None:
        weapons = entry.changes.weapons
        which = "one" if weapons == "all" else f"{weapons} one"
        self.fields[WEAPON_FIELDS[weapons]] = self.weapon_field(
            self._weapons_for(entry), label=f"For a weapon: which {which}", required=False
        )

    def _weapons_for(self, entry: Relic | Award) -> list[str]:
        free = picks.free_weapons(self.card)
        return [weapon for weapon in free if self.weapon_index.may_take(weapon, entry.changes)]

    def chosen_weapon(self, entry: Relic | Award) -> str:
        name = WEAPON_FIELDS[entry.changes.weapons]
        return self.cleaned_data.get(name, "") if entry.is_weapon else ""


class RelicForm(NamedHonourForm):
    kind = "relic"
    title = "Crusade Relic"
    barred_title = "Relics that this unit cannot take"

    def all_offers(self) -> Iterator[Offer]:
        for tier, relic in self.force.rules.relic.values():
            terms = f"{relic.effect} {tier.crusade_points:+} Crusade points."
            yield self.offer(relic, terms, picks.relic_problems(self.force, self.card, tier, relic))

    @property
    def unavailable(self) -> str:
        if not self.offers:
            return "This campaign has no relics."
        if all(offer.problem for offer in self.offers):
            return self.offers[0].problem
        return ""

    def add_fields(self) -> None:
        super().add_fields()
        if self.fields.keys() & WEAPON_FIELDS.values():
            self.fields["name"] = name_field(label="For a weapon: its name", required=False)

    def pick(self) -> facts.Pick:
        relic = self.force.rules.relic[self.cleaned_data["relic"]].relic
        name = self.cleaned_data.get("name", "")
        return facts.RelicChoice(relic=relic.id, weapon=self.chosen_weapon(relic), name=name)


class AwardForm(NamedHonourForm):
    """The packs' own kinds of honour, where a rank may be spent on them."""

    kind = "award"
    title = "Other Honour"
    barred_title = "Those that this unit cannot take"

    def all_offers(self) -> Iterator[Offer]:
        for award in self.force.rules.awards:
            if award.for_rank:
                problems = [
                    *picks.award_problems(self.force, self.card, award),
                    *rewards.price_problems(self.force, self.card, award.price),
                ]
                yield self.offer(award, self._terms_of(award), problems)

    def _terms_of(self, award: Award) -> str:
        rules = self.force.rules
        sentences = [award.effect]
        if family := rules.family.get(award.family):
            sentences.append(f"One of the {family.name}.")
        if award.crusade_points is not None:
            sentences.append(f"{award.crusade_points:+} Crusade points.")
        if award.price:
            sentences.append(
                f"It costs {' and '.join(rewards.price_in_words(rules, award.price))}."
            )
        if not award.takes_slot:
            sentences.append("It takes no honour slot.")
        return " ".join(sentences)

    @property
    def is_in_the_rules(self) -> bool:
        return bool(self.offers)

    @property
    def unavailable(self) -> str:
        if all(offer.problem for offer in self.offers):
            return f"{self.card.name} can take none of these now."
        return ""

    def pick(self) -> facts.Pick:
        award = self.force.rules.award[self.cleaned_data["award"]]
        return facts.AwardChoice(award=award.id, weapon=self.chosen_weapon(award))


PICK_FORMS = (TraitForm, ModificationForm, RelicForm, AwardForm)
