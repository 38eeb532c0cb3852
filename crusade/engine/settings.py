"""Every number and switch in the book, as a setting that a campaign can change."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter
from pydantic.fields import FieldInfo

from crusade.engine.rules import Rules, book
from crusade.engine.tables import Tally
from warledger.core.names import Named


@dataclass(frozen=True)
class Setting:
    key: str
    section: str
    label: str
    field: FieldInfo

    def clean(self, value: object) -> Any:
        """The value as JSON. Raises pydantic's ValidationError."""
        kind: Any = Annotated[(self.field.annotation, None, *self.field.metadata)]
        adapter = TypeAdapter(kind)
        return adapter.dump_python(adapter.validate_python(value), mode="json")

    def read(self, rules: Rules) -> Any:
        place: Any = rules
        for step in self.key.split("."):
            place = _item(place, step) if isinstance(place, tuple) else getattr(place, step)
        return list(place) if isinstance(place, tuple) else place

    def write(self, rules: Rules, as_json: dict[str, Any], value: object) -> None:
        *steps, last = self.key.split(".")
        place: Any = rules
        target: Any = as_json
        for step in steps:
            if isinstance(place, tuple):
                target, place = target[place.index(_item(place, step))], _item(place, step)
            else:
                target, place = target[step], getattr(place, step)
        target[last] = value


def _key(item: Named | Tally) -> str:
    return item.key if isinstance(item, Tally) else item.id


def _item(items: tuple[Named | Tally, ...], key: str) -> Named | Tally:
    return next(item for item in items if _key(item) == key)


@cache
def settings() -> dict[str, Setting]:
    """By key, such as `experience.cap` or `agendas.headhunters.tallies.warlord.xp`."""
    return {
        key: Setting(key, section.title or "", label, field)
        for name, section in Rules.model_fields.items()
        for key, label, field in _walk(getattr(book(), name), name, [], section)
    }


def _walk(
    value: object, key: str, names: list[str], field: FieldInfo
) -> Iterator[tuple[str, str, FieldInfo]]:
    if isinstance(value, BaseModel):
        names = [*names, *(getattr(value, own) for own in ("name", "ask") if hasattr(value, own))]
        for name, inner in type(value).model_fields.items():
            if name in value.model_fields_set:
                yield from _walk(getattr(value, name), f"{key}.{name}", names, inner)
    elif isinstance(value, tuple) and all(isinstance(item, Named | Tally) for item in value):
        for item in value:
            yield from _walk(item, f"{key}.{_key(item)}", names, field)
    elif field.title and not isinstance(value, str):
        yield key, ": ".join([*names[-2:], field.title]), field
