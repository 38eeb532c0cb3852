from tests.crusade.club import CHARACTER, Club


def test_a_battle_entered_whole_leaves_out_a_unit_that_never_arrived(db):
    club = Club(book="nachmund-gauntlet")
    force = club.force()
    warlord = force.add(keywords=CHARACTER)
    squad = force.add()
    repelled = squad.does(agendas={"repel-the-foe": {"slain": 2}})
    force.fight(warlord.falls(), repelled, warlord=warlord.id, agendas=["repel-the-foe"])
    force.answer(role="defender")
    force.answer(absent_units=[warlord.id])
    force.answer(repel_the_foe_wave=True)

    assert (warlord.xp, warlord.battles_fought, squad.xp) == (0, 0, 3)
    assert (force.open_steps, club.differences()) == ([], [])
