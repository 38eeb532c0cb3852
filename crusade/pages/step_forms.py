"""The one form for every step, with a field for each of its questions and for each die."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms

from crusade.engine import facts
from crusade.engine.rules import Rules
from crusade.models import OpenStep
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.web.fields import number
from warledger.web.forms import ActionForm

YES_OR_NO = [("no", "No"), ("yes", "Yes")]


class Option(NamedTuple):
    value: str
    label: str
    effect: str
    is_chosen: bool


@dataclass(frozen=True)
class QuestionFields:
    question: facts.Question
    # One for each die. Dice that only the app may roll have none.
    fields: list[forms.BoundField]
    options: list[Option]

    @property
    def errors(self) -> list[str]:
        return [str(error) for field in self.fields for error in field.errors]

    @property
    def takes_one_tap(self) -> bool:
        return len(self.fields) == 1 and self.question.kind in ("yes-no", "dice", "choice")


class StepForm(ActionForm):
    def __init__(self, data: Any, step: OpenStep, role: Role) -> None:
        super().__init__(data)
        self.step = step
        self.app_dice_only = role.campaign.app_dice_only
        self.questions = [self._add_question(question) for question in step.asked]

    @property
    def takes_one_tap(self) -> bool:
        """Whether its only answer can be a row of buttons, each of which sends the form."""
        return len(self.questions) == 1 and self.questions[0].takes_one_tap

    @property
    def asks_for_dice(self) -> bool:
        return any(question.kind == "dice" for question in self.step.asked)

    @property
    def only_rolls(self) -> bool:
        return not any(asked.fields for asked in self.questions)

    def _add_question(self, question: facts.Question) -> QuestionFields:
        name = f"answer-{question.key}"
        names = [name]
        if question.kind == "dice":
            typed_dice = 0 if self.app_dice_only else question.dice
            names = [f"{name}-die-{die + 1}" for die in range(typed_dice)]
        for field_name in names:
            self.fields[field_name] = _field_for(question)

        chosen = self.data.getlist(name) if self.is_bound else []  # type: ignore[attr-defined]
        rules = self.step.force.rules
        options = [
            Option(option.value, option.label, _effect_of(option, rules), option.value in chosen)
            for option in question.options
        ]
        return QuestionFields(question, [self[field_name] for field_name in names], options)

    def clean(self) -> None:
        for asked in self.questions:
            faces = self._values_of(asked)
            if asked.question.kind == "dice" and any(faces) and not all(faces):
                message = "Give every die, or leave them all to the app."
                self.add_error(asked.fields[0].name, message)

    def _values_of(self, asked: QuestionFields) -> list[Any]:
        return [self.cleaned_data.get(field.name) for field in asked.fields]

    @property
    def given(self) -> dict[str, object]:
        """By the questions' keys, without the dice that are left to the app."""
        given: dict[str, object] = {}
        for asked in self.questions:
            values = self._values_of(asked)
            if asked.question.kind != "dice":
                (given[asked.question.key],) = values
            elif any(values):
                given[asked.question.key] = values
        return given

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        """A bad answer is shown beside its question."""
        by_key = {asked.question.key: asked for asked in self.questions if asked.fields}
        for problem in refusal.problems:
            asked = by_key.get(problem.field or "")
            if asked is None:
                super().refuse(Refused([problem]), role)
            else:
                label = asked.question.label.rstrip("?")
                self.add_error(asked.fields[0].name, problem.message.removeprefix(f"{label}: "))


def _field_for(question: facts.Question) -> forms.Field:
    options = [(option.value, option.label) for option in question.options]
    match question.kind:
        case "yes-no":
            return forms.TypedChoiceField(
                choices=YES_OR_NO,
                coerce=lambda value: value == "yes",
                empty_value=None,
                initial="no",
                required=False,
                widget=forms.RadioSelect,
            )
        case "number":
            attrs = {"class": "number", "aria-label": question.label}
            return number(question.min, question.max, initial=question.min, attrs=attrs)
        case "dice":
            faces = [(face, face) for face in range(1, question.max + 1)]
            return forms.TypedChoiceField(
                choices=[*faces, ("", "App")],
                coerce=int,
                empty_value=None,
                initial="",
                required=False,
                widget=forms.RadioSelect,
            )
        case "choice":
            return forms.ChoiceField(choices=options, error_messages={"required": "Choose one."})
    return forms.MultipleChoiceField(choices=options, required=False)


def _effect_of(option: facts.Choosable, rules: Rules) -> str:
    """What an option does, if it is an entry of the rules or an option of a tracker."""
    if not option.slug:
        return ""
    entries: list[Any] = [*rules.honour.values(), *rules.scar.values(), *rules.agendas]
    for tracker in rules.trackers:
        entries += tracker.options
    for entry in entries:
        if (entry.id, entry.name) == (option.slug, option.label):
            return str(entry.effect)
    return ""
