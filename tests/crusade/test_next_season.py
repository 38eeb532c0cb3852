"""A force carried over and played on ends as it would have in one long season, standings apart."""

from copy import copy

import pytest

from tests.clients import refused
from tests.crusade.club import CHARACTER, Club, Force, Unit
from tests.engines.crusade.seasons import LongSeason
from tests.tabs import Tab
from warledger.models import Campaign

FORCE = ["supply_limit", "supply_used", "requisition_points", "crusade_points", "counters", "team"]
OF_ONE_CAMPAIGN = {"id", "page_url", "force", "version"}


def next_season(club, **options):
    started = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True, **options)
    later = copy(club)
    later.campaign = Campaign.objects.get(pk=started["id"])
    later.id = started["id"]
    later.path = f"campaigns/{later.id}/"
    return later


def carried(force, club):
    return Force(club, club.campaign.forces.get(name=force.row.name))


def start_the_next_season(season):
    season.club = next_season(season.club)
    season.forces = [carried(force, season.club) for force in season.forces]
    season.units = {
        force: [Unit(force, card.pk) for card in force.row.cards.all()] for force in season.forces
    }


def without_ids(card):
    honours = [honour | {"id": None} for honour in card["honours"]]
    return {key: card[key] for key in card.keys() - OF_ONE_CAMPAIGN} | {"honours": honours}


def totals(season):
    forces = [force.read() for force in (*season.forces, season.club.force(name="Newcomers"))]
    return (
        [[force[key] for key in FORCE] for force in forces],
        [[without_ids(card) for card in force["cards"] + force["fallen"]] for force in forces],
    )


def test_two_seasons_end_with_the_rows_of_one_long_one(db):
    """`tests/engines` plays more seeds."""
    unbroken = LongSeason(Club(), seed=0)
    broken = LongSeason(Club(), seed=0)
    for season in (unbroken, broken):
        season.play(2)
        season.settle_tests()
    start_the_next_season(broken)
    for season in (unbroken, broken):
        season.play(2)
    assert totals(broken) == totals(unbroken)


@pytest.mark.parametrize("fought", [True, False])
def test_the_founding_enhancement_is_open_only_if_it_was(club, force, fought):
    hero = force.add(keywords=CHARACTER)
    if fought:
        force.fight(hero)
    offers = club.api.all(f"{carried(force, next_season(club)).path}offers/")
    assert [bool(o["hindrances"]) for o in offers if o["kind"] == "renowned-heroes"] == [fought]


def test_an_honour_kept_by_ruling_is_not_offered_again(club, force):
    squad = force.add(xp=6, traits=[1])
    squad.adjust(xp=-3)
    later = carried(force, next_season(club))
    assert Unit(later, later.cards[0]["id"]).adjust(xp=3)["pending_honours"] == 0


def test_the_fallen_come_along(club, force):
    force.api.delete(force.add(name="The Lost", xp=3).path)
    later = carried(force, next_season(club))
    assert [(card["name"], card["xp"]) for card in later.fallen] == [("The Lost", 3)]
    assert (later.supply_used, later.flags) == (0, [])


def test_a_newcomer_gets_the_base_supply(club):
    club.api.post(f"{club.path}chapters/", name="Late", base_supply=1750)
    assert next_season(club).force().supply_limit == 1750


def test_a_deputy_starts_it_with_the_same_roles(club, force):
    club.appoint(force)
    Tab(force.browser, f"/{club.path}next-season/").press("Start season", name="Two")
    roles = Campaign.objects.get(name="Two").seats.values_list("account", "is_officer", "is_chief")
    assert list(roles) == [
        (club.officer.account_id, True, True),
        (force.row.seat.account_id, True, False),
    ]


def test_a_half_not_reported_is_not_lost_unasked(club, force):
    rival = club.force()
    sides = [force.side(force.add()), {"force": rival.id, "result": "loss"}]
    force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    with refused("unsettled"):
        next_season(club)
    assert next_season(club, override="They have left").campaign.forces.count() == 2
