"""The steps of a force's packs, and changes by hand."""

from crusade.services import packs
from tests.access.audiences import (
    DEPUTY,
    OFFICERS,
    OWNER,
    OWNER_OR_OFFICERS,
    seen_by,
)
from tests.access.table import tables
from tests.access.world import REASON, battle_of
from tests.factories import officer_of
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign

page, api = tables()

OWN_HONOUR = REASON | {"name": "Held the Gate"}


def an_ork_force(world):
    campaign = Campaign.objects.get(pk=world.ids["club"])
    options = WriteOptions(override="With a battle under way")
    packs.change(actor=officer_of(campaign), campaign=campaign, codexes=True, options=options)
    world.make("orks", OWNER, "forces/", seat="{club_owner}", name="Da Ladz", faction="Orks")
    world.make("boss", OWNER, "forces/{orks}/cards/", datasheet="Warboss")


def an_open_step(world):
    an_ork_force(world)
    sides = [
        {"force": "{orks}", "result": "win", "units": [{"card": "{boss}"}]},
        {"guest": "A guest", "result": "loss"},
    ]
    world.post(OWNER, "battles/", battle_of(sides))
    (step,) = world.get(OWNER, "steps/", force="{orks}")["results"]
    world.ids |= {"step": step["id"], "step_fact": step["fact"]}


def an_answered_step(world):
    an_open_step(world)
    world.post(OWNER, "steps/{step}/")


def an_own_honour(world):
    card = world.post(OWNER, "cards/{squad}/own-honours/", OWN_HONOUR)
    world.ids["honour"] = card["honours"][0]["id"]


def an_honour_to_link(world):
    written = OWN_HONOUR | {"name": "resolute veterans"}
    world.ids["honour"] = world.post(OWNER, "cards/{squad}/own-honours/", written)["honours"][0][
        "id"
    ]


for add_rows in (page.post, api.post):
    add_rows("cards/{squad}/honours/{honour}/link/", OWNER_OR_OFFICERS, given=an_honour_to_link)

page.get("forces/{orks}/steps/", OWNER_OR_OFFICERS, given=an_open_step)
page.form("steps/{step}/", OWNER_OR_OFFICERS, given=an_open_step)
page.form("forces/{orks}/steps/{step_fact}/again/", OFFICERS, REASON, given=an_answered_step)
api.get("steps/", seen_by(OWNER, DEPUTY), shows="After the battle", given=an_open_step)
api.post("steps/{step}/", OWNER_OR_OFFICERS, {"answers": {}}, given=an_open_step)
api.post("forces/{orks}/steps/{step_fact}/again/", OFFICERS, REASON, given=an_answered_step)

for add_rows, stompin, bosspole in (
    (page.form, {"counter.stompin-points": 3}, {"counter.bosspole-battles": 1}),
    (api.post, {"counters": {"stompin-points": 3}}, {"counters": {"bosspole-battles": 1}}),
):
    add_rows("forces/{orks}/trackers/", OWNER_OR_OFFICERS, REASON | stompin, given=an_ork_force)
    add_rows("cards/{boss}/trackers/", OWNER_OR_OFFICERS, REASON | bosspole, given=an_ork_force)
    add_rows("cards/{squad}/own-honours/", OWNER_OR_OFFICERS, OWN_HONOUR)
    add_rows(
        "cards/{squad}/own-honours/{honour}/remove/", OWNER_OR_OFFICERS, REASON, given=an_own_honour
    )
