"""Choosing a unit's size and wargear: from its datasheet's options, or by typing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from crusade import limits
from crusade.engine import facts, wargear
from crusade.engine.state import Honour
from crusade.pages import fields
from crusade.services.loadouts import Loadout, Picker, Size
from warledger.core.facts import Refused
from warledger.datasheets import pricing
from warledger.datasheets.loadouts import Option, Swap
from warledger.web.fields import LinesField, name_field, number
from warledger.web.forms import ActionForm

WEAPONS_HELP = "One to a line, with a count if you like: 5x Bolt rifle."
# An option with more swaps than this is folded away until one of them is taken.
MOST_SWAPS_SHOWN = 3


def profile_fields(keywords: Iterable[str]) -> dict[str, forms.Field]:
    return {
        "datasheet": name_field(),
        "models": number(1, limits.MODELS),
        "points": number(0, limits.POINTS),
        "keywords": fields.keywords(keywords),
        "weapons": LinesField(help_text=f"{WEAPONS_HELP} These can take a modification."),
        "wargear": LinesField(help_text="One to a line, as the army list gives it."),
        "outside_progression": outside_progression(),
    }


def outside_progression() -> forms.BooleanField:
    return forms.BooleanField(
        required=False, label="Summoned or a replacement", help_text="No XP and no tests."
    )


def with_weapon_lines(details: facts.Profile | facts.RearmAndResupply) -> dict[str, Any]:
    """A form's initial values, where each weapon's line starts with its count."""
    weapons = {name: details.weapon_counts.get(name) for name in details.weapons}
    return dict(details) | {"weapons": wargear.as_lines(weapons)}


def with_weapon_counts(answers: dict[str, Any]) -> dict[str, Any]:
    """A form's answers, with any typed weapons split into their names and their counts."""
    if "weapons" not in answers:
        return answers
    weapons = wargear.read_lines(answers["weapons"])
    return answers | {"weapons": tuple(weapons), "weapon_counts": wargear.known_counts(weapons)}


@dataclass(frozen=True)
class OptionFields:
    option: Option
    fields: list[forms.BoundField]
    # The honours on the weapons that it replaces.
    at_stake: list[Honour]
    is_folded: bool


class PickerForm(ActionForm):
    """The options of one datasheet. A subclass calls `offer` to say which."""

    picker: Picker
    loadout: Loadout | None = None
    # Whether a weapon's honour goes when its last bearer gives it up.
    risks_honours = True

    def offer(self, picker: Picker, sizes: list[Size], models: int) -> None:
        self.picker = picker
        self.sizes = sizes
        self.fields["models"] = forms.TypedChoiceField(
            label="Size",
            choices=[(size.models, _size_label(size)) for size in sizes],
            coerce=int,
            initial=models,
            disabled=len(sizes) == 1,
            widget=forms.HiddenInput if len(sizes) == 1 else forms.Select,
        )
        self.fields["points"] = number(
            0,
            limits.POINTS,
            required=False,
            label="A price of your own",
            help_text="The unit’s whole price, if your league’s differs.",
        )
        asked = {str(size.models): size.models for size in sizes}
        self.loadouts = picker.at(asked.get(str(self["models"].value()), models))
        # A control keeps its shape at every size, so that a change of size keeps the choices.
        largest = picker.at(sizes[-1].models).options
        self._controls: dict[Option, dict[str, Swap | None]] = {}
        for option, at_largest in zip(self.loadouts.options, largest, strict=True):
            if option.most:
                self._add_option(option, is_taken_once=max(option.most, at_largest.most) == 1)
        if not self.is_bound:
            self._equip_as_offered()

    def _add_option(self, option: Option, is_taken_once: bool) -> None:
        taken = self.picker.taken
        if is_taken_once:
            name = f"option-{option.swaps[0].id}"
            keep = f"Keep {' and '.join(dict.fromkeys(option.replaces))}"
            choices = [(swap.id, self._swap_label(swap)) for swap in option.swaps]
            self.fields[name] = forms.ChoiceField(
                label=f"{option.text} {option.swaps[0].name}" if len(choices) == 1 else option.text,
                choices=[("", keep if option.replaces else "Nothing"), *choices],
                initial=next((swap.id for swap in option.swaps if swap.id in taken), ""),
                required=False,
            )
            self._controls[option] = {name: None}
            return
        self._controls[option] = {f"swap-{swap.id}": swap for swap in option.swaps}
        for swap in option.swaps:
            self.fields[f"swap-{swap.id}"] = number(
                0,
                option.most,
                label=self._swap_label(swap),
                initial=taken.get(swap.id, 0),
                required=False,
                attrs={"class": "number"},
            )

    def _swap_label(self, swap: Swap) -> str:
        change = self._cost_of(swap.gives) - self._cost_of(swap.replaces)
        return f"{swap.name} ({change:+} points)" if change else swap.name

    def _cost_of(self, names: Iterable[str]) -> int:
        datasheet = self.picker.datasheet
        lines = [line for name in names for line in pricing.paid_wargear(datasheet, {name: 1})]
        return sum(line.points for line in lines)

    def _equip_as_offered(self) -> None:
        try:
            self.loadout = self.picker.equip(self.loadouts.models)
        except Refused:
            self.loadout = None

    @property
    def option_fields(self) -> Iterator[OptionFields]:
        listed_name = self.picker.datasheet.armoury.name_of
        honours = self.picker.honours if self.risks_honours else []
        for option, controls in self._controls.items():
            bound = [self[name] for name in controls]
            is_taken = any(field.value() not in (None, "", 0, "0") for field in bound)
            at_stake = [
                honour
                for honour in honours
                if listed_name(honour.weapon) in option.replaces
                or any(listed_name(honour.weapon) in swap.gives for swap in option.swaps)
            ]
            is_folded = len(bound) > MOST_SWAPS_SHOWN and not is_taken
            yield OptionFields(option, bound, at_stake, is_folded)

    @property
    def swaps(self) -> dict[str, int]:
        taken: dict[str, int] = {}
        for controls in self._controls.values():
            for name, swap in controls.items():
                if answer := self.cleaned_data.get(name):
                    taken |= {swap.id: answer} if swap else {answer: 1}
        return taken

    @property
    def own_price(self) -> dict[str, Any]:
        points = self.cleaned_data.get("points") if self.is_bound else None
        return {} if points is None else {"points": points}

    @property
    def total(self) -> int | None:
        listed = self.loadout.points if self.loadout else None
        total: int | None = self.own_price.get("points", listed)
        return total

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.loadout = self.picker.equip(self.cleaned_data["models"], self.swaps)
        except Refused as refusal:
            self.refuse(refusal, None)


def _size_label(size: Size) -> str:
    models = pricing.count_models(size.models)
    return models if size.points is None else f"{models}: {size.points:,} points"
