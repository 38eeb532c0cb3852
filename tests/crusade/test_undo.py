import pytest

from tests.clients import refused


def test_a_purchase_is_undone_once(force):
    force.add()
    force.buy("increase-supply-limit")
    force.undo()
    assert (force.requisition_points, force.supply_limit) == (5, 1000)
    with refused("nothing-to-undo"):
        force.undo()


def test_a_roll_cannot_be_escaped(force, app_dice):
    squad = force.add(xp=6, owed=True)
    app_dice.append(1)
    squad.take("trait", table="infantry")
    with refused("escapes-a-roll"):
        force.undo()
    force.fight(squad.falls())
    with refused("escapes-a-roll"):
        force.undo()


def test_an_undone_report_goes_back_to_its_draft(club, force):
    squad = force.add()
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[squad.does()])
    for _ in range(2):
        battle = force.api.post(f"{side}report/", result="win", units=[squad.does(kills=9)])
        force.undo()
        assert (force.api.get(f"battles/{battle['id']}/")["status"], squad.xp) == ("planned", 0)
    recruit = force.add()
    force.api.put(f"{side}muster/", units=[recruit.does()])
    force.api.post(f"{side}report/", result="loss")
    assert (recruit.xp, force.losses, club.differences()) == (1, 1, [])


@pytest.mark.parametrize("officer", [False, True])
def test_undoing_a_half_leaves_the_opponents(club, officer):
    force = club.force(seat=club.officer if officer else None)
    rival = club.force()
    for own, side, result in zip(
        (force, rival), club.plan(force, rival), ("win", "loss"), strict=True
    ):
        own.api.put(f"{side}muster/", units=[own.add().does()])
        own.api.post(f"{side}report/", result=result)
    force.undo()
    assert (force.battle_tally, rival.battle_tally) == (0, 1)


def test_what_others_have_built_on_stays(club, force):
    squad = force.add()
    club.api.post("battles/", force.against_guest(squad))
    with refused("built-upon"):
        force.undo()


def test_undoing_and_calling_off_finds_the_same_roll(club, force, app_dice):
    squad = force.add()
    app_dice.append(1)
    for _ in range(2):
        side, _ = club.plan(force, "A guest")
        force.api.put(f"{side}muster/", units=[squad.does()])
        assert force.api.post(f"{side}rolls/", card=squad.id)["roll"] == 1
        battle = force.api.post(f"{side}report/", result="win")
        force.undo()
        force.api.delete(f"battles/{battle['id']}/")
