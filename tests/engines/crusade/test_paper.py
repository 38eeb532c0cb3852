from uuid import uuid4

import pytest

from crusade.engine import paper, rules

RULES = rules.book()


@pytest.mark.parametrize(
    ("text", "slugs"),
    [
        ("Rifle: Brutal (S+1) and Master-worked (D+1)", ("brutal", "master-worked")),
        ("Death Incarnate (Aura)", ("death-incarnate",)),
        ("Mounted Guerrillas", ("mounted-guerillas",)),
        ("Elite Crow", ()),
    ],
)
def test_a_name_finds_the_rules_own_entry(text, slugs):
    assert paper.honour_named(RULES, text, uuid4()).slugs == slugs


@pytest.mark.parametrize(
    ("kind", "name", "weapon"),
    [
        ("relic", "Old Fang: Blade", "Blade"),
        ("weapon-modification", "Rifle: Keen", "Rifle"),
        ("ability", "Patient Champions", ""),
    ],
)
def test_an_honour_that_the_rules_lack_reads_back_as_written(kind, name, weapon):
    entry = {"kind": kind, "slug": "", "name": name, "crusade_points": 3}
    read = paper.honour_named(RULES, paper.describe(entry), uuid4())
    assert (read.kind, read.name, read.weapon, read.crusade_points) == (kind, name, weapon, 3)


def test_a_scar_reads_back_as_written():
    rust = paper.scar_named(RULES, paper.describe({"name": "Rust", "crusade_points": -2}))
    assert (rust.name, rust.crusade_points) == ("Rust", -2)
    assert paper.scar_named(RULES, paper.describe({"name": "Fatigued"})) == "fatigued"
