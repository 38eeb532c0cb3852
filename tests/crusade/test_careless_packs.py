"""Packs in the hands of players who are late or nosy."""

import pytest

from tests.clients import refused
from tests.crusade.club import Club
from tests.crusade.test_next_season import next_season
from warledger.ledger import verification
from warledger.models import Campaign

STOMPIN = "stompin-points"


@pytest.fixture
def club(db):
    return Club(codexes=True)


@pytest.fixture
def orks(club):
    force = club.force(name="Da Ladz", faction="Orks")
    force.boss = force.recruit("Warboss")
    return force


def report_with_a_secret_agenda(orks, rival):
    side, _ = orks.club.plan(orks, rival)
    orks.api.put(f"{side}muster/", units=[orks.boss.does()])
    orks.api.put(f"{side}orders/", agendas=["skrag-da-killiest-gitz"])
    orks.api.post(f"{side}report/", result="win")


def test_steps_are_still_worked_out_once_codexes_are_off(club, orks):
    battle = orks.fight(orks.boss)
    club.api.post(f"{club.path}packs/", codexes=False)
    assert orks.answer(warlord_slain=True)["steps"] == []

    club.correct(battle, orks.against_guest(orks.boss, result="loss"))
    club.api.post(f"{club.path}packs/", codexes=True)
    assert orks.counters[STOMPIN] == 3
    assert club.differences() == []


def test_the_packs_in_play_give_no_agenda_away(club, orks):
    rival = club.force(faction="")
    report_with_a_secret_agenda(orks, rival)
    assert "gitz-destroyed" in orks.asked
    assert "Killiest" not in str(rival.api.get(f"{club.path}packs/"))


def test_an_officer_learns_no_agenda_from_the_step_that_comes_next(club, orks):
    orks.fight(orks.boss)
    report_with_a_secret_agenda(orks, club.force(club.officer, faction=""))
    (earlier,) = club.api.all("steps/")
    assert club.api.post(f"steps/{earlier['id']}/")["steps"] == []
    assert "gitz-destroyed" in orks.asked


@pytest.fixture
def mustered(db):
    """A force that has taken its step for a battle that is still to be fought."""
    force = Club(book="pariah-nexus").force()
    side, _ = force.club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[force.add().does()])
    force.answer(footing="aggressive", role="attacker")
    return force


def test_an_archive_keeps_no_step_of_a_battle_that_it_leaves_out(mustered):
    club = mustered.club
    assert mustered.trackers
    restored = club.api.post("archives/", club.api.get(f"{club.path}archive/"))
    (force,) = club.api.all("forces/", campaign=restored["id"])
    assert force["trackers"] == {}
    assert verification.differences(Campaign.objects.get(pk=restored["id"])) == []


def test_a_mustered_battle_is_settled_before_the_next_season(mustered):
    with refused("unsettled"):
        next_season(mustered.club)


def test_each_of_two_mustered_battles_keeps_its_own_footing(db):
    force = Club(book="pariah-nexus").force()
    squad = force.add()
    sides = {}
    for footing in ("aggressive", "defensive"):
        sides[footing], _ = force.club.plan(force, f"The {footing} game’s guest")
        force.api.put(f"{sides[footing]}muster/", units=[squad.does()])
        force.answer(footing=footing, role="attacker")

    for footing, agenda in [("aggressive", "first-into-the-fray"), ("defensive", "hold-steady")]:
        offered = force.api.get(sides[footing])["choices"]["agendas"]
        assert agenda in [choice["slug"] for choice in offered]
        force.api.put(f"{sides[footing]}orders/", agendas=[agenda])
        force.api.post(f"{sides[footing]}report/", result="loss")
        assert force.trackers["strategic-footing"] == footing
    assert force.club.differences() == []


def test_the_first_stance_ends_a_muster_that_has_no_waves(db):
    force = Club(book="nachmund-gauntlet").force()
    side, _ = force.club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[force.add().does() for _ in range(3)])
    (step,) = force.answer(role="attacker", muster_waves=True)["steps"]
    first, *_ = step["questions"][0]["options"]
    assert force.answer(stance=first["value"])["steps"] == []
