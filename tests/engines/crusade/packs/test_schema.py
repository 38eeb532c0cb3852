"""What every published pack must get right, whatever its rules are."""

import sys
from collections import Counter
from itertools import product

import pytest
from pydantic import BaseModel

from crusade.engine import published, tables
from crusade.engine.house_rules import KINDS, Pack, references
from crusade.engine.house_rules.pack import entries_in
from crusade.packs import catalogue
from crusade.steps import handles
from tests.engines.crusade.club import CORE_RULES
from warledger import datasheets
from warledger.core.names import by_id, slugify

every_pack = pytest.mark.parametrize("pack_id", catalogue.listed())
TRACKER_HANDLES = {
    handles.Flag: "flag",
    handles.Choice: "choice",
    handles.Choices: "set",
    handles.Post: "unit",
    handles.Records: "records",
}


def rules_with(pack_id):
    copies = {"book": "", "codex": "", catalogue.listed()[pack_id].kind: catalogue.copy_of(pack_id)}
    return published.rules_for(CORE_RULES, house=Pack(), **copies)


def parts(value, kind):
    """Every value of a kind inside another."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, BaseModel):
        for name in type(value).model_fields:
            yield from parts(getattr(value, name), kind)
    elif isinstance(value, tuple):
        for part in value:
            yield from parts(part, kind)


def entries_of(pack):
    """By the name of their list, with traits as one more."""
    lists = {kind: list(pack.entries(kind)) for kind in KINDS}
    traits = {trait for table in pack.trait_tables for trait in map(repr, table.traits)}
    every_trait = {repr(trait): trait for table in pack.trait_tables for trait in table.traits}
    return lists | {"traits": [every_trait[trait] for trait in traits]}


@every_pack
def test_it_is_named_as_its_file_and_its_faction(pack_id):
    pack = catalogue.load(pack_id)
    assert pack.id == pack_id == slugify(pack.name)
    assert set(pack.factions) <= set(datasheets.factions())
    assert pack.kind == "book" or catalogue.codex_for(pack.name).id == pack_id
    assert not pack.settings


@every_pack
def test_each_entry_says_what_it_does_under_an_id_of_its_own(pack_id):
    pack = catalogue.load(pack_id)
    lists = entries_of(pack)
    held = lists["traits"] + lists["relics"] + lists["awards"] + lists["scars"]
    for entries in [*lists.values(), held]:
        assert [key for key, count in Counter(e.id for e in entries).items() if count > 1] == []
    for entry in held + lists["agendas"] + lists["blessings"] + lists["requisitions"]:
        assert entry.effect, entry.id
        assert entry.id.startswith(slugify(entry.name)), entry.id


def test_no_codex_takes_an_id_from_a_book_or_the_core_rules():
    books = [CORE_RULES, *(rules_with(book.id) for book in catalogue.of_kind("book"))]
    for rules, codex in product(books, catalogue.of_kind("codex")):
        for kind, entries in entries_of(catalogue.load(codex.id)).items():
            taken = rules.trait.values() if kind == "traits" else entries_in(rules, kind)
            assert not by_id(entries).keys() & by_id(taken).keys(), (rules.book, codex.id)


@every_pack
def test_whatever_it_refers_to_is_there(pack_id):
    pack = catalogue.load(pack_id)
    dangling = references.dangling(pack, rules_with(pack_id))
    assert [(reference.path, reference.id) for reference in dangling] == []
    for needs in parts(pack, tables.Needs):
        assert set(needs.factions) <= set(datasheets.factions())


@every_pack
def test_its_system_names_only_what_its_lists_have(pack_id):
    rules = rules_with(pack_id)
    system = catalogue.system_of(pack_id)
    listed = {entry.id for kind in KINDS for entry in entries_in(rules, kind)} | rules.trait.keys()
    assert system.entries <= listed

    package = f"crusade.packs.{pack_id.replace('-', '_')}"
    modules = [
        module for name, module in sys.modules.items() if f"{name}.".startswith(f"{package}.")
    ]
    for handle in [value for module in modules for value in vars(module).values()]:
        if isinstance(handle, handles.Number):
            assert handle.id in rules.counter
        elif type(handle) in TRACKER_HANDLES:
            assert rules.tracker[handle.id].kind == TRACKER_HANDLES[type(handle)]


@every_pack
def test_each_requisition_agenda_and_victor_bonus_does_something(pack_id):
    pack = catalogue.load(pack_id)
    with_a_rule = set().union(*(catalogue.system_of(one).entries for one in pack.systems))
    for entry in pack.requisitions + pack.missions:
        does_something = entry.reward != tables.Reward() or entry.by_step or entry.id in with_a_rule
        assert does_something, entry.id
    for agenda in pack.agendas:
        asks = agenda.tallies or agenda.army_questions
        assert asks or agenda.by_step or agenda.id in with_a_rule, agenda.id
