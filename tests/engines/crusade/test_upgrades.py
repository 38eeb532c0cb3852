import json
from copy import deepcopy
from uuid import uuid4

import pytest
from pydantic import ValidationError

from crusade.engine import facts
from crusade.engine.rules import book, book_as_json, from_copy
from crusade.engine.upgrades import line_with_counter_id, to_format_2

CARD = {"id": uuid4(), "kind": "card-opened", "force": uuid4(), "card": uuid4()}
OLD_RELIC = {"id": uuid4(), "kind": "relic", "name": "Old Fang", "relic_points": 3}
VETERAN = CARD | {"honours": [OLD_RELIC], "scars": ["fatigued", {"name": "Rust’s Bite"}]}


def read(payload):
    untouched = deepcopy(payload)
    fact = facts.FACTS.validate_python(to_format_2(payload))
    assert payload == untouched
    return fact


def test_house_rules_get_their_keys_as_ids():
    questions = [
        {"slug": "", "ask": "Oaths kept", "reward": {"counter": "Old Oaths", "counter_change": 1}},
        {"slug": "Hard Ones", "ask": "At a cost", "part_of": "oaths-kept"},
    ]
    stored = {
        "format": 1,
        "counters": [{"name": "Old Oaths"}],
        "agendas": [{"name": "Swear", "tallies": questions}],
        "trait_tables": [{"name": "Ork", "traits": [{"name": "½ Dead"}]}],
    }
    pack = read({"id": uuid4(), "kind": "house-rules-set", "pack": stored}).pack
    oaths_kept, at_a_cost = pack.agendas[0].tallies
    assert (oaths_kept.id, at_a_cost.id) == ("oaths-kept", "hard-ones")
    assert oaths_kept.reward.counter == pack.counters[0].id == "old-oaths"
    assert pack.trait_tables[0].traits[0].id == "½-dead"


def test_a_battle_gets_the_id_of_its_mission():
    stored = {"id": uuid4(), "kind": "battle-fought", "mission": "RELIC hunt", "sides": []}
    battle = read(stored | {"points_limit": 1000, "played_on": "2026-01-01"})
    assert (battle.mission, battle.mission_id) == ("RELIC hunt", "relic-hunt")


def test_an_opening_balance_keeps_its_relics_worth_and_its_own_scars():
    opened = read(VETERAN)
    assert opened.honours[0].crusade_points == 3
    assert opened.scars == ("fatigued", facts.HeldScar(id="rusts-bite", name="Rust’s Bite"))


def test_the_facts_inside_a_proposal_are_upgraded_too():
    proposal = {"id": uuid4(), "kind": "proposal", "force": uuid4(), "summary": "A veteran"}
    assert read(proposal | {"facts": [VETERAN]}).facts == (read(VETERAN),)


@pytest.mark.parametrize(
    "damaged",
    [
        {"kind": ["card-opened"]},
        {"kind": "house-rules-set", "pack": []},
        {"kind": "house-rules-set", "pack": {"agendas": [{"name": 1, "tallies": [{"ask": []}]}]}},
        {"kind": "battle-fought", "mission": 1},
        {"kind": "proposal", "facts": [1, {"kind": "card-opened", "scars": 1, "honours": [1]}]},
    ],
)
def test_a_damaged_fact_is_left_for_validation_to_refuse(damaged):
    with pytest.raises(ValidationError):
        read(damaged)


def test_a_copy_of_the_book_without_ids_gets_the_books():
    def without_ids(part):
        if isinstance(part, list):
            return [without_ids(inner) for inner in part]
        if not isinstance(part, dict):
            return part
        slug = {"slug": part["id"]} if "ask" in part else {}
        return {key: without_ids(inner) for key, inner in part.items() if key != "id"} | slug

    copy = deepcopy(book_as_json())
    copy["agendas"] = without_ids(copy["agendas"][:1])
    assert from_copy(json.dumps(copy)).agendas == book().agendas[:1]


def test_a_stored_line_gets_the_id_of_its_counter():
    assert line_with_counter_id({"counter": "Old Oaths"})["counter_id"] == "old-oaths"
    assert line_with_counter_id({"text": "Fielded"}) == {"text": "Fielded"}
