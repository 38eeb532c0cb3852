from crusade.engine.war.board import Decision
from crusade.models import war_of
from crusade.services.war import decisions, phases
from tests.crusade.club import CHARACTER, Club
from tests.crusade.war import WarClub
from warledger.ledger import verification
from warledger.models import Campaign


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


def decide_all(club, **by_name):
    """Each open decision takes the option given for its name, or else its first."""
    choices = {}
    for stored in club.war.decisions:
        decision = Decision.model_validate(stored)
        option = by_name.get(decision.name.replace("-", "_"), decision.options[0].id)
        choices[decisions.id_of(club.campaign, decision)] = option
    decisions.make(**club.as_officer, choices=choices)


def test_a_whole_war_is_verified_and_archived(db):
    club = WarClub("nachmund-gauntlet")
    guardian, despoiler = club.enlist("Guardians", "Despoilers")
    club.declare(alliances=["guardians", "despoilers"])
    for phase in (1, 2, 3):
        for _ in range(2):
            sides = club.sides(guardian, despoiler)
            club.record(*sides, mission="Saboteurs")
            guardian.answer(role="defender")
            despoiler.answer(role="attacker")
        decide_all(club, battle_points="tower", sap="tower")
        phases.reveal(**club.as_officer, phase=phase)
        club.end_phase()

    assert (club.war.verdict, club.scores("campaign-vp")) == ("The Guardians won the war.", [3, 1])
    assert club.differences() == []
    archive = club.api.get(f"{club.path}archive/")
    copy = Campaign.objects.get(pk=club.api.post("archives/", archive)["id"])
    assert (war_of(copy).tables, verification.differences(copy)) == (club.war.tables, [])
    badges = copy.forces.get(name=guardian.name).trackers["nachmund-badges"]
    assert badges["options"] == ["guardian-adepts"]
