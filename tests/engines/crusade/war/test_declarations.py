from tests.engines.crusade.war.club import WarClub
from tests.engines.ledger import refused


def test_a_campaign_has_one_war():
    club = WarClub("tyrannic-war")
    club.declare()
    with refused("war-declared"):
        club.declare()


def test_a_war_that_is_begun_again_forgets_the_decisions_of_the_void_one():
    club = WarClub("nachmund-gauntlet")
    club.enlist("Guardians")
    club.declare()
    (decision,) = club.open_decisions("guardians")
    club.decide("guardians", decision.name, decision.options[0].id)
    club.void(club.war.declared.id)
    club.declare()
    assert club.open_decisions("guardians") == [decision]
