"""The officer's forms for a whole battle: who fought, its header, and a report for each side.

Each `..._as_typed` gives what is stored as the values of a form's fields, for `concurrent_edits`.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from crusade import limits
from crusade.engine import facts, orders
from crusade.engine.state import Force
from crusade.engine.tables import Agenda, Blessing
from crusade.models import Battle, BattleSide, OrderOfBattle, rules_of
from crusade.pages import fields
from crusade.pages.battle_territories import territory_fields
from crusade.pages.insist_form import InsistForm
from crusade.pages.report_form import ReportForm, UnitFields, mark_name
from crusade.services.battles import chronology
from crusade.services.battles.inputs import SideInput
from crusade.services.battles.report_dice import UnitInput
from crusade.services.battles.tally_sheets import tally_name
from warledger.core.names import by_id
from warledger.models import Campaign
from warledger.web.fields import Suggesting, day, name_field, number


class WhoForm(forms.Form):
    guests = number(
        0, limits.SIDES - 1, required=False, help_text="Opponents from outside the campaign."
    )
    before = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["force"] = fields.ForcesChoiceField(
            campaign.forces.filter(void=False).select_related("seat").defer("history", "flags"),
            label="Forces",
            widget=forms.CheckboxSelectMultiple,
        )
        self.order_fields(["force"])

    def clean(self) -> None:
        forces = len(self.cleaned_data.get("force", ()))
        guests = self.cleaned_data.get("guests") or 0
        if not 2 <= forces + guests <= limits.SIDES:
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
        defaults = {
            "points_limit": rules.army.sizes[0].points,
            "played_on": inserted_on or campaign.today(),
        }
        super().__init__(data, initial=header_as_typed(battle) if battle else defaults)
        self.fields["mission"] = name_field(
            required=False, widget=Suggesting(mission.name for mission in rules.missions)
        )
        self.fields |= territory_fields(campaign, current=battle.territory_id if battle else None)
        self.chapters = _chapter_titles(campaign)
        if self.chapters and not before:
            self.fields["in_chapter"] = forms.TypedChoiceField(
                label="Chapter",
                choices=[("", "Choose by the battle’s date"), *self.chapters.items()],
                coerce=int,
                empty_value=None,
                required=False,
            )
        if battle or before:
            self.change_the_past()


def _chapter_titles(campaign: Campaign) -> dict[int, str]:
    chapters = campaign.chapters.filter(void=False)
    titles = {chapter.number: f"Chapter {chapter.number}: {chapter}" for chapter in chapters}
    return {0: "The opening battles", **titles} if titles else {}


class ResultForm(forms.Form):
    """What the header says of a side, be it a force or a guest."""

    result = forms.ChoiceField(choices=[("", "–"), *facts.RESULT_NAMES.items()])
    victory_points = number(0, limits.COUNT, required=False, label="VP")
    team = number(1, limits.SIDES, required=False, help_text="For doubles: allies share a number.")


class GuestForm(ResultForm):
    guest = name_field(label="Guest’s name or army")
    crusade_points = number(-limits.COUNT, limits.COUNT, required=False)

    def side_input(self) -> SideInput:
        return SideInput(**self.cleaned_data)


class SideForm(ResultForm, ReportForm):
    """A force's report, with its muster and orders too.

    Its fields follow from the Agendas and Blessings in its data. So until it is posted, it is bound
    to the side as that is stored, and shows no errors.
    """

    def __init__(
        self,
        data: QueryDict | None,
        *,
        prefix: str,
        order_of_battle: OrderOfBattle,
        force: Force,
        side: BattleSide | None,
        mission: str,
    ) -> None:
        self.order_of_battle = order_of_battle
        self.stored_army = side.muster if side else None
        stored_units = self.stored_army.units if self.stored_army else ()
        self.stored_units = {unit.card: unit for unit in stored_units}
        cards = [
            card
            for card in force.cards.values()
            if not card.removed or card.id in self.stored_units
        ]

        values = with_prefix(prefix, side_as_typed(side, force)) if data is None else data
        chosen = facts.Orders(
            agendas=_ticked(values, f"{prefix}-agendas"),
            blessings=_ticked(values, f"{prefix}-blessings"),
            crusade_points=0,
        )
        super().__init__(
            values,
            force=force,
            army=cards,
            chosen=chosen,
            mission_id=force.rules.mission_id_for(mission),
            rolled={},
            typed_dice=True,
            prefix=prefix,
        )

        self.fields["warlord"] = fields.card_choice(cards, "Not chosen")
        # What is ticked stays on the form, even if the force may not have it.
        agendas = orders.agendas_for(force, cards) + self.agendas
        blessings = orders.blessings_offered(force, cards)
        blessings += orders.blessings_of(force.rules, chosen.blessings)
        self.fields["agendas"] = _checkboxes(agendas)
        self.fields["blessings"] = _checkboxes(blessings)
        # Each unit, with the tick that says it fought.
        self.rows = [
            (unit, self.add_field(f"take-{unit.card.id}", forms.BooleanField(required=False)))
            for unit in self.units
        ]
        if data is None:
            self.errors.clear()

    def hidden_for(self, unit: UnitFields) -> list[forms.BoundField]:
        return super().hidden_for(unit) if self._fought(unit.card.id) else unit.all_fields

    def side_input(self) -> SideInput:
        report = self.report()
        data = self.cleaned_data
        army = self.stored_army
        units = [self._as_mustered(unit) for unit in report.units if self._fought(unit.card)]
        return SideInput(
            result=report.result,
            force=self.order_of_battle,
            team=data["team"],
            victory_points=report.victory_points,
            units=units or None,
            warlord=data["warlord"],
            agendas=data["agendas"],
            blessings=data["blessings"],
            detachment=army.detachment if army else "",
            detachment_points=army.detachment_points if army else (),
            enemy_broken=report.enemy_broken,
            bonus_to=report.bonus_to,
        )

    def _fought(self, card_id: UUID) -> bool:
        return bool(self.cleaned_data.get(f"take-{card_id}"))

    def _as_mustered(self, unit: UnitInput) -> UnitInput:
        """The page does not ask whom a unit led or carried, so that stays as it is stored."""
        stored = self.stored_units.get(unit.card)
        if stored is None:
            return unit
        return unit.model_copy(
            update={"attached_to": stored.attached_to, "carries": stored.carries}
        )


def _ticked(values: QueryDict | dict[str, Any], name: str) -> tuple[str, ...]:
    if isinstance(values, QueryDict):
        return tuple(values.getlist(name))
    return tuple(values.get(name, ()))


def _checkboxes(entries: Iterable[Agenda | Blessing]) -> forms.Field:
    return forms.MultipleChoiceField(
        choices=[(entry.id, entry.name) for entry in by_id(entries).values()],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
    )


def with_prefix(prefix: str, values: dict[str, Any]) -> dict[str, Any]:
    return {f"{prefix}-{name}": value for name, value in values.items()}


def header_as_typed(battle: Battle) -> dict[str, Any]:
    return {
        "points_limit": battle.points_limit,
        "played_on": battle.played_on,
        "mission": battle.mission,
        "territory": battle.territory_id,
    }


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


def side_as_typed(side: BattleSide | None, force: Force) -> dict[str, Any]:
    """A force that has no side in the battle yet starts with all of its units ticked."""
    if side is None:
        return {f"take-{card.id}": True for card in force.serving}
    typed: dict[str, Any] = {
        "result": side.result,
        "victory_points": side.victory_points,
        "team": side.team,
    }
    if army := side.muster:
        typed["warlord"] = army.warlord
        if army.orders:
            typed["agendas"] = list(army.orders.agendas)
            typed["blessings"] = list(army.orders.blessings)
    if half := side.half:
        typed |= _half_as_typed(half)
    return typed


def _half_as_typed(half: facts.HalfReported) -> dict[str, Any]:
    marked = [unit.card for unit in half.units if unit.marked]
    typed: dict[str, Any] = {mark_name(index): card_id for index, card_id in enumerate(marked)}
    typed["enemy_broken"] = half.enemy_broken
    typed["bonus_to"] = half.bonus_to
    for unit in half.units:
        typed[f"take-{unit.card}"] = True
        typed[f"kills-{unit.card}"] = unit.kills or None
        typed[f"destroyed-{unit.card}"] = unit.destroyed
        typed[f"bonus_xp-{unit.card}"] = unit.bonus_xp or None
        typed[f"roll-{unit.card}"] = unit.test.roll if unit.test else None
        typed[f"consequence-{unit.card}"] = fields.choice_for(unit.consequence)
        for agenda_id, counts in unit.agendas.items():
            for tally_id, count in counts.items():
                typed[tally_name(agenda_id, tally_id, unit.card)] = count
    return typed
