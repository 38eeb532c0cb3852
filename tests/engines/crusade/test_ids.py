"""Which id each entry of a pack gets."""

import json
from copy import deepcopy

import pytest

from crusade.engine import facts, house_rules
from crusade.engine.fold import fold
from crusade.engine.house_rules import BadPack
from crusade.engine.rules import book, book_as_json, from_copy
from crusade.engine.settings import settings, settings_of

VOWS = {"id": "oaths", "name": "Vows"}
RENAMED = house_rules.read({"counters": [VOWS]})


def added(current=RENAMED, rules=None, **pack):
    """As the service loads a pack: added to those in force, then checked whole."""
    rules = rules or book()
    both = current.plus(house_rules.read_addition(pack, rules, current))
    return house_rules.read(both.as_json(), rules, current)


def names(entries):
    return {entry.id: entry.name for entry in entries}


def test_an_entry_without_an_id_is_the_one_that_has_its_name():
    pack = added(counters=[{"name": "VOWS", "most": 3}])
    assert [(counter.id, counter.most) for counter in pack.counters] == [("oaths", 3)]


def test_a_new_entry_takes_no_id_that_a_renamed_one_holds():
    pack = added(counters=[{"name": "Oaths"}])
    assert names(pack.counters) == {"oaths": "Vows", "oaths-2": "Oaths"}


def test_a_pack_of_format_1_finds_the_entry_that_it_made_under_any_name():
    assert names(added(format=1, counters=[{"name": "Oaths"}]).counters) == {"oaths": "Oaths"}


def test_a_pack_that_replaces_the_rules_finds_it_too():
    pack = house_rules.read({"counters": [{"name": "Oaths"}]}, book(), RENAMED)
    assert names(pack.counters) == {"oaths": "Oaths"}


def test_a_name_comes_before_a_slug():
    pack = added(format=1, counters=[{"name": "Oaths"}, {"name": "Vows"}])
    assert names(pack.counters) == {"oaths": "Vows", "oaths-2": "Oaths"}


@pytest.mark.parametrize("reference", ["oaths", "Vows", "vows", "Oaths"])
def test_a_reward_gives_its_counter_by_id_or_by_name(reference):
    pack = added(missions=[{"name": "Raid", "reward": {"counter": reference, "counter_change": 1}}])
    assert pack.missions[0].reward.counter == "oaths"


def test_an_entry_replaces_the_one_that_the_campaigns_book_calls_so():
    copy = deepcopy(book_as_json())
    next(scar for scar in copy["scars"] if scar["id"] == "fatigued")["name"] = "Weary"
    pack = added(rules=from_copy(json.dumps(copy)), scars=[{"name": "Weary"}, {"name": "Fatigued"}])
    assert names(pack.scars) == {"fatigued": "Weary", "fatigued-2": "Fatigued"}


def test_a_question_keeps_its_id_and_its_parts():
    reworded = {"id": "swear", "name": "Swear", "tallies": [{"id": "kept", "ask": "Vows held"}]}
    questions = [{"ask": "Vows held"}, {"ask": "Kept", "part_of": "vows-held"}]
    pack = added(added(agendas=[reworded]), agendas=[{"name": "Swear", "tallies": questions}])
    assert [(tally.id, tally.part_of) for tally in pack.agendas[0].tallies] == [
        ("kept", None),
        ("kept-2", "kept"),
    ]


def test_traits_with_one_name_are_one_trait_until_one_is_renamed():
    traits = [{"name": "Elite Crew"}, {"name": "Tough"}, {"name": "Tough"}]
    pack = added(trait_tables=[{"name": "Ork", "traits": traits}])
    assert [trait.id for trait in pack.trait_tables[0].traits] == ["elite-crew", "tough", "tough"]

    edited = pack.as_json()
    edited["trait_tables"][0]["traits"][2]["name"] = "Fast"
    table = house_rules.read(edited, book(), pack).trait_tables[0]
    assert [trait.id for trait in table.traits] == ["elite-crew", "tough", "fast"]


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ({"counters": [{"id": "other", "name": "vows"}]}, "That name is already used"),
        ({"scars": [{"id": "lame", "name": "Fatigued"}]}, "That name is already used"),
        ({"requisitions": [{"name": "Fresh Recruits"}]}, "That name is already used"),
        ({"requisitions": [{"id": "fresh-recruits", "name": "Levy"}]}, "That id is already used"),
        ({"counters": [VOWS, VOWS | {"name": "Zeal"}]}, "That id is already used"),
        ({"counters": [{"id": "Not A Slug", "name": "Zeal"}]}, "An id is lower-case words"),
        ({"agendas": [{"id": [], "name": "Hunt", "tallies": [{"id": {}}]}]}, "id: Give text"),
    ],
)
def test_an_id_or_a_name_that_cannot_be_a_key_is_refused(pack, fault):
    with pytest.raises(BadPack, match=fault):
        added(**pack)


def test_an_entry_with_no_name_is_not_also_asked_for_an_id():
    with pytest.raises(BadPack) as refusal:
        added(counters=[{}])
    assert [fault.path for fault in refusal.value.faults] == [("counters", 0, "name")]


def test_a_campaign_has_no_settings_for_an_entry_that_the_book_gained_later():
    older = from_copy(json.dumps(book_as_json() | {"agendas": book_as_json()["agendas"][:1]}))
    key = "agendas.headhunters.tallies.warlord.xp"
    assert key in settings().keys() - settings_of(older).keys()
    pack = house_rules.read({"settings": {key: 9}}, older)
    assert house_rules.apply(older, pack).agendas == older.agendas


def test_a_campaign_keeps_its_own_requisition_when_the_book_gains_one_of_that_name():
    own = house_rules.read({"requisitions": [{"name": "Sock Darning", "rp": 2}]})
    darning = {"id": "sock-darning", "name": "Sock Darning"}
    later_book = from_copy(json.dumps({"requisitions": {"sock_darning": darning}}))
    pack = added(own, later_book, counters=[{"name": "Oaths"}])
    assert house_rules.apply(later_book, pack).requisition["sock-darning"].rp == 2


def test_a_pack_folds_alike_before_and_after_it_is_stored(club, force):
    club.house(relics=[{"name": "Crown"}])
    force.write(facts.ForceOpened, requisition_points=12, imported=True)
    force.add(xp=6, owed=True, keywords=["CHARACTER"]).take("relic", relic="crown")
    stored = [facts.FACTS.validate_python(fact.model_dump(mode="json")) for fact in club.story]
    older_book = from_copy(json.dumps({"scoring": {"win": 4}}))
    assert fold(older_book, club.story).forces == fold(older_book, stored).forces


def test_a_list_that_is_too_long_is_refused_and_not_cut_short():
    counters = [{"name": f"Counter {number}"} for number in range(300)]
    with pytest.raises(house_rules.BadPack, match="at most 200"):
        house_rules.read({"counters": counters})
