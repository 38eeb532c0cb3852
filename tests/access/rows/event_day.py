"""Check-in, tables' names, the round clock and announcements."""

from tests.access.audiences import (
    CHIEF,
    IGNORED,
    MEMBERS,
    OFFICERS,
    OMITTED,
    OUTSIDERS,
    OWNER_OR_OFFICERS,
    PASSER_BY,
    PUBLIC,
    READER,
    READERS,
    VISITOR,
    each,
)
from tests.access.table import tables
from tests.world import SECRET

page, api = tables()

DAY = "campaigns/{club}/event-day/"
UNSEATED = (*OUTSIDERS, VISITOR, READER, PASSER_BY)


def a_clock(world):
    world.post(CHIEF, DAY + "clock/start/", minutes=60)


def a_paused_clock(world):
    a_clock(world)
    world.post(CHIEF, DAY + "clock/pause/")


def an_announcement(world):
    world.make("announcement", CHIEF, DAY + "announcements/", text=f"{SECRET} lunch")


def check_in_open(world):
    world.post(CHIEF, DAY + "check-in/open/")


def the_owner_checked_in(world):
    world.post(CHIEF, "seats/{club_owner}/check-in/")


page.get(DAY, OFFICERS)
page.get(DAY + "now/?announcements", PUBLIC, given=an_announcement, shows="lunch")
api.get(DAY, READERS, given=an_announcement, shows="lunch")

page.form(DAY + "tables/", OFFICERS, {"names": "The Wastes"})
api.put(DAY + "tables/", OFFICERS, {"names": ["The Wastes"]})

page.form(DAY + "clock/start/", OFFICERS, {"minutes": 60})
api.post(DAY + "clock/start/", OFFICERS, {"minutes": 60})
page.form(DAY + "clock/add/", OFFICERS, {"minutes": 5}, given=a_clock)
api.post(DAY + "clock/add/", OFFICERS, {"minutes": 5}, given=a_clock)
for table in (page, api):
    table.post(DAY + "clock/pause/", OFFICERS, given=a_clock)
    table.post(DAY + "clock/resume/", OFFICERS, given=a_paused_clock)
    table.post(DAY + "clock/stop/", OFFICERS, given=a_clock)
    table.post(DAY + "check-in/open/", OFFICERS)
    table.post(DAY + "check-in/close/", OFFICERS, given=check_in_open)

page.form(DAY + "announcements/", OFFICERS, {"text": "Lunch"})
api.post(DAY + "announcements/", OFFICERS, {"text": "Lunch"})
page.post(DAY + "announcements/{announcement}/withdraw/", OFFICERS, given=an_announcement)
api.delete(DAY + "announcements/{announcement}/", OFFICERS, given=an_announcement)

page.get(DAY + "check-in/code/", OFFICERS)
api.get(DAY + "check-ins/", OFFICERS)
CODE = "campaigns/{club}/check-in/"
page.get(CODE, MEMBERS | each(OMITTED, *UNSEATED), given=check_in_open, shows=SECRET)
page.post(CODE, MEMBERS | each(IGNORED, *UNSEATED), given=check_in_open)
page.post(DAY + "seats/{club_owner}/in/", OWNER_OR_OFFICERS, given=check_in_open)
api.post("seats/{club_owner}/check-in/", OWNER_OR_OFFICERS, given=check_in_open)
page.post(DAY + "seats/{club_owner}/out/", OWNER_OR_OFFICERS, given=the_owner_checked_in)
api.post("seats/{club_owner}/check-out/", OWNER_OR_OFFICERS, given=the_owner_checked_in)
