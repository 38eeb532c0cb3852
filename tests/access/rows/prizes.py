"""Awards and their certificates."""

from tests.access.audiences import (
    CHIEF,
    DEPUTY,
    HIDDEN,
    MEMBER,
    OFFICERS,
    OWNER,
    PUBLIC,
    READER,
    READERS,
    each,
    seen_by,
)
from tests.access.table import tables

page, api = tables()

AWARDS = "campaigns/{club}/awards/"
AWARD = AWARDS + "{prize}/"
TITLE = "Best Painted"
NEW = {"campaign": "{club}", "seat": "{club_owner}", "title": TITLE}
EDIT = {"title": "Best Story", "seat": "{club_owner}", "version": 1}


def announced(world):
    world.make("prize", CHIEF, "prizes/", NEW, announced=True)


def hidden(world):
    world.make("prize", CHIEF, "prizes/", NEW)


page.get(AWARDS, PUBLIC, given=announced, shows=TITLE)
page.get(AWARDS + "certificates/", PUBLIC, given=announced, shows=TITLE)
page.get(AWARD + "certificate/", PUBLIC, given=announced, shows=TITLE)
page.form(
    AWARDS + "new/", OFFICERS, {"title": TITLE, "seat_ids": ["{club_owner}"]}, even_frozen=True
)
page.form(AWARD, OFFICERS, EDIT, given=hidden, even_frozen=True)
page.post(AWARD + "announce/", OFFICERS, given=hidden, even_frozen=True)
page.post(AWARD + "take-back/", OFFICERS, given=hidden, even_frozen=True)

api.get("campaigns/{club}/suggested-prizes/", OFFICERS)
api.get("prizes/", seen_by(OWNER, MEMBER, DEPUTY, READER), given=announced, shows=TITLE)
api.get("prizes/?campaign={club}", seen_by(DEPUTY), given=hidden, shows=TITLE)
api.get("prizes/{prize}/", READERS, given=announced, shows=TITLE)
api.post("prizes/", OFFICERS, NEW, even_frozen=True)
api.patch("prizes/{prize}/", OFFICERS, EDIT, given=announced, even_frozen=True)
api.delete("prizes/{prize}/", OFFICERS, given=announced, even_frozen=True)
api.post(
    "prizes/{prize}/announce/",
    OFFICERS | each(HIDDEN, OWNER, MEMBER, READER),
    given=hidden,
    even_frozen=True,
)
