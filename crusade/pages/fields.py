"""Form fields that several Crusade pages share."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms

from crusade import limits
from crusade.engine import facts, out_of_action
from crusade.engine.rules import Rules
from crusade.engine.state import Card, FailedTest
from crusade.engine.tables import DIE_FACES, ScarTable
from crusade.models import OrderOfBattle
from warledger.web.fields import number, reason_field
from warledger.web.forms import ActionForm

Choices = list[tuple[str, Any]]


def die(**options: Any) -> forms.IntegerField:
    attrs = {"class": "number", "placeholder": f"1–{DIE_FACES}"}
    return number(1, DIE_FACES, required=False, attrs=attrs, **options)


def keywords(also: Iterable[str] = (), **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=[(word, word) for word in dict.fromkeys([*facts.RULE_KEYWORDS, *also])],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
        **options,
    )


def card_choice(cards: Iterable[Card], empty: str, **options: Any) -> forms.TypedChoiceField:
    choices = [("", empty), *((card.id, card.name) for card in cards)]
    return forms.TypedChoiceField(
        choices=choices, coerce=UUID, empty_value=None, required=False, **options
    )


class ForceChoiceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, force: OrderOfBattle) -> str:
        return force_label(force)


class ForcesChoiceField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, force: OrderOfBattle) -> str:
        return force_label(force)


def force_label(force: OrderOfBattle) -> str:
    """People know their opponents by name and army, more than by what a force is called."""
    if force.faction:
        return f"{force} ({force.seat}, {force.faction})"
    return f"{force} ({force.seat})"


def consequences(rules: Rules, failure: FailedTest, typed_dice: bool) -> Choices:
    """Every way to pay for a failed test, as grouped choices for `consequence_from`."""
    groups: Choices = []
    if failure.scars:
        possible = {scar.id for scar in failure.scars}
        rolled = [
            (f"die:{face}", f"I rolled a {face}: {scar.name}")
            for face, scar in enumerate(rules.scars[:DIE_FACES], 1)
            if typed_dice and scar.id in possible
        ]
        groups.append(("Roll for a Battle Scar", [("die:", "Roll it for me"), *rolled]))
    for table in failure.scar_tables:
        groups.append((f"Roll on the {table.name} table", _rolls_on(table, failure, typed_dice)))
    if failure.scars and rules.out_of_action.may_choose:
        groups.append(
            ("Choose a Battle Scar", [(f"scar:{scar.id}", scar.name) for scar in failure.scars])
        )
    if failure.honours:
        blows = [(f"blow:{honour.id}", f"Lose {honour.name}") for honour in failure.honours]
        groups.append(("Devastating Blow", blows))
    return groups


def _rolls_on(table: ScarTable, failure: FailedTest, typed_dice: bool) -> Choices:
    choices: Choices = [(f"table:{table.id}:", "Roll it for me")]
    if typed_dice:
        for face in range(1, DIE_FACES + 1):
            scar = out_of_action.scar_on(table, face, failure.scars)
            result = scar.name if scar else "roll the core die for me"
            choices.append((f"table:{table.id}:{face}", f"I rolled a {face}: {result}"))
    return choices


def consequence_from(choice: str) -> facts.Consequence | None:
    match choice.split(":"):
        case "die", face:
            return facts.BattleScar(roll=int(face) if face else None)
        case "table", table_id, face:
            return facts.BattleScar(table=table_id, roll=int(face) if face else None)
        case "scar", scar_id:
            return facts.BattleScar(scar=scar_id)
        case "blow", honour:
            return facts.DevastatingBlow(honour=UUID(honour))
    return None


def choice_for(consequence: facts.Consequence | None) -> str:
    match consequence:
        case facts.BattleScar(table=str(table_id), roll=int(face)):
            return f"table:{table_id}:{face}"
        case facts.BattleScar(roll=int(face)):
            return f"die:{face}"
        case facts.BattleScar(scar=scar_id):
            return f"scar:{scar_id}"
        case facts.DevastatingBlow(honour=UUID() as honour):
            return f"blow:{honour}"
    return ""


class AdjustmentForm(ActionForm):
    """The totals that a subclass declares, then the campaign's counters of one kind."""

    reason = reason_field(help_text="Shown in the history.")

    def __init__(self, data: Any, rules: Rules, on: str, earlier: facts.Adjustment | None) -> None:
        super().__init__(data, initial=dict(earlier) if earlier else None)
        self.counters = {
            f"counter-{counter.id}": counter for counter in rules.counters if counter.on == on
        }
        for name, counter in self.counters.items():
            amount = earlier.counters.get(counter.id, 0) if earlier else 0
            self.fields[name] = change(f"{counter.name} to add", initial=amount)
        self.fields["reason"] = self.fields.pop("reason")
        if earlier:
            self.change_the_past(earlier.id)

    @property
    def answers(self) -> dict[str, Any]:
        answers = {name: answer or 0 for name, answer in super().answers.items()}
        counters = {counter.id: answers.pop(name) for name, counter in self.counters.items()}
        return answers | {"counters": counters}


def change(label: str, most: int = limits.COUNT, initial: int = 0) -> forms.IntegerField:
    return number(-most, most, initial=initial, label=label, required=False)
