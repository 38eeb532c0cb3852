"""The steps of a force's packs."""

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


page.get("forces/{orks}/steps/", OWNER_OR_OFFICERS, given=an_open_step)
page.form("steps/{step}/", OWNER_OR_OFFICERS, given=an_open_step)
page.form("forces/{orks}/steps/{step_fact}/again/", OFFICERS, REASON, given=an_answered_step)
api.get("steps/", seen_by(OWNER, DEPUTY), shows="After the battle", given=an_open_step)
api.post("steps/{step}/", OWNER_OR_OFFICERS, {"answers": {}}, given=an_open_step)
api.post("forces/{orks}/steps/{step_fact}/again/", OFFICERS, REASON, given=an_answered_step)
