"""Fixtures, challenges, availability and calendar feeds."""

from datetime import timedelta

from django.utils import timezone

from tests.access.audiences import (
    ANYONE,
    BOTH_SIDES,
    CHIEF,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    IGNORED,
    MEMBER,
    MEMBERS,
    MEMBERS_LINK,
    OFFICERS,
    OMITTED,
    ONE_SIDE,
    OPPONENT,
    OWNER,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READ_ONLY,
    READER,
    READERS,
    YES,
    each,
    seen_by,
)
from tests.access.table import tables
from tests.world import SECRET

page, api = tables()

NIGHT = {"date": str(timezone.localdate() + timedelta(days=30))}
FIXTURES = "campaigns/{club}/fixtures/"
FIXTURE = FIXTURES + "{fixture}/"
# The API does not show a challenge to those whom it does not concern.
UNCONCERNED = {MEMBER: HIDDEN, READER: HIDDEN}


def a_fixture(world):
    world.make("fixture", CHIEF, FIXTURES + "add/", NIGHT, forces=["{force}", "{rival}"])


def a_challenge_to_the_owner(world):
    world.make("fixture", OPPONENT, "challenges/", NIGHT, force="{rival}", opponent="{force}")


def a_challenge_by_the_owner(world):
    world.make("fixture", OWNER, "challenges/", NIGHT, force="{force}", opponent="{rival}")


def an_accepted_challenge(world):
    a_challenge_by_the_owner(world)
    world.post(OPPONENT, "challenges/{fixture}/accept/")


def a_preview(world):
    world.ids["digest"] = world.post(CHIEF, FIXTURES + "preview/", NIGHT)["preview"]


def an_absence(world):
    a_fixture(world)
    world.call(OWNER, "patch", "seats/{club_owner}/availability/", away=[{"first": NIGHT["date"]}])


def a_feed(world):
    address = world.post(OWNER, "seats/{club_owner}/calendar/")["calendar_url"]
    world.ids["feed"] = address.split("/")[-2]


page.get(FIXTURES, PUBLIC, given=a_fixture)
api.get(FIXTURES, READERS, given=a_fixture)
api.get("campaigns/{club}/byes/", READERS)
api.get("fixtures/{fixture}/", READERS, given=a_fixture)
api.get(
    "fixtures/{fixture}/", {MEMBER: YES, READER: OMITTED}, shows="{club_owner}", given=an_absence
)
page.get(FIXTURES, {MEMBER: YES, READER: OMITTED}, shows="cannot play", given=an_absence)

WEEKLY = NIGHT | {"nights": 1, "days_between": 7}
page.form(FIXTURES + "pair/", OFFICERS, WEEKLY | {"apply": "{digest}"}, given=a_preview)
api.post(FIXTURES, OFFICERS, NIGHT)
api.post(FIXTURES + "preview/", OFFICERS, NIGHT, stores=False)

RIVALS = NIGHT | {"first": "{force}", "second": "{rival}"}
page.form(FIXTURES + "new/", OFFICERS, RIVALS)
api.post(FIXTURES + "add/", OFFICERS, NIGHT | {"forces": ["{force}", "{rival}"]})
page.form(FIXTURE + "edit/", OFFICERS, RIVALS | {"points_limit": 500}, given=a_fixture)
api.patch("fixtures/{fixture}/", OFFICERS, {"points_limit": 500}, given=a_fixture)
page.form(FIXTURES + "swap/", OFFICERS, RIVALS | {"first": "{bystanders}"}, given=a_fixture)
api.post(
    FIXTURES + "swap/", OFFICERS, NIGHT | {"forces": ["{bystanders}", "{rival}"]}, given=a_fixture
)
page.form(FIXTURES + "clear/", OFFICERS, NIGHT, given=a_fixture)
api.post(FIXTURES + "clear/", OFFICERS, NIGHT, given=a_fixture)
page.post(FIXTURE + "cancel/", OFFICERS, given=a_fixture)
page.post(FIXTURE + "cancel/", BOTH_SIDES, given=an_accepted_challenge)
api.delete("fixtures/{fixture}/", OFFICERS, given=a_fixture)
page.post(FIXTURE + "start/", BOTH_SIDES, given=a_fixture)
api.post("fixtures/{fixture}/start/", BOTH_SIDES, given=a_fixture)

CHALLENGE = NIGHT | {"force": "{force}", "opponent": "{rival}"}
page.get(FIXTURES + "challenge/", MEMBERS)
page.post(
    FIXTURES + "challenge/", OWNER_OR_OFFICERS | each(IGNORED, MEMBER, MEMBERS_LINK), CHALLENGE
)
api.post("challenges/", OWNER_OR_OFFICERS, CHALLENGE)
api.get("challenges/", seen_by(OWNER, DEPUTY), shows="{fixture}", given=a_challenge_by_the_owner)
for answer in ("accept/", "decline/"):
    page.post(FIXTURE + answer, ONE_SIDE, given=a_challenge_to_the_owner)
    api.post(
        "challenges/{fixture}/" + answer, ONE_SIDE | UNCONCERNED, given=a_challenge_to_the_owner
    )
page.post(FIXTURE + "withdraw/", ONE_SIDE, given=a_challenge_by_the_owner)
api.delete("challenges/{fixture}/", ONE_SIDE | UNCONCERNED, given=a_challenge_by_the_owner)

page.form("seats/{club_owner}/fixtures/availability/", OWNER_OR_OFFICERS, {"weekdays": [1]})
api.get("seats/{club_owner}/availability/", MEMBERS)
api.patch("seats/{club_owner}/availability/", OWNER_OR_OFFICERS, {"weekdays": [1]})

page.form("seats/{club_owner}/fixtures/calendar/", OWNER_OR_OFFICERS)
api.get("seats/{club_owner}/calendar/", OWNER_OR_OFFICERS | {READ_ONLY: FORBIDDEN}, given=a_feed)
api.post("seats/{club_owner}/calendar/", OWNER_OR_OFFICERS)
api.delete("seats/{club_owner}/calendar/", OWNER_OR_OFFICERS, given=a_feed, even_frozen=True)
page.get("calendars/{feed}/fixtures.ics", ANYONE, shows=SECRET, given=a_feed)
page.get("calendars/guess/fixtures.ics", each(HIDDEN, *ANYONE))
