"""A force carried over and played on ends as it would have in one long season, standings apart."""

from contextlib import suppress
from copy import copy
from functools import partial

import pytest

from tests.clients import ApiError, refused
from tests.crusade.club import CHARACTER, Club, Force, Unit
from tests.engines.crusade.seasons import Season
from tests.tabs import Tab
from warledger.models import Campaign

FORCE = ["supply_limit", "supply_used", "requisition_points", "crusade_points", "counters", "team"]
OF_ONE_CAMPAIGN = {"id", "page_url", "force", "version"}
GLORY = {"counter": "Glory", "counter_change": 1}
HOUSE_RULES = {
    "counters": [{"name": "Glory", "on": "force"}],
    "requisitions": [{"name": "Acclaim", "rp": 0, "reward": {"extra_marks": 1, **GLORY}}],
}


def next_season(club, **options):
    started = club.api.post(f"{club.path}next-season/", name="Two", carry_over=True, **options)
    later = copy(club)
    later.campaign = Campaign.objects.get(pk=started["id"])
    later.id = started["id"]
    later.path = f"campaigns/{later.id}/"
    return later


def carried(force, club):
    return Force(club, club.campaign.forces.get(name=force.row.name))


class LongSeason(Season):
    """Adds what leaves a mark on a force that none of its totals shows."""

    def paperwork(self):
        force = self.random.choice(self.forces)
        unit = self.random.choice(self.units[force])
        hero = self.units[force][0]
        early = {"kind": "trait", "table": "infantry", "roll": self.random.randint(1, 6)}
        chapter = {"name": "Onwards", "base_supply": self.random.choice([1200, 1500, 2000])}
        marked = [{**one.does(), "marked": True} for one in self.units[force][:2]]
        attempts = [
            partial(self.club.api.post, f"{unit.path}honours/", early, override="A gift"),
            partial(self.club.api.post, f"{self.club.path}chapters/", chapter),
            partial(force.buy, "renowned-heroes", hero, enhancement="A banner", points=10),
            partial(force.buy, "acclaim"),
            partial(unit.adjust, xp=self.random.choice([-6, 6])),
            partial(force.fight, *marked),
        ]
        return self.random.choice([*attempts, *[super().paperwork()] * 4])

    def settle_tests(self):
        for unit in (unit for units in self.units.values() for unit in units):
            for scar in ("fatigued", "battle-weary", "deep-scars", "disgraced"):
                if unit.pending_tests:
                    with suppress(ApiError):
                        unit.settle(scar=scar)

    def move_on(self):
        self.club = next_season(self.club)
        self.forces = [carried(force, self.club) for force in self.forces]
        self.units = {f: [Unit(f, card.pk) for card in f.row.cards.all()] for f in self.forces}

    def books(self):
        def plain(card):
            honours = [honour | {"id": None} for honour in card["honours"]]
            return {key: card[key] for key in card.keys() - OF_ONE_CAMPAIGN} | {"honours": honours}

        forces = [force.read() for force in (*self.forces, self.club.force(name="Newcomers"))]
        return [
            ([force[key] for key in FORCE], [*map(plain, force["cards"] + force["fallen"])])
            for force in forces
        ]


@pytest.mark.parametrize("seed", range(4))
def test_two_seasons_end_as_one_long_one(db, seed):
    endings = []
    for breaks in (False, True):
        season = LongSeason(Club(), seed)
        season.club.house(**HOUSE_RULES)
        season.play(2)
        season.settle_tests()
        if breaks:
            season.move_on()
        season.play(2)
        endings.append(season.books())
    assert endings[0] == endings[1]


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
