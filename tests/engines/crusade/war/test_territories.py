import pytest

from tests.engines.crusade.war.club import WarClub

RP_A_BATTLE = {"when": "battle", "reward": {"rp": 1}}


@pytest.fixture
def club():
    club = WarClub()
    club.forces = club.enlist("North", "South", "North")
    return club


def outcome(club, territory):
    return club.state.war.territories[territory].history[-1].outcome


def test_the_winner_takes_the_territory_and_a_draw_leaves_it(club):
    north, south, _ = club.forces
    hive = club.territory("Hive", holder=south)
    club.battle(north, south, "draw", territory=hive)
    assert club.holder_of(hive) == south.id
    club.battle(north, south, territory=hive)
    assert (club.holder_of(hive), outcome(club, hive)) == (north.id, "taken")


def test_a_draw_can_free_a_territory_but_only_one_that_was_defended(club):
    north, south, ally = club.forces
    hive = club.territory("Hive", holder=north)
    club.set_map(draw="frees")
    club.battle(ally, south, "draw", territory=hive)
    assert club.holder_of(hive) == north.id
    club.battle(north, south, "draw", territory=hive)
    assert club.holder_of(hive) is None


def test_a_guest_who_wins_drives_the_holder_out(club):
    north, *_ = club.forces
    hive = club.territory("Hive", holder=north)
    club.record(
        north.side(north.squad, result="loss"),
        {"result": "win", "crusade_points": 0},
        territory=hive,
    )
    assert (club.holder_of(hive), outcome(club, hive)) == (None, "freed")


def test_only_neighbours_are_taken_once_a_force_has_landed(club):
    north, south, _ = club.forces
    club.set_map(neighbours_only=True)
    port = club.territory("Port")
    road = club.territory("Road", neighbours=[port])
    hive = club.territory("Hive", neighbours=[road])
    for territory in (port, hive, road):
        club.battle(north, south, territory=territory)
    assert [club.holder_of(one) for one in (port, road, hive)] == [north.id, north.id, None]
    assert outcome(club, hive) == "out-of-reach"


def test_home_ground_falls_only_if_the_settings_allow_and_can_always_be_retaken(club):
    north, south, _ = club.forces
    home = club.territory("Home", holder=south, home_of=south)
    club.territory("Outpost", holder=south)
    club.battle(north, south, territory=home)
    assert (club.holder_of(home), outcome(club, home)) == (south.id, "home-ground")
    club.set_map(home_can_fall=True, neighbours_only=True)
    club.battle(north, south, territory=home)
    assert club.holder_of(home) == north.id
    club.battle(south, north, territory=home)
    assert club.holder_of(home) == south.id


def test_a_team_defends_together_is_paid_together_and_keeps_what_a_leaver_took(club):
    north, south, ally = club.forces
    club.set_map(held_by="teams")
    hive = club.territory("Hive", holder=north, income=RP_A_BATTLE)
    club.battle(ally, south, territory=hive)
    assert (club.holder_of(hive), outcome(club, hive)) == (north.id, "held")
    assert ally.requisition_points == south.requisition_points + 1
    club.join(north, "South")
    assert club.holder_of(hive) == ally.id


def test_a_territory_pays_once_taken_after_battles_or_as_a_chapter_begins(club):
    north, south, _ = club.forces
    club.territory("Forge", holder=north, income={"when": "chapter", "reward": {"supply": 100}})
    shrine = club.territory("Shrine", income={"when": "taken", "reward": {"xp": 3}})
    club.battle(north, south, territory=shrine)
    club.battle(north, south, territory=shrine)
    club.begin_chapter("Two")
    assert (north.squad.xp, south.squad.xp) == (5, 2)
    assert (north.supply_limit, south.supply_limit) == (1100, 1000)


def test_a_correction_moves_the_territory_and_all_that_it_has_paid_since(club):
    north, south, ally = club.forces
    mine = club.territory("Mine", income=RP_A_BATTLE, campaign_points=2)
    first = club.battle(north, south, territory=mine)
    club.battle(north, ally)
    club.battle(south, ally)
    assert (north.requisition_points, south.requisition_points) == (9, 7)
    club.correct(first, *club.sides(north, south, "loss"))
    assert (north.requisition_points, south.requisition_points) == (7, 9)
    assert club.state.war.territory_points() == {south.id: 2}
