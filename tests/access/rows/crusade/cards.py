"""A card, with its honours and scars."""

from tests.access.audiences import (
    CHIEF,
    NOT_OTHERS,
    NOT_PLAYERS,
    OFFICERS,
    OWNER_OR_OFFICERS,
    PUBLIC,
    READERS,
)
from tests.access.rows.crusade.shared import OVERRIDE, PIKES, correcting
from tests.access.table import tables
from tests.access.world import REASON
from tests.world import SECRET

page, api = tables()


def a_famous_hero(world):
    world.post(CHIEF, "cards/{hero}/adjustments/", REASON, xp=25)


def edited_stats(world):
    world.call(CHIEF, "patch", "cards/{hero}/stats/", {"abilities": ["Stealth"]})


MORE_XP = REASON | {"xp": 1}
page.get("cards/{hero}/", PUBLIC, shows=SECRET)
page.form("cards/{recruit}/edit/", OWNER_OR_OFFICERS, PIKES | {"name": "Renamed", "version": 1})
page.form("cards/{recruit}/remove/", OWNER_OR_OFFICERS)
page.form("cards/{hero}/adjust/", OFFICERS, MORE_XP)
page.form("cards/{hero}/adjust/?corrects={card_adjustment}", NOT_PLAYERS, MORE_XP)
page.form("cards/{hero}/stats/", OWNER_OR_OFFICERS, {"abilities": "Stealth"})
page.post("cards/{hero}/stats/reset/", OWNER_OR_OFFICERS, given=edited_stats)
api.get("cards/{hero}/", READERS)
api.get("cards/{hero}/enhancements/", READERS)
api.get("cards/{hero}/stats/", READERS)
api.patch("cards/{hero}/stats/", OWNER_OR_OFFICERS, {"abilities": ["Stealth"]})
api.delete("cards/{hero}/stats/", OWNER_OR_OFFICERS, given=edited_stats)
api.patch("cards/{hero}/", OWNER_OR_OFFICERS, {"name": "Renamed"})
api.patch("cards/{scarred}/", NOT_PLAYERS, OVERRIDE | {"points": 10})
api.delete("cards/{recruit}/", OWNER_OR_OFFICERS)
api.post("cards/{hero}/adjustments/", OFFICERS, MORE_XP)

# Honours and scars.
TRAIT = {"kind": "trait", "table": "infantry", "roll": 2}
TRAIT_FORM = {"kind": "trait", "trait-table": "infantry", "trait-roll": 2}
ANOTHER_SCAR = {"consequence": "scar:battle-weary"}
page.form("cards/{veteran}/honour/", OWNER_OR_OFFICERS, TRAIT_FORM)
page.post(
    "cards/{hero}/honour/",
    NOT_OTHERS,
    {"kind": "weapon-modification", "weapon-modification-weapon": "Sword"},
)
page.post(
    "cards/{hero}/honour/",
    NOT_OTHERS,
    {"kind": "relic", "relic-relic": "sigil-of-sol"},
    given=a_famous_hero,
)
page.form(
    "cards/{hasty}/honour/?corrects={flagged}",
    NOT_PLAYERS,
    TRAIT_FORM | {"trait-reason": "A slip", "trait-override": "Early"},
)
page.post("cards/{hero}/honour/decline/", OWNER_OR_OFFICERS)
page.form("cards/{wounded}/out-of-action/", OWNER_OR_OFFICERS, ANOTHER_SCAR)
page.form(
    "cards/{scarred}/out-of-action/?corrects={scar_choice}", NOT_PLAYERS, ANOTHER_SCAR | REASON
)
api.post("cards/{veteran}/honours/", OWNER_OR_OFFICERS, TRAIT)
api.post("cards/{hero}/honours/decline/", OWNER_OR_OFFICERS)
api.post("cards/{wounded}/out-of-action/", OWNER_OR_OFFICERS, {"scar": "fatigued"})
api.post(
    "cards/{scarred}/out-of-action/",
    NOT_PLAYERS,
    correcting("{scar_choice}") | {"scar": "battle-weary"},
)
