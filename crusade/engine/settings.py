"""The book's numbers and switches, as settings that a campaign can change.

A setting is a value that the book gives for a field marked `AsSetting`. Its key is the path to that
value, with each entry of a list known by its id: `agendas.headhunters.tallies.warlord.xp`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter
from pydantic.fields import FieldInfo

from crusade.engine.rules import Rules, book
from crusade.engine.tables import SETTING, Tally
from warledger.core.names import RuleEntry

# A label names at most this many of the entries that its setting is inside.
ENTRIES_IN_A_LABEL = 2


@dataclass(frozen=True)
class Setting:
    path: tuple[str, ...]
    section: str
    label: str
    field: FieldInfo

    @property
    def key(self) -> str:
        return ".".join(self.path)

    def clean(self, value: object) -> Any:
        """The value as JSON. Raises pydantic's ValidationError."""
        kind: Any = Annotated[(self.field.annotation, *self.field.metadata)]
        adapter = TypeAdapter(kind)
        return adapter.dump_python(adapter.validate_python(value), mode="json")

    def is_in(self, rules: Rules) -> bool:
        """False for a copy of the book that is older than the setting's entry."""
        return self._holder(rules) is not None

    def read(self, rules: Rules) -> Any:
        value = getattr(self._holder(rules), self.path[-1])
        return list(value) if isinstance(value, tuple) else value

    def write(self, dumped_rules: dict[str, Any], value: object) -> None:
        self._holder(dumped_rules)[self.path[-1]] = value

    def _holder(self, rules: Rules | dict[str, Any]) -> Any:
        holder: Any = rules
        for name in self.path[:-1]:
            holder = _part(holder, name)
        return holder


def _part(whole: Any, name: str) -> Any:
    """A field by its name, or an entry by its id. None if there is no such part."""
    if isinstance(whole, tuple):
        return next((entry for entry in whole if _part(entry, "id") == name), None)
    if isinstance(whole, dict):
        return whole.get(name)
    return getattr(whole, name, None)


@cache
def settings() -> dict[str, Setting]:
    """Those of today's book, by key."""
    found: list[Setting] = []
    for name, field in Rules.model_fields.items():
        found += _settings_in(getattr(book(), name), (name,), field.title or "", [])
    return {setting.key: setting for setting in found}


def settings_of(copy: Rules) -> dict[str, Setting]:
    """Those that a campaign's copy of the book has a value for, by key."""
    return {key: setting for key, setting in settings().items() if setting.is_in(copy)}


def _settings_in(
    value: object, path: tuple[str, ...], section: str, entry_names: list[str]
) -> Iterator[Setting]:
    if isinstance(value, RuleEntry):
        entry_names = [*entry_names, value.name]
    elif isinstance(value, Tally):
        entry_names = [*entry_names, value.ask]

    if isinstance(value, tuple):
        for entry in value:
            if isinstance(entry, RuleEntry | Tally):
                yield from _settings_in(entry, (*path, entry.id), section, entry_names)
    elif isinstance(value, dict):
        for key, entry in value.items():
            yield from _settings_in(entry, (*path, key), section, entry_names)
    elif isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if name not in value.model_fields_set:
                continue
            if SETTING in field.metadata:
                label = ": ".join([*entry_names[-ENTRIES_IN_A_LABEL:], field.title or name])
                yield Setting((*path, name), section, label, field)
            else:
                yield from _settings_in(getattr(value, name), (*path, name), section, entry_names)
