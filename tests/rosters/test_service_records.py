"""The XP, honours, scars and totals in a Crusade export."""

import pytest

from tests.crusade import exports
from tests.rosters.tree_exports import as_json, as_xml, model, pick, weapon, zipped
from warledger.rosters import Award, RosterError, ServiceRecord, Standing, read_roster

WRITTEN = {
    "json": as_json,
    "ros": as_xml,
    "rosz": lambda tree: zipped({"force.ros": as_xml(tree)}),
    "battlescribe": lambda tree: as_xml(exports.without_groups(tree)),
}


def read(*rows, army=()):
    return read_roster(exports.export(*rows, army=army))


def service_record(*entries, **fields):
    (unit,) = read(exports.unit("Overlord", 85, *entries, **fields)).units
    return unit.service


@pytest.mark.parametrize("form", WRITTEN)
def test_a_record_reads_the_same_in_every_file(form):
    lord = exports.unit(
        "Overlord (Heroic)",
        85,
        exports.trait("Stubborn"),
        exports.relic("Old Orb", "Antiquity", 2),
        weapon("Staff", pick("Old Orb upgrade", group="Crusade Relic Upgrades")),
        exports.modifications(),
        exports.modified("Blade", "Finely Balanced (BS/WS+1)", "Precise"),
        exports.champion("Patient Champions"),
        exports.scar("Limp"),
        exports.LEGENDARY_VETERANS,
        xp=33,
        kills=7,
        played=5,
        lived=4,
    )
    army = read_roster(WRITTEN[form](exports.crusade(lord)))
    (unit,) = army.units
    tier = "" if form == "battlescribe" else "Antiquity"

    assert (unit.name, unit.points, army.unread) == ("Overlord", 85, ())
    assert unit.wargear == ("1x Staff", "1x Blade")
    assert unit.service == ServiceRecord(
        xp=33,
        kills=7,
        battles_fought=5,
        battles_survived=4,
        awards=(
            Award("trait", "Stubborn", 1),
            Award("relic", "Old Orb", 2, weapon="Staff", tier=tier),
            Award("ability", "Patient Champions", 1),
            Award("scar", "Limp", -1),
            Award("weapon-modification", "Finely Balanced and Precise", weapon="Blade"),
        ),
        legendary_veterans=True,
        crusade_points=4,
    )


def test_headings_may_be_selections_with_no_costs():
    card = pick(
        "Crusade",
        pick("Battle Traits", pick("For Characters", pick("Stubborn"))),
        pick("Battle Honours", pick("Relics", pick("Old Orb"))),
        pick("Battle Scar: Limp"),
    )
    assert service_record(
        card, weapon("Blade", pick("Weapon Modifications", pick("Keen")))
    ).awards == (
        Award("trait", "Stubborn"),
        Award("relic", "Old Orb"),
        Award("scar", "Limp"),
        Award("weapon-modification", "Keen", weapon="Blade"),
    )


def test_an_entry_has_the_worth_that_the_file_gives_it():
    boon = exports.honour("Iron Bargain", "Pacts::Major Boons", 2)
    burden = pick("Old Debt", group="Crusade::Burdens", costs={"Crusade Points": -1})
    assert service_record(boon, burden, exports.scar("Red Thirst", 0)).awards == (
        Award("trait", "Iron Bargain", 2),
        Award("scar", "Old Debt", -1),
        Award("scar", "Red Thirst", 0),
    )


def test_tallies_and_badges_are_counters_and_not_honours():
    badge = pick("Veteran Tally", group=f"{exports.HONOURS}::Long War Battle Honours", number=4)
    trophy = exports.relic("Trophy Pole") | {"selections": [pick("Helmets", number=2)]}
    service = service_record(badge, trophy, pick("Oath", group="Crusade"), xp=7)

    assert [award.name for award in service.awards] == ["Trophy Pole"]
    assert service.counters == (("Veteran Tally", 4), ("Helmets", 2), ("Oath", 1))


def test_each_modified_weapon_is_an_honour_and_so_is_one_that_was_never_picked():
    bearers = [model(name, exports.modified("Rifle", name)) for name in ("Brutal", "Precise")]
    assert service_record(*bearers, exports.modifications(3)).awards == (
        Award("weapon-modification", "Brutal", weapon="Rifle"),
        Award("weapon-modification", "Precise", weapon="Rifle"),
        Award("weapon-modification", "Weapon Modification"),
    )


def test_experience_may_be_only_a_cost():
    assert service_record(costs={"Crusade: Experience": 8}) == ServiceRecord(xp=8)


def test_a_rank_without_experience_is_shown():
    army = read(exports.unit("Overlord (Heroic)", 85))
    assert army.unread == ("Overlord: Heroic, without Experience Points",)


@pytest.mark.parametrize("entry", [exports.modifications(500), exports.trait("Odd", "many")])
def test_an_absurd_record_is_refused(entry):
    with pytest.raises(RosterError, match=r"limit of 50|not a number"):
        service_record(entry)


def test_a_total_with_no_row_is_zero_whatever_a_codex_counts():
    hunger = pick("Battles Played", number=2, group="Devouring Worlds")
    army = read(exports.order_of_battle(hunger, supply=1200), exports.unit("Overlord", 85))
    assert army.standing == Standing(1200, 0, 0, 0, counters=(("Battles Played", 2),))
    assert army.unread == ()


def test_units_outside_the_nested_army_are_benched_and_none_is_doubled():
    lord = exports.unit("Overlord", 85, customName="Ahmes")
    warriors = exports.unit("Necron Warriors", 90, xp=1)
    army = read(lord, warriors, army=[lord, warriors])
    assert [(unit.name, unit.benched) for unit in army.units] == [
        ("Necron Warriors", True),
        ("Overlord", False),
        ("Necron Warriors", False),
    ]
    assert [unit.benched for unit in read(lord).units] == [False]
