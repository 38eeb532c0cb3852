"""Form fields made from pydantic's, so that a value's bounds and titles are written once."""

from collections.abc import Collection, Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warledger.campaigns.pages.fields import number
from warledger.campaigns.pages.submitting import ActionForm
from warledger.naming import OneOf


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
    return forms.CharField(
        max_length=most, widget=forms.Textarea({"rows": 2}) if most > 100 else None, **options
    )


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
    """Add a value's fields to a form. Gives bound fields, and a dict for each nested group."""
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
                {
                    "title": f"{info.title} {n + 1}" if many else info.title,
                    "open": many or not prefix or (part is not None and part != info.default),
                    "parts": lay_out(form, inner, part, inner_prefix),
                }
            )
    return layout


def gather(
    cleaned: Mapping[str, Any], shape: type[BaseModel], value: BaseModel | None, prefix: str = ""
) -> dict[str, Any]:
    """The JSON that `lay_out`'s fields stand for. What has no field is kept from `value`."""
    data = {
        name: getattr(value, name)
        for name, info in shape.model_fields.items()
        if value and not info.title
    }
    for name, info, nested in _parts(shape, prefix):
        held = getattr(value, name, None)
        if len(nested) > 1:
            was = iter(held or ())
            parts = [gather(cleaned, inner, next(was, None), at) for at, inner in nested.items()]
            data[name] = [part for part in parts if part.keys() & {"name", "ask"}]
        elif nested:
            ((at, inner),) = nested.items()
            data[name] = gather(cleaned, inner, held, at)
        elif (typed := cleaned.get(prefix + name)) not in (None, "", info.default):
            data[name] = typed
    return data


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
        for group in [part for part in self.layout if isinstance(part, dict)][1:]:
            group["open"] = self.is_bound and any(f.data and f.data != "0" for f in group["parts"])

    def value(self) -> dict[str, Any]:
        return gather(self.cleaned_data, self.shape, None)
