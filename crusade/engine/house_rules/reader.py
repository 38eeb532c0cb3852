"""Makes a pack of JSON that someone sent, or refuses it whole with its faults named."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from crusade.engine import rules
from crusade.engine.house_rules import faults, ids
from crusade.engine.house_rules.faults import MOST_FAULTS, NOT_A_PACK, BadPack, Fault
from crusade.engine.house_rules.pack import KINDS, MOST, NO_HOUSE_RULES, Pack
from crusade.engine.rules import Rules
from crusade.engine.settings import settings


def read(data: object, book: Rules | None = None, current: Pack = NO_HOUSE_RULES) -> Pack:
    """A pack to replace the `current` house rules of a campaign that has this copy of the book."""
    return _read(data, book or rules.book(), current, adding=False)


def read_addition(data: object, book: Rules, current: Pack) -> Pack:
    """A pack to add to the `current` house rules, whose counters it may use."""
    return _read(data, book, current, adding=True)


def _read(data: object, book: Rules, current: Pack, adding: bool) -> Pack:
    if not isinstance(data, Mapping) or _is_another_kind_of_file(data):
        raise BadPack([Fault(NOT_A_PACK)])
    identified = ids.with_ids(_with_lists_cut_short(data), book, current, adding)

    found = list(islice(faults.faults_of(identified, book, current, adding), MOST_FAULTS + 1))
    if found:
        raise BadPack(found)

    pack = Pack.model_validate(identified)
    cleaned = {key: settings()[key].clean(value) for key, value in pack.settings.items()}
    pack = pack.model_copy(update={"settings": cleaned})
    if clashes := list(faults.clashing_settings(book, pack)):
        raise BadPack(clashes)
    return pack


def _with_lists_cut_short(data: Mapping[str, Any]) -> dict[str, Any]:
    """One entry too many is enough to refuse a list, so the rest need not be looked at."""
    shortened = dict(data)
    for kind in KINDS:
        if isinstance(data.get(kind), list):
            shortened[kind] = data[kind][: MOST + 1]
    return shortened


def _is_another_kind_of_file(data: Mapping[str, Any]) -> bool:
    """Such as an army list, or an archive or a force, whose `format` is its name."""
    foreign_keys = data.keys() - Pack.model_fields.keys()
    if not foreign_keys:
        return False
    return len(foreign_keys) == len(data) or isinstance(data.get("format"), str)
