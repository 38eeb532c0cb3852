from crusade.models import war_of
from tests.crusade.war import WarClub
from warledger.ledger import verification
from warledger.models import Campaign


def battle(club, winner, loser):
    fought = club.battle(winner, loser)
    winner.answer(footing="balanced", role="attacker")
    loser.answer(footing="balanced", role="defender")
    return fought


def test_a_whole_war_is_corrected_and_archived(db):
    club = WarClub("pariah-nexus")
    seeker, protector = club.enlist("Seekers", "Protectors")
    club.declare(alliances=["seekers", "protectors"])
    first = battle(club, seeker, protector)
    drafts = [("timely-reinforcements", "strategic-augury"), ("supply-surplus", "none")]
    for seekers, protectors in drafts:
        club.end_phase(choices={"upgrade-seekers": seekers, "upgrade-protectors": protectors})
        battle(club, protector, seeker)
    club.end_phase()
    assert club.scores("strategic-points") == [3, 9]
    assert (seeker.supply_limit, protector.supply_limit) == (1500, 1000)

    club.reverse(first, seeker, protector)
    assert (club.scores("strategic-points"), club.differences()) == ([2, 10], [])

    archive = club.api.get(f"{club.path}archive/")
    copy = Campaign.objects.get(pk=club.api.post("archives/", archive)["id"])
    assert war_of(copy).alliances == club.war.alliances
    assert verification.differences(copy) == []
