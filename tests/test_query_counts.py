from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clients import Api, signed_in
from tests.crusade.club import Club
from tests.dominatus.event import TWO
from tests.world import World


def counts(world):
    found = {}
    # A process reads each entry once, which would cost whichever page came first a query.
    world.club.differences()
    for person in ("officer", "owner"):
        account = world.people[person]
        clients = {True: Api(account).client, False: signed_in(account)}
        for route, url in world.urls():
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                clients[route.startswith("api/")].get(url)
            found[person, route, world.event.id in url] = len(queries)
    return found


def test_no_page_makes_more_queries_as_a_campaign_grows(db):
    world = World()
    before = counts(world)
    club = world.club
    force = world.force
    for _ in range(3):
        rival = club.force()
        veteran = force.add(xp=16, traits=[1], owed=True)
        club.record(force.side(veteran.falls()), rival.side(rival.add(), result="loss"))
        club.plan(force, rival)
        force.buy("increase-supply-limit")
        for alliance in TWO:
            world.event.seat(alliance)
    world.event.play_round(keep=False)
    grown = {key: (before[key], now) for key, now in counts(world).items() if now > before[key]}
    assert not grown, grown


def test_the_campaign_page_stays_in_budget_with_everything_waiting(
    db, django_assert_max_num_queries
):
    club = Club()
    deputy = club.force()
    force = club.force()
    rival = club.force()
    club.appoint(deputy)
    deputy.add(name="Veterans", xp=6, owed=True)
    club.plan(deputy, force)
    club.plan(deputy, rival)
    club.plan(force, rival)
    battle = club.record(force.side(force.add()), rival.side(rival.add(), result="loss"))
    rival.api.post(f"sides/{battle['sides'][1]['id']}/dispute/", note="We drew")
    browser = deputy.browser
    with django_assert_max_num_queries(12):
        page = browser.get(f"/{club.path}")
    actions = sorted(task.label for task in page.context["waiting"])
    assert actions == ["Choose honour", "Muster", "Muster", "See the battle"]
    assert "1–0–0" in page.text
