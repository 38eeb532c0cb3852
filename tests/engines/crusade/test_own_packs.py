"""An officer's own pack has the same lists, trackers, effects and limits as a published one."""

import pytest

from crusade.engine.house_rules import BadPack
from tests.engines.ledger import refused

HELD = {"hold": {"held": 1}}


def hold(**more):
    return {"name": "Hold", "tallies": [{"ask": "Held", "xp": 1, "most": 1}], **more}


@pytest.mark.parametrize(
    "faction", ["Space Marines", "Ultramarines", "space marines (Salamanders)"]
)
def test_an_agenda_can_be_for_one_faction(club, faction):
    club.house(agendas=[hold(needs={"factions": ["Adeptus Astartes"]})])
    marines = club.force(faction=faction)
    marines.fight(marines.add(), agendas=["hold"])
    tyranids = club.force(faction="Tyranids")
    with refused("not-eligible"):
        tyranids.fight(tyranids.add(), agendas=["hold"])


@pytest.mark.parametrize(("holding", "rp"), [(1, 6), (2, 8), (3, 8)])
def test_a_forces_reward_is_paid_once(club, force, holding, rp):
    club.house(agendas=[hold(bonuses=[{"tally": "Held", "at_least": 2, "reward": {"rp": 2}}])])
    force.fight(*(force.add().does(agendas=HELD) for _ in range(holding)), agendas=["hold"])
    assert force.requisition_points == rp


def test_a_question_for_the_army_is_a_step(club, force):
    question = {"ask": "Flags raised", "most": 6, "every": 2, "reward": {"xp": 1, "rp": 1}}
    club.house(agendas=[{"name": "Raise", "army_questions": [question]}])
    squad = force.add()
    force.fight(squad, force.add(), agendas=["raise"])
    force.answer(raise_flags_raised=5, raise_flags_raised_unit=squad)
    assert (squad.xp, force.requisition_points, force.open_steps) == (3, 8, [])


def test_a_granted_perk_ends_with_its_uses_or_its_battles(club, force):
    voucher = {"number": "price", "only": "Increase Supply Limit", "to": 0, "uses": 2, "battles": 1}
    club.house(missions=[{"name": "Raid", "reward": {"perks": [voucher]}}])
    squad = force.add()
    force.fight(squad, mission="Raid")
    assert [force.buy("increase-supply-limit").price for _ in range(3)] == [0, 0, 1]
    force.fight(squad, mission="Raid")
    assert force.buy("increase-supply-limit").price == 0
    force.fight(squad)
    assert force.buy("increase-supply-limit").price == 1


def test_an_honours_perk_applies_while_it_is_held_and_explains_itself(club, force):
    favoured = {"name": "Favoured", "family": "Boons", "for_rank": True}
    perks = [{"number": "mark-xp", "by": 2}, {"number": "out-of-action", "by": 1}]
    club.house(families=[{"name": "Boons", "most": 1}], awards=[favoured | {"perks": perks}])
    squad = force.add(xp=6, owed=True)
    squad.take("award", award="favoured")
    force.fight(squad.falls(roll=1) | {"marked": True})
    lines = [(line["text"], line["amount"]) for line in squad.history[-1]["lines"]]
    assert (squad.xp, squad.pending_tests) == (12, 0)
    assert ("Favoured", 2) in lines


def test_a_tracker_opens_a_requisition_that_is_priced_in_a_counter(club, force):
    club.house(
        counters=[{"name": "Glory"}],
        trackers=[{"name": "Sworn"}],
        requisitions=[
            {"name": "Swear", "rp": 0, "reward": {"tracker": "Sworn"}},
            {"name": "Feast", "price": {"glory": 3}, "needs": {"trackers": {"sworn": []}}},
        ],
    )
    force.set(glory=4)
    with refused("not-eligible"):
        force.buy("feast")
    force.buy("swear")
    force.buy("feast")
    with refused("counter-too-low"):
        force.buy("feast")
    assert force.count("glory") == 1


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        ({"awards": [{"name": "A", "family": "Gifts"}]}, "no family of honours called “Gifts”"),
        ({"scars": [{"name": "A", "needs": {"rank": "Elder"}}]}, "no rank called “Elder”"),
        ({"missions": [{"name": "A", "reward": {"tracker": "Oath"}}]}, "no tracker called “Oath”"),
        (
            {"scar_tables": [{"name": "A", "faces": ["Lame"] + ["core"] * 5}]},
            "no scar called “Lame”",
        ),
        ({"agendas": [hold(bonuses=[{"tally": "Lost"}])]}, "no question called “Lost”"),
        ({"requisitions": [{"name": "A", "price": {"zeal": 1}}]}, "no counter called “zeal”"),
    ],
)
def test_a_reference_to_nothing_is_named(club, pack, said):
    with pytest.raises(BadPack, match=said):
        club.house(**pack)
