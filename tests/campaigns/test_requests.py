"""A request that is repeated, or that races another, has one effect."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.clients import Api, ApiError, refused
from tests.crusade.club import Club

SUPPLY = {"kind": "increase-supply-limit"}
racing = pytest.mark.django_db(transaction=True)


def at_once(*calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except ApiError as error:
            return error.errors[0]["code"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def buying(force, key=None):
    api = Api(force.row.seat.account)
    return lambda: api.post(f"{force.path}requisitions/", SUPPLY, key=key)


def test_a_key_gives_the_first_answer_and_refuses_another_body(force):
    assert buying(force, "a")() == buying(force, "a")()
    with refused("request-key-reused"):
        force.api.post(f"{force.path}cards/", key="a", name="Squad", points=1)
    assert force.requisition_points == 4


def test_a_refusal_does_not_use_up_its_key(force):
    force.set_rp(0)
    with refused("not-enough-rp"):
        buying(force, "a")()
    force.set_rp(1)
    assert buying(force, "a")()["price"] == 1


@racing
def test_one_call_sent_twice_at_once():
    force = Club().force()
    first, second = at_once(buying(force, "a"), buying(force, "a"))
    assert (first, force.requisition_points) == (second, 4)


@racing
def test_two_tabs_spend_the_last_rp():
    force = Club().force()
    force.set_rp(1)
    assert at_once(buying(force), buying(force)).count("not-enough-rp") == 1
    assert (force.requisition_points, force.supply_limit) == (0, 1200)


@racing
def test_officer_and_player_change_one_card_at_once():
    force = Club().force()
    squad = force.add()
    at_once(lambda: squad.adjust(xp=2), lambda: force.api.patch(squad.path, name="Renamed"))
    assert (squad.xp, squad.name) == (2, "Renamed")


@racing
def test_both_opponents_report_at_once():
    club = Club()
    forces = club.force(), club.force()
    reports = []
    for force, side, result in zip(forces, club.plan(*forces), ("win", "loss"), strict=True):
        force.api.put(f"{side}muster/", units=[force.add().does()])
        reports.append(lambda f=force, s=side, r=result: f.api.post(f"{s}report/", result=r))
    at_once(*reports)
    assert [battle["status"] for battle in club.api.all("battles/")] == ["confirmed"]
    assert (forces[0].wins, forces[1].losses, club.differences()) == (1, 1, [])
