"""Packs in the hands of players who are late or nosy."""

import pytest

from tests.crusade.club import Club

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
