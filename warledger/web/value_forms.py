"""Form fields made from pydantic's, so that a value's bounds and titles are written once.

Every field of a value is asked for, apart from those that a form lists as `not_asked`, by name or
as `Shape.name`. A nested value's fields are prefixed with its name, and in a list with its index
too: `tallies-0-reward-xp`.
"""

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

# The keys and indexes that lead to a value in JSON data.
Path = tuple[str | int, ...]
# The name of the form field that gave each value.
Sources = dict[Path, str]
# A list with room for more than this shows only what it holds, and a few empty places.
MOST_SLOTS_SHOWN = 6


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


def field_for(info: FieldInfo, label: str, initial: object) -> forms.Field:
    kind, limits = _unwrap(info.annotation, list(info.metadata))
    options: dict[str, Any] = {"label": label, "initial": initial, "required": False}
    if info.description:
        options["help_text"] = info.description
    if one_of := next((limit for limit in limits if isinstance(limit, OneOf)), None):
        return forms.ChoiceField(choices=one_of.choices.items(), **options)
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
    if get_origin(_item_of(kind)) is Literal:
        return forms.MultipleChoiceField(
            choices=_choices(_item_of(kind)), widget=forms.CheckboxSelectMultiple, **options
        )
    if _item_of(kind):
        options.setdefault("help_text", "Separated by commas.")
        return WordsField(**options)
    longest = _limit(limits, "max_length")
    if longest <= NAME_LENGTH:
        return NameField(max_length=longest, **options)
    return forms.CharField(max_length=longest, widget=forms.Textarea({"rows": 2}), **options)


def _unwrap(kind: Any, limits: list[Any]) -> tuple[Any, list[Any]]:
    """The type inside any `Annotated` and `| None`, and the limits that were around it."""
    if get_origin(kind) in (Union, UnionType):
        return _unwrap(next(arm for arm in get_args(kind) if arm is not NoneType), limits)
    if get_origin(kind) is Annotated:
        inner, *annotations = get_args(kind)
        for annotation in annotations:
            limits = [*limits, *getattr(annotation, "metadata", [annotation])]
        return _unwrap(inner, limits)
    return kind, limits


def _limit(limits: list[Any], name: str) -> Any:
    """The last one given, as with pydantic."""
    values = (getattr(limit, name, None) for limit in reversed(limits))
    return next(value for value in values if value is not None)


def _choices(literal: Any) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in get_args(literal)]


def _item_of(kind: Any) -> Any:
    """The type of a tuple's items, and None for any other type."""
    return get_args(kind)[0] if get_origin(kind) is tuple else None


