"""The form of one side's report. Its fields follow from the muster, the Agendas and Blessings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django import forms

from crusade import limits
from crusade.engine import battle, experience, facts, orders, out_of_action, perks, rewards
from crusade.engine.state import Card, Force
from crusade.engine.tables import DIE_FACES, Agenda, Mission, Rewarding
from crusade.pages import fields
from crusade.pages.insist_form import InsistForm
from crusade.services.battles.report_dice import UnitInput, roll_stands
from crusade.services.battles.reports import Report
from crusade.services.battles.tally_sheets import tally_name
from warledger.core.facts import Refused
from warledger.web.fields import number

ENEMY_BROKEN = [("", "Fewer than half"), ("half", "At least half"), ("all", "All of them")]
DECIDE_LATER = ("", "Decide later")


def _count(label: str, placeholder: str = "0") -> forms.IntegerField:
    attrs = {"class": "number", "placeholder": placeholder}
    return number(0, limits.COUNT, required=False, label=label, attrs=attrs)


class AgendaFields(NamedTuple):
    agenda: Agenda
    tallies: list[forms.BoundField]


class CostGroup(NamedTuple):
    """Ways of one kind to pay for a failed test."""

    title: str
    options: fields.Choices
    is_chosen: bool


@dataclass
class UnitFields:
    """What the form asks about one unit. A field that does not apply to it is None."""

    force: Force
    card: Card
    kills: forms.BoundField
    destroyed: forms.BoundField
    marked: bool
    # The die that the app has already rolled for its Out of Action test.
    rolled: int | None
    agendas: list[AgendaFields]
    bonus_xp: forms.BoundField | None = None
    consequence: forms.BoundField | None = None
    roll: forms.BoundField | None = None
    # The choices of `consequence`, in their groups.
    costs: Sequence[tuple[str, fields.Choices]] = ()

    @property
    def not_markable(self) -> str:
        return experience.why_not_marked(self.card)

    @property
    def tallies(self) -> list[forms.BoundField]:
        return [field for agenda in self.agendas for field in agenda.tallies]

    @property
    def has_tallies(self) -> bool:
        return any(field.data for field in self.tallies)

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.all_fields)

    @property
    def has_a_die(self) -> bool:
        return bool(self.rolled or (self.roll and self.roll.data))

    @property
    def failing_faces(self) -> list[int]:
        faces = range(1, DIE_FACES + 1)
        return [face for face in faces if not out_of_action.passes(self.force, self.card, face)]

    @property
    def cost_groups(self) -> list[CostGroup]:
        """The usual way comes first, and ends with leaving the choice for later."""
        chosen = self.consequence.data if self.consequence else None
        groups: list[CostGroup] = []
        for title, options in self.costs:
            offered = options if groups else [*options, DECIDE_LATER]
            groups.append(CostGroup(title, offered, is_chosen=chosen in dict(options)))
        return groups

    @property
    def test_fields(self) -> list[forms.BoundField]:
        return [field for field in (self.roll, self.consequence) if field]

    @property
    def all_fields(self) -> list[forms.BoundField]:
        counts = [field for field in (self.kills, self.destroyed, self.bonus_xp) if field]
        return counts + self.test_fields + self.tallies


class ReportForm(InsistForm):
    result = forms.ChoiceField(choices=facts.RESULT_NAMES.items(), widget=forms.RadioSelect)
    victory_points = _count("Your VP", placeholder="–")
    opponent_victory_points = _count("Their VP", placeholder="–")

    def __init__(
        self,
        data: Any,
        *,
        force: Force,
        army: list[Card],
        chosen: facts.Orders | None,
        mission_id: str,
        rolled: dict[UUID, int],
        typed_dice: bool,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.force = force
        self.rolled = rolled
        self.typed_dice = typed_dice
        chosen = chosen or facts.Orders(crusade_points=0)
        self.agendas = orders.agendas_of(force.rules, chosen.agendas)

        blessings = orders.blessings_of(force.rules, chosen.blessings)
        if any(blessing.rp_for_half_broken or blessing.rp_for_all_broken for blessing in blessings):
            self.fields["enemy_broken"] = forms.ChoiceField(
                label="Enemy units destroyed or Below Half-strength",
                choices=ENEMY_BROKEN,
                required=False,
            )
        # The result is not known yet, so the form asks for all that a victory would need.
        bonuses = battle.bonuses(force.rules, mission_id, won=True, blessings=chosen.blessings)
        self.mark_names = self._add_marks(army, chosen, bonuses)
        self._add_bonus_recipient(army, bonuses)
        self.units = [self._add_unit(card) for card in army]

    @property
    def extras(self) -> list[forms.BoundField]:
        """The fields that only some battles need."""
        names = ["winner", "enemy_broken", *self.mark_names[1:], "bonus_to"]
        return [self[name] for name in names if name in self.fields]

    def add_field(self, name: str, field: forms.Field) -> forms.BoundField:
        self.fields[name] = field
        return self[name]

    def _add_marks(
        self, army: list[Card], chosen: facts.Orders, bonuses: list[Rewarding]
    ) -> list[str]:
        """A field for each unit that can be Marked for Greatness. Gives their names."""
        entries = orders.chosen_by(self.force.rules, chosen)
        victor_bonuses = perks.value(self.force, "victor-bonuses", 1, army, chosen=entries)
        extra_marks = 0
        for bonus in bonuses:
            times = victor_bonuses if isinstance(bonus, Mission) else 1
            extra_marks += bonus.reward.extra_marks * times
        most = min(len(army), battle.marks_allowed(self.force, army, chosen) + extra_marks)
        names = [mark_name(index) for index in range(max(most, 1))]
        for index, name in enumerate(names):
            label = "Also Marked for Greatness, if earned" if index else "Marked for Greatness"
            self.fields[name] = fields.card_choice(army, "Nobody", label=label)
        return names

    def _add_bonus_recipient(self, army: list[Card], bonuses: list[Rewarding]) -> None:
        rules = self.force.rules
        for_one_unit = [
            f"{bonus.name}: {rules.describe_reward(bonus.reward)}"
            for bonus in bonuses
            if rewards.needs_a_unit(rules, bonus.reward)
        ]
        if for_one_unit:
            self.fields["bonus_to"] = fields.card_choice(
                [card for card in army if card.progresses],
                "The marked unit, or the Warlord",
                label="Unit that takes any bonus",
                help_text="; ".join(for_one_unit),
            )

    def _add_unit(self, card: Card) -> UnitFields:
        destroyed = forms.BooleanField(required=False, label="Destroyed")
        unit = UnitFields(
            force=self.force,
            card=card,
            kills=self.add_field(f"kills-{card.id}", _count("Kills")),
            destroyed=self.add_field(f"destroyed-{card.id}", destroyed),
            marked=self.data.get("marked") == str(card.id),
            rolled=self.rolled.get(card.id),
            agendas=self._add_agendas(card),
        )
        if not card.progresses:
            return unit

        unit.bonus_xp = self.add_field(f"bonus_xp-{card.id}", _count("Other XP"))
        costs = out_of_action.possible_costs(self.force, card)
        if choices := fields.consequences(self.force.rules, costs, self.typed_dice):
            consequence = forms.ChoiceField(
                label="If it fails", choices=[DECIDE_LATER, *choices], required=False
            )
            unit.costs = choices
            unit.consequence = self.add_field(f"consequence-{card.id}", consequence)
        if self.typed_dice and unit.rolled is None:
            unit.roll = self.add_field(f"roll-{card.id}", fields.die(label="Out of Action"))
        return unit

    def _add_agendas(self, card: Card) -> list[AgendaFields]:
        asked = []
        for agenda in self.agendas:
            tallies = []
            for tally in orders.questions_for(self.force, card, agenda):
                field: forms.Field = _count(tally.ask)
                if tally.most == 1:
                    field = forms.BooleanField(required=False, label=tally.ask)
                tallies.append(self.add_field(tally_name(agenda.id, tally.id, card.id), field))
            if tallies:
                asked.append(AgendaFields(agenda, tallies))
        return asked

    def clean(self) -> None:
        for unit in self.units:
            for field in self.hidden_for(unit):
                self.errors.pop(field.name, None)
                self.cleaned_data.pop(field.name, None)

    def hidden_for(self, unit: UnitFields) -> list[forms.BoundField]:
        """The fields that the page hides, and whose contents therefore mean nothing."""
        return [] if self.cleaned_data.get(unit.destroyed.name) else unit.test_fields

    def untested(self) -> list[UUID]:
        """The destroyed units whose test has no die yet, typed or rolled."""
        return [
            unit.card.id
            for unit in self.units
            if unit.card.progresses and unit.destroyed.data and not unit.has_a_die
        ]

    def require_no_die_overruled(self) -> None:
        """A page that was opened before the app rolled a test may send a typed die for it.

        This form has no field for that die, so it would be dropped without a word.
        """
        messages = [
            roll_stands(unit.card, unit.rolled).message
            for unit in self.units
            if unit.rolled and unit.destroyed.data and self.data.get(f"roll-{unit.card.id}")
        ]
        if messages:
            raise Refused.outright("roll-stands", " ".join(messages))

    def report(self) -> Report:
        """The report so far. For the preview, a field in error counts as unanswered."""
        self.is_valid()
        data = self.cleaned_data
        return Report(
            result=data.get("result") or "draw",
            units=[self._unit_input(unit.card) for unit in self.units],
            victory_points=data.get("victory_points"),
            opponent_victory_points=data.get("opponent_victory_points"),
            enemy_broken=data.get("enemy_broken") or None,
            bonus_to=data.get("bonus_to"),
            winner=data.get("winner") or None,
            insist=data.get("insist", False),
        )

    def _unit_input(self, card: Card) -> UnitInput:
        data = self.cleaned_data
        return UnitInput(
            card=card.id,
            kills=data.get(f"kills-{card.id}") or 0,
            destroyed=data.get(f"destroyed-{card.id}", False),
            marked=any(data.get(name) == card.id for name in self.mark_names),
            bonus_xp=data.get(f"bonus_xp-{card.id}") or 0,
            agendas=self._agenda_counts(card),
            roll=data.get(f"roll-{card.id}"),
            consequence=fields.consequence_from(data.get(f"consequence-{card.id}", "")),
        )

    def _agenda_counts(self, card: Card) -> dict[str, dict[str, int]]:
        counts: dict[str, dict[str, int]] = {}
        for agenda in self.agendas:
            for tally in agenda.tallies:
                if count := self.cleaned_data.get(tally_name(agenda.id, tally.id, card.id)):
                    counts.setdefault(agenda.id, {})[tally.id] = int(count)
        return counts


def mark_name(index: int) -> str:
    """The name of the field for the first unit that is Marked for Greatness, or a further one."""
    return f"marked-{index}" if index else "marked"
