from typing import Any
from uuid import UUID

from django import forms

from crusade import limits
from crusade.engine import battle, experience, facts, orders, out_of_action, rewards
from crusade.engine.facts import RESULT_NAMES
from crusade.engine.state import Card, Force
from crusade.pages import fields
from crusade.pages.insist_form import InsistForm
from crusade.services.battles.report_dice import UnitInput
from crusade.services.battles.reports import Report
from crusade.services.battles.tally_sheets import tally_name
from warledger.web.fields import number

BROKEN = [("", "Fewer than half"), ("half", "At least half"), ("all", "All of them")]


def _count(**options: Any) -> forms.IntegerField:
    attrs = {"class": "number", "placeholder": options.pop("placeholder", "0")}
    return number(0, limits.COUNT, required=False, attrs=attrs, **options)


class ReportForm(InsistForm):
    """One side's whole report. Its fields follow from the muster, the Agendas and the Blessings."""

    result = forms.ChoiceField(choices=RESULT_NAMES.items(), widget=forms.RadioSelect)
    victory_points = _count(label="Your VP", placeholder="–")
    opponent_victory_points = _count(label="Their VP", placeholder="–")

    def __init__(
        self,
        data: Any,
        force: Force,
        cards: list[Card],
        chosen: facts.Orders | None,
        rolled: dict[UUID, int],
        typed_dice: bool,
        mission_id: str,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.force, self.rolled, self.typed_dice = force, rolled, typed_dice
        self.agendas = orders.agendas_of(force.rules, chosen.agendas if chosen else ())
        blessings = orders.blessings_of(force.rules, chosen.blessings if chosen else ())
        if any(blessing.rp_for_half_broken or blessing.rp_for_all_broken for blessing in blessings):
            self.fields["enemy_broken"] = forms.ChoiceField(
                label="Enemy units destroyed or Below Half-strength", choices=BROKEN, required=False
            )
        bonuses = battle.bonuses(force.rules, mission_id, True, chosen.blessings if chosen else ())
        self.marks = ["marked"]
        self.fields["marked"] = fields.card_choice(cards, "Nobody", label="Marked for Greatness")
        marks = battle.marks_allowed(force) + sum(bonus.reward.extra_marks for bonus in bonuses)
        for n in range(1, min(len(cards), marks)):
            self.marks.append(f"marked-{n}")
            self.fields[self.marks[-1]] = fields.card_choice(
                cards, "Nobody", label="Also Marked for Greatness, if earned"
            )
        if gifts := [
            f"{bonus.name}: {force.rules.describe_reward(bonus.reward)}"
            for bonus in bonuses
            if rewards.needs_a_unit(force.rules, bonus.reward)
        ]:
            self.fields["bonus_to"] = fields.card_choice(
                [card for card in cards if card.progresses],
                "The marked unit, or the Warlord",
                label="Unit that takes any bonus",
                help_text="; ".join(gifts),
            )
        self.units = [self._ask_about(card) for card in cards]

    @property
    def extras(self) -> list[forms.BoundField]:
        """The fields that only some battles need."""
        names = ["winner", "enemy_broken", *self.marks[1:], "bonus_to"]
        return [self[name] for name in names if name in self.fields]

    def _ask_about(self, card: Card) -> dict[str, Any]:
        asked: dict[str, forms.Field] = {
            "kills": _count(label="Kills"),
            "destroyed": forms.BooleanField(required=False, label="Destroyed"),
        }
        if card.progresses:
            ways = fields.consequences(
                self.force.rules, out_of_action.possible_costs(self.force, card), self.typed_dice
            )
            asked["bonus_xp"] = _count(label="Other XP")
            if ways:
                asked["consequence"] = forms.ChoiceField(
                    label="If it fails", choices=[("", "Decide later"), *ways], required=False
                )
            if self.typed_dice and card.id not in self.rolled:
                asked["roll"] = fields.die(label="Out of Action")
        self.fields |= {f"{name}-{card.id}": field for name, field in asked.items()}

        agendas = []
        for agenda in self.agendas:
            tallies = {
                tally_name(agenda, tally, card.id): (
                    forms.BooleanField(required=False, label=tally.ask)
                    if tally.most == 1
                    else _count(label=tally.ask)
                )
                for tally in orders.questions_for(card, agenda)
            }
            self.fields |= tallies
            if tallies:
                agendas.append((agenda, [self[name] for name in tallies]))
        return {
            "card": card,
            "agendas": agendas,
            "marked": self.data.get("marked") == str(card.id),
            "has_tallies": any(field.data for _, tallies in agendas for field in tallies),
            "rolled": self.rolled.get(card.id),
            "not_markable": experience.why_not_marked(card),
            **{name: self[f"{name}-{card.id}"] for name in asked},
        }

    def clean(self) -> None:
        for unit in self.units:
            for field in self.hidden_for(unit):
                self.errors.pop(field.name, None)
                self.cleaned_data.pop(field.name, None)

    def hidden_for(self, unit: dict[str, Any]) -> list[forms.BoundField]:
        """The fields that the page hides, and whose contents therefore mean nothing."""
        if self.cleaned_data.get(unit["destroyed"].name):
            return []
        return [unit[name] for name in ("roll", "consequence") if name in unit]

    def overruled_dice(self) -> str:
        """Dice typed on a page that was opened before the app rolled them."""
        return " ".join(
            f"The app has already rolled a {unit['rolled']} for {unit['card'].name}, and it stands."
            for unit in self.units
            if unit["rolled"]
            and unit["destroyed"].data
            and self.data.get(f"roll-{unit['card'].id}")
        )

    def report(self) -> Report:
        """The report so far. For the preview, a field in error counts as unanswered."""
        self.is_valid()
        data = getattr(self, "cleaned_data", {})
        return Report(
            result=data.get("result") or "draw",
            units=[self._told(unit["card"], data) for unit in self.units],
            victory_points=data.get("victory_points"),
            opponent_victory_points=data.get("opponent_victory_points"),
            enemy_broken=data.get("enemy_broken") or None,
            bonus_to=data.get("bonus_to"),
            winner=data.get("winner") or None,
            insist=data.get("insist", False),
        )

    def _told(self, card: Card, data: dict[str, Any]) -> UnitInput:
        counts = {
            agenda.id: {
                tally.id: int(count)
                for tally in agenda.tallies
                if (count := data.get(tally_name(agenda, tally, card.id)))
            }
            for agenda in self.agendas
        }
        return UnitInput(
            card=card.id,
            kills=data.get(f"kills-{card.id}") or 0,
            destroyed=data.get(f"destroyed-{card.id}", False),
            marked=card.id in map(data.get, self.marks),
            bonus_xp=data.get(f"bonus_xp-{card.id}") or 0,
            agendas={slug: tallies for slug, tallies in counts.items() if tallies},
            roll=data.get(f"roll-{card.id}"),
            consequence=fields.consequence_from(data.get(f"consequence-{card.id}", "")),
        )
