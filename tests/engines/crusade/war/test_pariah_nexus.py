import pytest

from crusade.engine import orders
from crusade.engine.war.phases import verdict
from crusade.packs.pariah_nexus import what_comes_next
from tests.engines.crusade.club import CHARACTER
from tests.engines.crusade.war.club import WarClub
from tests.engines.ledger import refused

BADGES = "pariah-nexus-badges"
FOOTING = {"footing": "balanced", "role": "attacker"}


@pytest.fixture
def club():
    club = WarClub("pariah-nexus")
    club.forces = club.enlist("Seekers", "Protectors", "Interlopers")
    club.declare()
    return club


def battle(club, force, opponent, result="win", **more):
    header = club.battle(force, opponent, result, **more)
    force.answer(**FOOTING)
    opponent.answer(**FOOTING)
    return header


def fight(force, result="win", **answers):
    force.fight(force.squad, result=result)
    force.answer(**FOOTING, **answers)


def draft(club, seekers="none", protectors="none", interlopers="none", **more):
    return club.end_phase(
        upgrade_seekers=seekers,
        upgrade_protectors=protectors,
        upgrade_interlopers=interlopers,
        **more,
    )


def test_a_phase_ranks_the_alliances_and_they_draft_from_last_place_up(club):
    seeker, protector, interloper = club.forces
    (rich,) = club.enlist("Protectors")
    battle(club, seeker, protector, points_limit=2000)
    battle(club, protector, interloper, points_limit=3000)
    battle(club, seeker, interloper, "draw")
    battle(club, seeker, interloper)
    assert club.scores("campaign-points") == [7, 5, 5]
    protector.set_rp(4)
    rich.set_rp(9)
    seeker.adjust(supply_limit=1200 - seeker.supply_limit)

    with refused("choice-needed"):
        draft(club, "supply-surplus", "supply-surplus", "strategic-augury")
    phase = draft(club, "timely-reinforcements", "supply-surplus", "strategic-augury")
    assert phase.count == [
        "Campaign points: Seekers 7, Protectors 5, Interlopers 5.",
        "A tie goes to the most victories: Protectors 1, Interlopers 0.",
        "The Seekers are the victor. Strategic points: +2.",
        "The Protectors are the runner-up. Strategic points: +1.",
        "The draft goes from last place up: "
        "the Interlopers, then the Protectors, then the Seekers.",
        "The Interlopers take Strategic Augury. 1 Strategic point for the alliance.",
        "The Protectors take Supply Surplus. 3 RP for each member.",
        "The Seekers take Timely Reinforcements. 500 more Supply Limit for each member.",
    ]
    assert club.scores("strategic-points") == [2, 1, 1]
    assert (protector.requisition_points, rich.requisition_points) == (7, 10)
    assert seeker.supply_limit == 1700
    ranks, taken = club.war.tables
    assert [row.cells for row in ranks.rows] == [("Seekers", "Protectors")]
    assert (taken.rows[0].label, taken.rows[0].cells) == ("Strategic Augury", ("Interlopers", 2))

    question, _ = draft(club).choices[0]
    assert len([option for option in question.options if option.id != "none"]) == 7


def test_lots_settle_what_victories_cannot(club):
    phase = draft(club, lots=("interlopers", "seekers", "protectors"))
    assert club.scores("strategic-points") == [1, 0, 2]
    assert "by lot: the Interlopers, then the Seekers, then the Protectors." in phase.count[2]


def test_an_empty_alliance_is_not_ranked_and_does_not_draft():
    club = WarClub("pariah-nexus")
    club.enlist("Interlopers")
    club.declare()
    club.end_phase(upgrade_interlopers="none")
    assert club.scores("strategic-points") == [0, 0, 2]
    assert club.war.tables[0].rows[0].cells == ("Interlopers", "Nobody")


@pytest.mark.parametrize(
    ("fragments", "ending"),
    [
        (3, "The Protectors won the war."),
        (2, "The war was drawn between the Seekers and the Protectors."),
    ],
)
def test_the_members_fragments_break_a_tie_for_the_war(club, fragments, ending):
    seeker, protector, interloper = club.forces
    (ally,) = club.enlist("Protectors")
    draft(club, lots=("interlopers", "seekers"))
    draft(club, lots=("seekers", "interlopers"))
    seeker.set(blackstone_fragments=4)
    protector.set(blackstone_fragments=2)
    ally.set(blackstone_fragments=fragments)
    interloper.set(blackstone_fragments=20)
    club.end_phase(lots=("protectors", "interlopers"))
    assert club.scores("strategic-points") == [4, 4, 3]
    assert verdict(club.war) == ending


def test_a_correction_changes_the_ranks_and_the_order_of_the_draft(club):
    seeker, protector, _ = club.forces
    first = battle(club, seeker, protector)
    draft(club, seekers="supply-surplus", protectors="strategic-augury")
    assert club.scores("strategic-points") == [2, 2, 0]
    club.correct(first, *club.sides(seeker, protector, "loss"))
    assert club.scores("strategic-points") == [1, 3, 0]
    assert [row.label for row in club.war.tables[1].rows] == ["Supply Surplus", "Strategic Augury"]


def test_might_of_antiquity_gives_a_character_a_relic(club):
    seeker, *_ = club.forces
    captain = seeker.add(keywords=CHARACTER)
    seeker.add(keywords=[*CHARACTER, "EPIC HERO"])
    draft(club, "might-of-antiquity")
    assert [option.id for option in seeker.questions[0].options] == [captain.id]
    seeker.answer(bearer=[captain], relic="veil-of-ancients")
    assert captain.honour_slugs == ["veil-of-ancients"]


