"""Armageddon's war in the ledger. Its rules are tested on the engine."""

from crusade.models import CrusadeCard, OrderOfBattle, war_of
from crusade.packs import catalogue
from crusade.services import packs
from crusade.services.war import adjustments
from tests.crusade.war import WarClub
from warledger.ledger import verification
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign

FORCE_TOTALS = ("team", "requisition_points", "supply_limit", "counters", "trackers")


def play_two_phases(first_result, goal):
    """`first_result` is the Gatebreakers', and `goal` is the one that it leads them to."""
    club = WarClub("armageddon")
    club.forces = club.enlist("Gatebreakers", "Desecrators", "Marauders")
    gatebreaker, desecrator, marauder = club.forces
    club.declare()
    club.first = club.battle(gatebreaker, desecrator, first_result)
    gatebreaker.answer(role="attacker")
    desecrator.answer(role="defender")
    club.end_phase()

    gatebreaker.buy("increase-supply-limit")
    club.record(
        gatebreaker.side(gatebreaker.squad, gatebreaker.add(), result="draw"),
        marauder.side(marauder.squad, marauder.add(), marauder.add(), result="draw"),
    )
    gatebreaker.answer(role="attacker", **{goal: True})
    marauder.answer(role="defender", escalation=True)
    club.end_phase()
    return club


def rows_of(campaign):
    war = war_of(campaign)
    forces = OrderOfBattle.objects.filter(campaign=campaign).order_by("team")
    cards = CrusadeCard.objects.filter(force__campaign=campaign).order_by("force__team", "xp")
    return (
        [alliance["scores"] for alliance in war.alliances],
        war.tables,
        list(forces.values(*FORCE_TOTALS)),
        list(cards.values("xp", "trackers")),
    )


def test_a_corrected_war_equals_one_entered_right_and_asks_only_what_is_new(db):
    right = play_two_phases("loss", "strengthen-the-imperator-line")
    club = play_two_phases("win", "reclaim-the-lost-hives")
    gatebreaker, desecrator, _ = club.forces
    assert (club.scores("campaign-points"), gatebreaker.supply_limit) == ([1, 0, 0], 1250)

    club.reverse(club.first, gatebreaker, desecrator)
    assert [force.asked for force in club.forces] == [["strengthen-the-imperator-line"], [], []]
    gatebreaker.answer(strengthen_the_imperator_line=True)
    assert (club.scores("campaign-points"), gatebreaker.supply_limit) == ([0, 1, 0], 1200)
    assert rows_of(club.campaign) == rows_of(right.campaign)
    assert club.differences() == []


def test_a_whole_war_awards_its_badge_and_travels_in_an_archive(db):
    club = WarClub("armageddon")
    gatebreaker, _ = club.enlist("Gatebreakers", "Marauders")
    club.declare()
    for _phase in range(4):
        gatebreaker.fight(gatebreaker.squad)
        gatebreaker.answer(role="attacker")
        if gatebreaker.open_steps:
            gatebreaker.answer(light_in_the_dark=True)
        club.end_phase()

    gatebreaker.row.refresh_from_db()
    assert gatebreaker.row.trackers["armageddon-badges"]["options"] == ["liberators-of-thoraddis"]
    assert (club.scores("campaign-points")[0], club.differences()) == (3, [])

    archive = club.api.get(f"{club.path}archive/")
    copy = Campaign.objects.get(pk=club.api.post("archives/", archive)["id"])
    assert (rows_of(copy), verification.differences(copy)) == (rows_of(club.campaign), [])


def test_a_war_takes_its_books_newest_copy_and_reminds_of_adjusted_points(db, monkeypatch):
    older = catalogue.copy_of("armageddon").replace("extra-command-points", "older-tracker")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(catalogue, "copy_of", lambda _: older)
        club = WarClub("armageddon")
        (gatebreaker,) = club.enlist("Gatebreakers")
    assert packs.mends(club.campaign) == ["Armageddon has been mended."]

    club.declare()
    club.campaign.refresh_from_db()
    assert packs.mends(club.campaign) == []

    for _phase in range(3):
        club.end_phase(options=WriteOptions(override="Nobody played"))
    adjustment = {"alliance": "gatebreakers", "score": "campaign-points", "amount": 2}
    adjustments.adjust(**club.as_officer, **adjustment, reason="Won on paper")
    gatebreaker.row.refresh_from_db()
    assert gatebreaker.row.trackers["extra-command-points"]["options"] == ["2"]
    assert club.differences() == []
