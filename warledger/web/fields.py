"""Form fields that any game's pages can use."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString

from warledger.core.names import clean_name, clean_text
from warledger.models import NAME_LENGTH, PROSE_LENGTH, REASON_LENGTH

# A bullet, a list's numbering, or a spreadsheet's column of numbers.
LIST_MARK = re.compile(r"(?:[-*•]|(?P<number>\d{1,9})(?:[.)]|(?=\t)))\s+")


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")


def name_field(**options: Any) -> forms.CharField:
    return NameField(max_length=NAME_LENGTH, **options)


def reason_field(**options: Any) -> forms.CharField:
    return NameField(max_length=REASON_LENGTH, **options)


class ProseField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 6})
        super().__init__(max_length=PROSE_LENGTH, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "")


def number(least: int, most: int, **options: Any) -> forms.IntegerField:
    attrs = {"inputmode": "numeric"} if least >= 0 else {}
    widget = forms.NumberInput(attrs | options.pop("attrs", {}))
    return forms.IntegerField(min_value=least, max_value=most, widget=widget, **options)


def day(**options: Any) -> forms.DateField:
    return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


def described(name: str, effect: str) -> SafeString:
    return format_html('<b>{}</b> <span class="note">{}</span>', name, effect)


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

    def __init__(self, most: int = 200, **options: Any) -> None:
        self.most = most
        defaults: dict[str, Any] = {"required": False, "help_text": "One to a line."}
        super().__init__(widget=forms.Textarea({"rows": 4}), **defaults | options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> tuple[str, ...]:
        line = forms.CharField(max_length=NAME_LENGTH)
        if isinstance(value, tuple):
            return value
        names = [clean_name(text) for text in (value or "").splitlines()]
        lines = tuple(line.clean(name) for name in names if name)
        if len(lines) > self.most:
            raise forms.ValidationError(f"Give at most {self.most} lines.")
        return lines

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return tuple(initial or ()) != self.to_python(data)
        except forms.ValidationError:
            return True


class ListedName(NamedTuple):
    name: str
    number: int | None


class PastedListField(LinesField):
    """Names one to a line, as they are copied from a chat, a document or a spreadsheet."""

    def to_python(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, tuple):
            return value
        lines = (value or "").splitlines()
        listed = [self._read(line, position) for position, line in enumerate(lines, start=1)]
        named = [entry for entry in listed if entry.name]
        self.check_numbers(named)
        return super().to_python("\n".join(entry.name for entry in named))

    def check_numbers(self, listed: list[ListedName]) -> None:
        """For a subclass in whose list the numbers mean something."""

    def _read(self, line: str, position: int) -> ListedName:
        line = line.strip()
        number = None
        if mark := LIST_MARK.match(line):
            number = int(mark["number"]) if mark["number"] else None
            line = line[mark.end() :]
        first_cell, _, other_cells = line.partition("\t")
        name = clean_name(first_cell)
        if rest := clean_name(other_cells):
            raise forms.ValidationError(
                f"Line {position} has several columns: “{name:.40}”, “{rest:.40}”. "
                "Paste only the column of names."
            )
        return ListedName(name, number)
