"""Pictures of a campaign, its map, forces, cards and battles."""

from tests.access.audiences import (
    BOTH_SIDES,
    DEPUTY,
    MEMBER,
    OFFICERS,
    ONE_SIDE,
    OWNER,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READER,
    READERS,
    seen_by,
)
from tests.access.table import Upload, tables
from tests.photos import JPEG, give_picture
from tests.world import SECRET
from warledger.models import Seat

page, api = tables()

PHOTO = {"file": Upload("photo.jpg", JPEG)}
CAPTION = {"caption": "Freshly painted"}


def a_picture(world):
    """The owner's, of a battle that the opponent also fought."""
    seat = Seat.objects.get(pk=world.ids["club_owner"])
    picture = give_picture(seat.campaign, "battle", world.ids["battle"], seat, SECRET)
    world.ids["picture"] = str(picture.pk)


page.get("campaigns/{club}/pictures/", PUBLIC, given=a_picture)
page.form("campaigns/{club}/pictures/card/{hero}/", OWNER_OR_OFFICERS, PHOTO)
page.get("pictures/{picture}/", PUBLIC, given=a_picture)
page.get("pictures/{picture}/small/", PUBLIC, given=a_picture)
page.get("pictures/{picture}/view/", PUBLIC, given=a_picture)
page.form("pictures/{picture}/caption/", ONE_SIDE, CAPTION, given=a_picture)
page.form("pictures/{picture}/remove/", ONE_SIDE, given=a_picture, even_frozen=True)

api.post("campaigns/{club}/pictures/", OFFICERS, PHOTO)
api.post("campaigns/{club}/map/pictures/", OFFICERS, PHOTO)
api.post("forces/{force}/pictures/", OWNER_OR_OFFICERS, PHOTO)
api.post("cards/{hero}/pictures/", OWNER_OR_OFFICERS, PHOTO)
api.post("battles/{battle}/pictures/", BOTH_SIDES, PHOTO)
api.post("games/{game}/pictures/", BOTH_SIDES, PHOTO)
api.get("pictures/", seen_by(OWNER, MEMBER, DEPUTY, READER), given=a_picture, shows=SECRET)
api.get("pictures/{picture}/", READERS, given=a_picture)
api.patch("pictures/{picture}/", ONE_SIDE, CAPTION, given=a_picture)
api.delete("pictures/{picture}/", ONE_SIDE, given=a_picture, even_frozen=True)
