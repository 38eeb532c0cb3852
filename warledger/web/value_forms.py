"""Form fields made from pydantic's, so that a value's bounds and titles are written once."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warledger.core.names import OneOf
from warledger.models import NAME_LENGTH
from warledger.web.fields import NameField, number
from warledger.web.forms import ActionForm

# The fields that head one of several nested values. Emptying one takes its value out.
HEADINGS = ("name", "ask")
# Field names, by the path that each one's value has in JSON data.
Sources = dict[tuple[str | int, ...], str]


@dataclass
class Group:
    """Fields under a heading that folds them away, unless one of them has an error."""

    title: str
    parts: list[Any]
    starts_open: bool = False

    @property
    def errors(self) -> bool:
        return any(part.errors for part in self.parts)

    @property
    def open(self) -> bool:
        return self.starts_open or self.errors


class WordsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[str]:
        return [word.strip() for word in super().clean(value).split(",") if word.strip()]


def field_for(info: FieldInfo, **options: Any) -> forms.Field:
    kind, limits = _unwrap(info.annotation, list(info.metadata))
    options = {"label": info.title, "required": False} | options
    if info.description:
        options.setdefault("help_text", info.description)
    if named := [limit for limit in limits if isinstance(limit, OneOf)]:
        return forms.ChoiceField(choices=named[0].choices.items(), **options)
    if kind is float:
        return forms.FloatField(
            min_value=_limit(limits, "ge"), max_value=_limit(limits, "le"), **options
        )
    if kind is bool:
        return forms.BooleanField(**options)
    if kind is int:
        return number(_limit(limits, "ge"), _limit(limits, "le"), **options)
    if get_origin(kind) is Literal:
        blank = [("", "Nothing")] if info.default is None else []
        return forms.ChoiceField(choices=blank + _choices(kind), **options)
    if get_origin(kind) is tuple and get_origin(item := get_args(kind)[0]) is Literal:
        return forms.MultipleChoiceField(
            choices=_choices(item), widget=forms.CheckboxSelectMultiple, **options
        )
    if get_origin(kind) is tuple:
        options.setdefault("help_text", "Separated by commas.")
        return WordsField(**options)
    most = _limit(limits, "max_length")
    if most <= NAME_LENGTH:
        return NameField(max_length=most, **options)
    return forms.CharField(max_length=most, widget=forms.Textarea({"rows": 2}), **options)


def _unwrap(kind: Any, limits: list[Any]) -> tuple[Any, list[Any]]:
    if get_origin(kind) in (Union, UnionType):
        return _unwrap(next(arm for arm in get_args(kind) if arm is not NoneType), limits)
    if get_origin(kind) is Annotated:
        kind, *more = get_args(kind)
        return _unwrap(
            kind, limits + [limit for m in more for limit in getattr(m, "metadata", [m])]
        )
    return kind, limits


def _limit(limits: list[Any], name: str) -> Any:
    return [getattr(limit, name) for limit in limits if getattr(limit, name, None) is not None][-1]


def _choices(literal: Any) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in get_args(literal)]


def _parts(
    shape: type[BaseModel], prefix: str
) -> Iterator[tuple[str, FieldInfo, dict[str, type[BaseModel]]]]:
    """Each titled field, with the prefixes and shapes of any values nested in it."""
    for name, info in shape.model_fields.items():
        kind, nested = info.annotation, {}
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            nested = {f"{prefix}{name}-": kind}
        elif get_origin(kind) is tuple and isinstance(item := get_args(kind)[0], type(BaseModel)):
            nested = {
                f"{prefix}{name}-{n}-": item for n in range(_limit(info.metadata, "max_length"))
            }
        if info.title:
            yield name, info, nested


def lay_out(
    form: forms.Form, shape: type[BaseModel], value: BaseModel | None, prefix: str = ""
) -> list[Any]:
    """Add a value's fields to a form. Gives bound fields, and a `Group` for each nested value."""
    layout: list[Any] = []
    for name, info, nested in _parts(shape, prefix):
        held = getattr(value, name, None if info.is_required() else info.default)
        if not nested:
            form.fields[prefix + name] = field_for(info, initial=held)
            layout.append(form[prefix + name])
        for n, (inner_prefix, inner) in enumerate(nested.items()):
            many = len(nested) > 1
            part = (held[n] if held and n < len(held) else None) if many else held
            layout.append(
                Group(
                    f"{info.title} {n + 1}" if many else str(info.title),
                    lay_out(form, inner, part, inner_prefix),
                    starts_open=many or not prefix or (part is not None and part != info.default),
                )
            )
    return layout


class Gathered:
    """The JSON `data` that `lay_out`'s fields stand for. What is not `typed` comes from `value`."""

    def __init__(
        self,
        typed: Mapping[str, Any],
        shape: type[BaseModel],
        value: BaseModel | None,
        prefix: str = "",
    ) -> None:
        self.typed = typed
        self.sources: Sources = {}
        self.data: dict[str, Any] = {
            name: getattr(value, name)
            for name, info in shape.model_fields.items()
            if value and not info.title
        }
        for name, info, nested in _parts(shape, prefix):
            held = getattr(value, name, None)
            if len(nested) > 1:
                self._gather_list(name, nested, held or ())
            elif nested:
                ((inner_prefix, inner),) = nested.items()
                self.data[name] = self._adopt(Gathered(typed, inner, held, inner_prefix), name)
            else:
                self.sources[name,] = prefix + name
                if (given := typed.get(prefix + name, held)) not in (None, "", info.default):
                    self.data[name] = given

    def _gather_list(
        self, name: str, nested: dict[str, type[BaseModel]], held: tuple[BaseModel, ...]
    ) -> None:
        parts = [
            Gathered(self.typed, inner, value, prefix)
            for (prefix, inner), value in zip_longest(nested.items(), held)
        ]
        kept = [part for part in parts if part.is_wanted]
        self.data[name] = [self._adopt(part, name, index) for index, part in enumerate(kept)]
        self.sources[name,] = next(iter(parts[0].sources.values()))

    def _adopt(self, part: "Gathered", *path: str | int) -> dict[str, Any]:
        self.sources |= {(*path, *rest): field for rest, field in part.sources.items()}
        return part.data

    @property
    def is_wanted(self) -> bool:
        """One that is filled in but has no heading is kept, so that its heading is asked for."""
        heading = next(name for name in HEADINGS if (name,) in self.sources)
        if heading in self.data:
            return True
        emptied = self.sources[heading,] in self.typed
        return not emptied and any(self.data.values())


class ValueForm(ActionForm):
    """Asks for a new value. Of its nested groups, only the first and those in use are open."""

    def __init__(self, data: Any, shape: type[BaseModel], without: Collection[str] = ()) -> None:
        super().__init__(data)
        self.shape, self.layout = shape, lay_out(self, shape, None)
        for name, info in shape.model_fields.items():
            if name in without:
                del self.fields[name]
            elif info.is_required():
                self.fields[name].required = True
        for group in [part for part in self.layout if isinstance(part, Group)][1:]:
            group.starts_open = self.is_bound and any(f.data and f.data != "0" for f in group.parts)

    def value(self) -> dict[str, Any]:
        answers = {name: value for name, value in self.cleaned_data.items() if value != ""}
        return Gathered(answers, self.shape, None).data
