"""Form fields that several Crusade pages share."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString

from crusade import limits
from crusade.engine import facts
from crusade.engine.rules import DIE_FACES, Rules
from crusade.engine.state import FailedTest
from warledger.campaigns.models import NAME_LENGTH

Choices = list[tuple[str, Any]]


def number(least: int, most: int, **options: Any) -> forms.IntegerField:
    attrs = {"inputmode": "numeric"} if least >= 0 else {}
    widget = forms.NumberInput(attrs | options.pop("attrs", {}))
    return forms.IntegerField(min_value=least, max_value=most, widget=widget, **options)


def die(**options: Any) -> forms.IntegerField:
    attrs = {"class": "number", "placeholder": f"1–{DIE_FACES}"}
    return number(1, DIE_FACES, required=False, attrs=attrs, **options)


def described(name: str, effect: str) -> SafeString:
    return format_html('<b>{}</b> <span class="note">{}</span>', name, effect)


def keywords(also: Iterable[str] = (), **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=[(word, word) for word in dict.fromkeys([*facts.RULE_KEYWORDS, *also])],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
        **options,
    )


class Suggesting(forms.TextInput):
    """A text input with suggestions, which still takes any text."""

    template_name = "forms/suggesting.html"

    def __init__(self, suggestions: Iterable[str]) -> None:
        super().__init__({"maxlength": NAME_LENGTH})
        self.suggestions = list(suggestions)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, {**(attrs or {}), "list": f"{name}-suggestions"})
        return context | {"suggestions": self.suggestions}


class LinesField(forms.Field):
    """Names typed one to a line."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "One to a line.")
        super().__init__(required=False, widget=forms.Textarea({"rows": 4}), **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> tuple[str, ...]:
        line = forms.CharField(max_length=NAME_LENGTH)
        lines = tuple(line.clean(text) for text in (value or "").splitlines() if text.strip())
        if len(lines) > limits.LIST_LENGTH:
            raise forms.ValidationError(f"Give at most {limits.LIST_LENGTH} lines.")
        return lines


def consequences(rules: Rules, failure: FailedTest, typed_dice: bool) -> Choices:
    """Every way to pay for a failed test, as grouped choices for `consequence_from`."""
    groups: Choices = []
    if failure.scars:
        rolled = [
            (f"die:{face}", f"I rolled a {face}: {scar.name}")
            for face, scar in enumerate(rules.scars, 1)
            if typed_dice and scar in failure.scars
        ]
        groups += [
            ("Roll for a Battle Scar", [("die:", "Roll it for me"), *rolled]),
            ("Choose a Battle Scar", [(f"scar:{scar.slug}", scar.name) for scar in failure.scars]),
        ]
    if failure.honours:
        blows = [(f"blow:{honour.id}", f"Lose {honour.name}") for honour in failure.honours]
        groups.append(("Devastating Blow", blows))
    return groups


def consequence_from(choice: str) -> facts.Consequence | None:
    match choice.partition(":"):
        case "die", _, face:
            return facts.BattleScar(roll=int(face) if face else None)
        case "scar", _, slug:
            return facts.BattleScar(scar=slug)
        case "blow", _, honour:
            return facts.DevastatingBlow(honour=UUID(honour))
    return None
