"""The officer's forms for a whole battle: who fought, its header, and a report for each side."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.datastructures import MultiValueDict

from crusade import limits
from crusade.engine import facts
from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle, rules_of
from crusade.pages import fields
from crusade.pages.insist_form import InsistForm
from crusade.pages.report_form import ReportForm
from crusade.services.battles import chronology
from crusade.services.battles.whole_battles import SideInput
from warledger.models import Campaign
from warledger.web.fields import Suggesting, day, name_field, number


class WhoForm(forms.Form):
    guests = number(
        0, limits.SIDES - 1, required=False, help_text="Opponents from outside the campaign."
    )
    before = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        forces = campaign.forces.filter(void=False).defer("history", "flags")
        chosen = forms.ModelMultipleChoiceField(
            forces, label="Forces", widget=forms.CheckboxSelectMultiple
        )
        self.fields = {"force": chosen, **self.fields}

    def clean(self) -> None:
        sides = len(self.cleaned_data.get("force", ())) + (self.cleaned_data.get("guests") or 0)
        if not 2 <= sides <= limits.SIDES:
            raise forms.ValidationError(f"A battle has 2 to {limits.SIDES} sides.")


class HeaderForm(InsistForm):
    previews = True
    points_limit = number(1, limits.POINTS, label="Size, in points")
    played_on = day(label="Date")

    def __init__(
        self, data: Any, campaign: Campaign, battle: Battle | None, before: UUID | None
    ) -> None:
        rules = rules_of(campaign)
        inserted_on = chronology.day_of(campaign, before) if before else None
        blank = {
            "points_limit": rules.army.sizes[0].points,
            "played_on": inserted_on or campaign.today(),
        }
        super().__init__(data, initial=header_as_typed(battle) or blank)
        self.fields["mission"] = name_field(
            required=False, widget=Suggesting(m.name for m in rules.missions)
        )
        chapters = campaign.chapters.filter(void=False)
        self.chapters = {one.number: f"Chapter {one.number}: {one}" for one in chapters}
        if self.chapters:
            self.chapters = {0: "The opening battles"} | self.chapters
        if self.chapters and not before:
            self.fields["in_chapter"] = forms.TypedChoiceField(
                label="Chapter",
                choices=[("", "Go by its date"), *self.chapters.items()],
                coerce=int,
                empty_value=None,
                required=False,
            )
        if battle or before:
            self.change_the_past()


def header_as_typed(battle: Battle | None) -> dict[str, Any]:
    names = ("points_limit", "played_on", "mission")
    return {name: getattr(battle, name) for name in names} if battle else {}


class GuestForm(forms.Form):
    guest = name_field(label="Guest’s name or army")
    result = forms.ChoiceField(choices=[("", "–"), *facts.RESULT_NAMES.items()])
    victory_points = number(0, limits.COUNT, required=False, label="VP")
    crusade_points = number(-limits.COUNT, limits.COUNT, required=False)
    team = number(1, limits.SIDES, required=False, help_text="For doubles: allies share a number.")

    def told(self) -> SideInput:
        return SideInput(**self.cleaned_data)


class SideForm(ReportForm):
    """A force's report, with its muster and orders too. It starts as the half was last told."""

    team = GuestForm.base_fields["team"]

    def __init__(
        self,
        data: Any,
        prefix: str,
        row: OrderOfBattle,
        state: Force,
        side: BattleSide | None,
        mission: str,
    ) -> None:
        self.row, self.army = row, side.muster if side else None
        self.posted = data is not None
        if data is None:
            data = {f"{prefix}-{name}": value for name, value in as_typed(side, state).items()}
        rules, fielded = (
            state.rules,
            {unit.card for unit in self.army.units} if self.army else set(),
        )
        cards = [card for card in state.cards.values() if not card.removed or card.id in fielded]
        picked = {
            name: tuple(
                forms.SelectMultiple().value_from_datadict(
                    data, MultiValueDict(), f"{prefix}-{name}"
                )
                or ()
            )
            for name in ("agendas", "blessings")
        }
        super().__init__(
            data,
            state,
            cards,
            facts.Orders(**picked, crusade_points=0),
            {},
            True,
            state.rules.mission_id_for(mission),
            prefix,
        )
        self.fields["result"] = GuestForm.base_fields["result"]
        self.fields["victory_points"] = GuestForm.base_fields["victory_points"]
        self.fields["warlord"] = fields.card_choice(cards, "Not chosen")
        for name, listed in (("agendas", rules.agendas), ("blessings", rules.blessings)):
            self.fields[name] = forms.MultipleChoiceField(
                choices=[(one.id, one.name) for one in listed],
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
            )
        for unit in self.units:
            self.fields[name := f"take-{unit['card'].id}"] = forms.BooleanField(required=False)
            unit["take"] = self[name]
        if not self.posted:
            self.errors.clear()

    def hidden_for(self, unit: dict[str, Any]) -> list[forms.BoundField]:
        if self.cleaned_data.get(unit["take"].name):
            return super().hidden_for(unit)
        asked = ("kills", "destroyed", "bonus_xp", "roll", "consequence")
        tallies = [field for _, of_agenda in unit["agendas"] for field in of_agenda]
        return [*(unit[name] for name in asked if name in unit), *tallies]

    def told(self) -> SideInput:
        report, data = self.report(), self.cleaned_data
        pairings = {
            u.card: {"attached_to": u.attached_to, "carries": u.carries}
            for u in (self.army.units if self.army else ())
        }
        units = [
            u.model_copy(update=pairings.get(u.card))
            for u in report.units
            if data[f"take-{u.card}"]
        ]
        return SideInput(
            report.result,
            self.row,
            victory_points=report.victory_points,
            units=units or None,
            detachment=self.army.detachment if self.army else "",
            detachment_points=self.army.detachment_points if self.army else (),
            enemy_broken=report.enemy_broken,
            bonus_to=report.bonus_to,
            **{name: data[name] for name in ("warlord", "agendas", "blessings", "team")},
        )


def guest_as_typed(side: BattleSide | None) -> dict[str, Any]:
    if side is None:
        return {}
    return {
        "guest": side.name,
        "result": side.result,
        "victory_points": side.victory_points,
        "crusade_points": side.stated_crusade_points,
        "team": side.team,
    }


def as_typed(side: BattleSide | None, state: Force) -> dict[str, Any]:
    if side is None:
        return {f"take-{card.id}": True for card in state.serving}
    typed: dict[str, Any] = {
        "result": side.result,
        "victory_points": side.victory_points,
        "team": side.team,
    }
    if (army := side.muster) is None:
        return typed
    typed["warlord"] = army.warlord
    if army.orders:
        typed |= {"agendas": list(army.orders.agendas), "blessings": list(army.orders.blessings)}
    if (half := side.half) is None:
        return typed
    marked = [unit.card for unit in half.units if unit.marked]
    typed |= {f"marked-{n}" if n else "marked": card for n, card in enumerate(marked)}
    typed |= {"enemy_broken": half.enemy_broken, "bonus_to": half.bonus_to}
    for unit in half.units:
        told = {
            "take": True,
            "kills": unit.kills or None,
            "destroyed": unit.destroyed,
            "bonus_xp": unit.bonus_xp or None,
            "roll": unit.test.roll if unit.test else None,
            "consequence": fields.choice_for(unit.consequence),
            **{
                f"{agenda}-{tally}": n
                for agenda, counts in unit.agendas.items()
                for tally, n in counts.items()
            },
        }
        typed |= {f"{name}-{unit.card}": value for name, value in told.items()}
    return typed