def _is_a_value(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


@dataclass(frozen=True)
class _Part:
    """One of a value's fields. It holds a nested value, a list of them, or something plain."""

    name: str
    info: FieldInfo

    @property
    def title(self) -> str:
        return self.info.title or self.name.capitalize()

    @property
    def nested(self) -> Any:
        return self.info.annotation if _is_a_value(self.info.annotation) else None

    @property
    def listed(self) -> Any:
        item = _item_of(self.info.annotation)
        return item if _is_a_value(item) else None

    def slots(self, held: tuple[BaseModel, ...] | None) -> Iterator[tuple[int, BaseModel | None]]:
        """Each index that its list has room for, with the value that is there."""
        room = _limit(self.info.metadata, "max_length")
        if room > MOST_SLOTS_SHOWN:
            # Named things come in sets, as a tracker's options do.
            spare = MOST_SLOTS_SHOWN if "name" in self.listed.model_fields else 1
            room = min(room, len(held or ()) + spare)
        return zip_longest(range(room), held or ())


def _parts(shape: type[BaseModel], not_asked: Collection[str]) -> list[_Part]:
    skipped = _skipped(shape, not_asked)
    return [_Part(name, info) for name, info in shape.model_fields.items() if name not in skipped]


def _skipped(shape: type[BaseModel], not_asked: Collection[str]) -> set[str]:
    return {name.removeprefix(f"{shape.__name__}.") for name in not_asked}


def lay_out(
    form: forms.Form,
    shape: type[BaseModel],
    value: BaseModel | None,
    not_asked: Collection[str] = (),
    prefix: str = "",
) -> list[Any]:
    """Add a value's fields to a form. Gives bound fields, and a `Group` for each nested value."""
    layout: list[Any] = []
    for part in _parts(shape, not_asked):
        name = prefix + part.name
        default = None if part.info.is_required() else part.info.default
        held = getattr(value, part.name, default)
        if part.listed:
            for index, item in part.slots(held):
                fields = lay_out(form, part.listed, item, not_asked, f"{name}-{index}-")
                _allow_blank(fields[0].field)
                starts_open = item is not None or part.info.is_required()
                layout.append(Group(f"{part.title} {index + 1}", fields, starts_open))
        elif part.nested:
            fields = lay_out(form, part.nested, held, not_asked, f"{name}-")
            is_in_use = held not in (None, default)
            layout.append(Group(part.title, fields, starts_open=is_in_use or not prefix))
        else:
            form.fields[name] = field_for(part.info, part.title, held)
            layout.append(form[name])
    return layout


def _allow_blank(heading: forms.Field) -> None:
    """An item of a list is left out by leaving its first field empty."""
    if isinstance(heading, forms.ChoiceField):
        heading.widget.choices.insert(0, ("", "Nothing"))


class TypedValue:
    """The JSON `data` that `lay_out`'s fields stand for. What is not `typed` comes from `value`."""

    def __init__(
        self,
        typed: Mapping[str, Any],
        shape: type[BaseModel],
        value: BaseModel | None,
        not_asked: Collection[str] = (),
        prefix: str = "",
    ) -> None:
        self.typed = typed
        self.not_asked = not_asked
        self.sources: Sources = {}
        self.data: dict[str, Any] = (
            value.model_dump(include=_skipped(shape, not_asked), exclude_defaults=True)
            if value
            else {}
        )
        parts = _parts(shape, not_asked)
        self.heading = parts[0].name
        for part in parts:
            name = prefix + part.name
            held = getattr(value, part.name, None)
            if part.listed:
                self._add_list(part, held, name)
            elif part.nested:
                nested = TypedValue(typed, part.nested, held, not_asked, f"{name}-")
                self.data[part.name] = nested.data
                self._add_sources(nested, part.name)
            else:
                self.sources[(part.name,)] = name
                given = typed.get(name, held)
                if given not in (None, "", part.info.default):
                    self.data[part.name] = given

    def _add_list(self, part: _Part, held: tuple[BaseModel, ...] | None, name: str) -> None:
        items = [
            TypedValue(self.typed, part.listed, item, self.not_asked, f"{name}-{index}-")
            for index, item in part.slots(held)
        ]
        wanted = [item for item in items if item.is_wanted]
        if wanted or part.info.is_required():
            self.data[part.name] = [item.data for item in wanted]
        for index, item in enumerate(wanted):
            self._add_sources(item, part.name, index)
        self.sources[(part.name,)] = f"{name}-0-{items[0].heading}"

    def _add_sources(self, nested: "TypedValue", *start: str | int) -> None:
        self.sources |= {(*start, *path): field for path, field in nested.sources.items()}

    @property
    def is_wanted(self) -> bool:
        """Whether it stays in its list. Emptying its first field, its heading, takes it out.

        One that is filled in but was never given a heading stays, so that one is asked for.
        """
        if self.heading in self.data:
            return True
        was_emptied = self.sources[(self.heading,)] in self.typed
        return not was_emptied and any(self.data.values())


def source_of(path: Path, sources: Sources) -> str | None:
    """The field for a value: its list's, if it is one word of a list, or its group's first."""
    for source, field in sources.items():
        shared = min(len(source), len(path))
        if source[:shared] == path[:shared]:
            return field
    return None


class ValueForm(ActionForm):
    """Asks for a new value. Of its nested groups, only the first and those in use are open."""

    def __init__(self, data: Any, shape: type[BaseModel], without: Collection[str] = ()) -> None:
        super().__init__(data)
        self.shape = shape
        self.layout = lay_out(self, shape, None)
        for name, info in shape.model_fields.items():
            if name in without:
                del self.fields[name]
            elif info.is_required():
                self.fields[name].required = True
        groups = [part for part in self.layout if isinstance(part, Group)]
        for group in groups[1:]:
            is_in_use = any(field.data and field.data != "0" for field in group.parts)
            group.starts_open = self.is_bound and is_in_use

    def value(self) -> dict[str, Any]:
        answers = {name: value for name, value in self.cleaned_data.items() if value != ""}
        return TypedValue(answers, self.shape, None).data
