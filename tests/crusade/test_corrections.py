from tests.clients import refused
from tests.crusade.club import CHARACTER


def test_a_mistake_three_battles_back(club, force):
    hero, squad, other = force.add(keywords=CHARACTER), force.add(), force.add()
    force.fight(hero, squad.does(kills=2), other)
    wrong = force.fight(hero, squad.does(kills=1, marked=True), other)
    squad.trait(1)
    for _ in range(3):
        force.fight(hero, squad.does(kills=1), other)
    assert (squad.kills, squad.xp) == (6, 10)

    right = force.against_guest(hero, squad, other.does(kills=1, marked=True))
    preview = club.correct(wrong, right, "?dry_run=true")
    moved = {(c["id"], c["field"]): (c["before"], c["after"]) for c in preview["changes"]}
    assert (moved[squad.id, "xp"], squad.xp) == ((10, 6), 10)

    club.correct(wrong, right)
    assert (squad.kills, squad.xp, len(squad.honours), squad.pending_honours) == (5, 6, 1, 0)
    assert "no-honour-owed" in force.rules_flagged
    assert club.differences() == []


def test_voiding_a_battle_puts_both_forces_back(club, force):
    rival = club.force()
    squad, boyz = force.add(), rival.add()
    before = force.read(), rival.read()
    battle = club.record(
        force.side(squad.does(kills=4, marked=True)),
        rival.side(boyz.falls(scar="fatigued"), result="loss"),
    )
    assert club.void(battle)["status"] == "void"
    assert (force.read(), rival.read()) == before


def test_a_point_lost_to_the_cap_is_not_taken_back(club, force):
    force.set_rp(10)
    battle = force.fight(force.add())
    for _ in range(3):
        force.buy("increase-supply-limit")
    club.void(battle)
    assert force.requisition_points == 7


def test_a_purchase_that_a_void_leaves_unpaid_is_named_and_flagged(club, force):
    force.set_rp(0)
    battle = force.fight(force.add(points=1000))
    force.buy("increase-supply-limit")
    recruit = force.add(points=200)
    (flag,) = club.void(battle, "?dry_run=true")["flags_raised"]
    assert "Increase Supply Limit" in flag["message"]
    club.void(battle)
    assert (force.requisition_points, force.rules_flagged) == (0, ["not-enough-rp"])
    assert not recruit.removed


def test_what_is_read_can_be_sent_back_unchanged(club, force):
    squad = force.add(xp=6, traits=[1])
    battle = force.fight(squad.falls(scar_roll=2) | {"kills": 2}, agendas=["headhunters"])
    assert club.correct(battle, club.api.get(f"battles/{battle['id']}/"))["changes"] == []


def test_later_battles_keep_the_blessings_they_were_played_with(club, force):
    squad = force.add()
    scarring = force.fight(squad.falls(scar="fatigued"))
    force.fight(squad, blessings=["what-doesnt-kill-you"], guest_points=4)
    club.void(scarring)
    assert squad.xp == 2
    assert "too-many-blessings" not in force.rules_flagged


def test_only_an_officer_corrects_and_gives_a_reason(club, force):
    battle = force.fight(force.add())
    with refused(403):
        force.api.post(f"battles/{battle['id']}/void/", reason="I lost")
    with refused("required"):
        club.api.post(f"battles/{battle['id']}/void/")
