"""A force's shared link, and what it shows."""

from tests.access.audiences import (
    ANYONE,
    CHIEF,
    FORBIDDEN,
    HIDDEN,
    IGNORED,
    OWNER,
    OWNER_OR_OFFICERS,
    READ_ONLY,
    each,
)
from tests.access.table import tables
from tests.photos import give_picture
from tests.world import SECRET
from warledger.models import Campaign
from warledger.people.links import token_of

page, api = tables()

NOT_FOUND = each(HIDDEN, *ANYONE)


def sharing_allowed(world):
    world.call(CHIEF, "patch", "campaigns/{club}/", shared_links=True)


def a_link(world):
    sharing_allowed(world)
    world.ids["link"] = token_of(world.post(OWNER, "forces/{force}/shared-link/")["shared_url"])


def pictures(world):
    a_link(world)
    club = Campaign.objects.get(pk=world.ids["club"])
    for card in ("hero", "enemy"):
        world.ids[f"{card}_picture"] = give_picture(club, "card", world.ids[card]).pk


SHARE = "forces/{force}/share/"
page.form(SHARE, OWNER_OR_OFFICERS, given=sharing_allowed, even_frozen=True)
page.post(SHARE, OWNER_OR_OFFICERS, {"revoke": ""}, given=a_link, even_frozen=True)
page.post(SHARE, {OWNER: IGNORED})

LINK = "forces/{force}/shared-link/"
api.get(LINK, OWNER_OR_OFFICERS | {READ_ONLY: FORBIDDEN}, given=a_link, shows="{link}")
api.post(LINK, OWNER_OR_OFFICERS, given=sharing_allowed, even_frozen=True)
api.post(LINK, each("sharing-off", OWNER, CHIEF))
api.delete(LINK, OWNER_OR_OFFICERS, given=a_link, even_frozen=True)

for table in (page, api):
    table.get("shared-forces/{link}/", ANYONE, given=a_link, shows=f"{SECRET} hero")
    table.get("shared-forces/guess/", NOT_FOUND)
for size in ("", "small/"):
    page.get("shared-forces/{link}/pictures/{hero_picture}/" + size, ANYONE, given=pictures)
    page.get("shared-forces/{link}/pictures/{enemy_picture}/" + size, NOT_FOUND, given=pictures)