def test_excellence_through_adversity_gives_infantry_xp(club):
    seeker, *_ = club.forces
    second = seeker.add()
    seeker.add(keywords=CHARACTER)
    draft(club, "excellence-through-adversity")
    assert len(seeker.questions[0].options) == 2
    seeker.answer(infantry=second)
    assert (seeker.squad.xp, second.xp) == (0, 7)


def test_a_force_with_no_unit_for_an_upgrade_is_told_so(club):
    seeker, protector, _ = club.forces
    protector.squad.remove()
    draft(club, "might-of-antiquity", "excellence-through-adversity")
    assert seeker.open_steps == protector.open_steps == []
    assert any("no CHARACTER can take" in line.text for line in seeker.lines)
    assert any("no INFANTRY unit can" in line.text for line in protector.lines)


def test_hoarded_noctilith_counts_towards_a_badge(club):
    _, protector, _ = club.forces
    protector.set(blackstone_fragments_gained=8, times_salvaged=1)
    for _ in range(3):
        fight(protector)
    assert protector.tracked(BADGES) == []
    draft(club, protectors="hoarded-noctilith")
    assert protector.count("blackstone-fragments") == 2
    assert protector.tracked(BADGES) == ["protector-adepts"]


def test_underestimated_threat_changes_both_sides_blessings_for_a_phase(club):
    seeker, protector, _ = club.forces
    draft(club, "underestimated-threat")
    protector.muster(protector.squad)
    assert protector.asked == ["threat-faced", "footing", "role", "advantage"]
    protector.answer(**FOOTING, threat_faced=True)
    assert orders.blessings_for(protector.state, [], own=0, opponent=10) == 1
    protector.fight(protector.squad)
    assert orders.blessings_for(protector.state, [], own=0, opponent=10) == 2

    seeker.muster(seeker.squad)
    seeker.answer(**FOOTING, threat_underdog=True)
    assert orders.blessings_for(seeker.state, [], own=0, opponent=5) == 2
    seeker.fight(seeker.squad)

    draft(club)
    for force in (seeker, protector):
        force.muster(force.squad)
        assert force.asked == ["footing", "role", "advantage"]


@pytest.mark.parametrize("upgrade", ["orbital-bombardment", "fortified-defences"])
def test_an_ability_for_the_next_battle_is_shown_until_it_is_fought(club, upgrade):
    seeker, *_ = club.forces
    draft(club, upgrade)
    assert any("next battle" in sentence for sentence in what_comes_next(seeker.state))
    fight(seeker)
    assert seeker.tracked("alliance-upgrade") is None


def test_teleport_arrays_are_recalled_with_advantage_and_reach_a_late_member(club):
    draft(club, "teleport-arrays-armed")
    (late,) = club.enlist("Seekers")
    for advantage in (False, True):
        lines_before = len(late.lines)
        fight(late, advantage=advantage)
        assert any("Deep Strike" in line.text for line in late.lines[lines_before:]) == advantage


@pytest.mark.parametrize(
    ("team", "counter", "deeds"),
    [
        ("Seeker", "blackstone_upgrades_bought", (2, 3, 5)),
        ("Protector", "times_salvaged", (1, 3, 5)),
        ("Interloper", "battles_with_advantage", (3, 3, 5)),
    ],
)
@pytest.mark.parametrize("last_met", ["fragments", "wins", "deeds"])
def test_each_badge_needs_all_three_of_its_goals(club, team, counter, deeds, last_met):
    (force,) = club.enlist(f"{team}s")
    tiers = zip(("adepts", "warriors", "conquerors"), (10, 20, 30), (3, 5, 8), deeds, strict=True)
    for tier, fragments, wins, needed in tiers:
        badge = f"{team.lower()}-{tier}"
        force.set(blackstone_fragments_gained=fragments - (last_met == "fragments"))
        force.set(**{counter: needed - (last_met == "deeds")})
        while force.results.count("win") < wins - (last_met == "wins"):
            fight(force)
        fight(force, "draw")
        assert badge not in force.tracked(BADGES)
        force.set(blackstone_fragments_gained=fragments, **{counter: needed})
        fight(force, "win" if last_met == "wins" else "draw")
        assert force.tracked(BADGES)[-1] == badge


def test_a_purchase_earns_a_badge_and_a_correction_takes_it_back(club):
    seeker, protector, interloper = club.forces
    captain = protector.add(keywords=CHARACTER)
    seeker.set(blackstone_fragments=15, blackstone_fragments_gained=15)
    seeker.set(blackstone_upgrades_bought=1)
    protector.set(blackstone_fragments=10, blackstone_fragments_gained=10)
    first = battle(club, seeker, interloper)
    for force in (seeker, seeker, protector, protector, protector):
        fight(force)
    seeker.buy("buy-empathic-disinclinator")
    protector.buy("salvage-blackstone", captain)
    assert seeker.tracked(BADGES) == ["seeker-adepts"]
    assert protector.tracked(BADGES) == ["protector-adepts"]
    assert any("badge is Seeker Warriors" in text for text in what_comes_next(seeker.state))

    club.correct(first, *club.sides(seeker, interloper, "loss"))
    assert seeker.tracked(BADGES) == []


def test_a_force_with_no_alliance_earns_no_badge_and_is_asked_nothing_more(club):
    (loner,) = club.enlist("")
    draft(club, "underestimated-threat")
    loner.set(blackstone_fragments_gained=30, blackstone_upgrades_bought=5)
    for _ in range(3):
        fight(loner)
    loner.muster(loner.squad)
    assert (loner.tracked(BADGES), loner.asked) == ([], ["footing", "role", "advantage"])
