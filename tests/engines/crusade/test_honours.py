import pytest

from tests.engines.crusade.club import CHARACTER
from tests.engines.ledger import refused

TITAN = {"keywords": ["VEHICLE", "TITANIC"], "weapons": ["Cannon"]}


def test_an_honour_has_to_be_earned(force):
    with refused("no-honour-owed"):
        force.add().trait(1)


def test_a_relic_needs_its_rank_and_exists_once(force):
    holder = force.add(xp=31, owed=True, keywords=CHARACTER)
    holder.take("relic", relic="sigil-of-sol")
    with refused("relic-rank"):
        force.add(xp=30, owed=True, keywords=CHARACTER).take("relic", relic="shadesplinter-cloak")
    heir = force.add(xp=31, owed=True, keywords=CHARACTER)
    with refused("relic-held"):
        heir.take("relic", relic="sigil-of-sol")
    holder.remove()
    heir.take("relic", relic="sigil-of-sol")
    assert heir.crusade_points == 2


def test_a_relic_keeps_its_keyword_limits(force):
    with refused("relic-keyword"):
        force.add(xp=31, owed=True, keywords=CHARACTER).take("relic", relic="shard-of-dying-light")


@pytest.mark.parametrize(
    ("keywords", "tables"),
    [
        (["INFANTRY", "CHARACTER"], {"infantry", "character"}),
        (["CHARACTER", "MONSTER"], {"character", "vehicle"}),
        (["BEAST"], set()),
    ],
)
def test_trait_tables_follow_keywords(force, keywords, tables):
    for table in ("character", "vehicle", "infantry", "mounted"):
        unit = force.add(xp=6, owed=True, keywords=keywords)
        if table in tables:
            unit.trait(1, table)
        else:
            with refused("trait-table"):
                unit.trait(1, table)
    unit = force.add(xp=6, owed=True, keywords=keywords)
    unit.take("weapon-modification", weapon="Claws", rolls=[1, 2])
    assert unit.crusade_points == 1


def test_a_titanic_character_doubles_all_but_its_relics(force):
    titan = force.add(xp=51, owed=True, keywords=["CHARACTER", "VEHICLE", "TITANIC"])
    titan.trait(1, "vehicle")
    titan.take("weapon-modification", weapon="Cannon", rolls=[1, 2])
    titan.take("relic", relic="master-crafted-armour")
    titan.take("relic", relic="sigil-of-sol")
    force.fight(titan.falls(scar="fatigued"))
    assert titan.crusade_points == force.crusade_points == 6


def test_a_titanic_units_crusade_points_through_its_life(force):
    titan = force.add(xp=16, owed=True, **TITAN)
    titan.trait(1, "vehicle")
    points = [titan.crusade_points]
    titan.take("weapon-modification", weapon="Cannon", rolls=[1, 2])
    points.append(titan.crusade_points)
    force.fight(titan.falls(scar="fatigued"))
    points.append(titan.crusade_points)
    force.fight(titan.falls(honour=titan.honours[0].id))
    assert [*points, titan.crusade_points] == [2, 4, 3, 1]


def test_a_full_card_drops_an_honour_or_declines(force):
    squad = force.add(xp=16, traits=[1, 2])
    squad.adjust(pending_honours=3)
    squad.trait(3)
    with refused("honour-limit"):
        squad.trait(4)
    squad.trait(4, replaces=squad.honours[0].id)
    squad.decline()
    assert (len(squad.honours), squad.crusade_points, squad.pending_honours) == (3, 3, 0)
