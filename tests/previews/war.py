"""The map, and a book's war."""

from functools import partial

from tests.crusade.war import WarClub
from tests.previews.cases import REASON, Cases, Write, preview
from tests.tabs import Tab

cases = Cases()

PAID_FROM_THE_START = {"income": "taken", "reward-supply": 50, "from_the_start": "on"}


@cases.add("map-generate")
def generated_map(club, force):
    return Write(preview(club, f"/{club.path}map/generate/", home_ground="on"), club.force)


def battle_for_a_territory(club, force):
    """Gives the territory's id."""
    hive = club.api.post(f"{club.path}territories/", name="Hive")["id"]
    force.api.post("battles/", force.against_guest(force.add()), territory=hive)
    return hive


@cases.add("map-settings")
def map_settings(club, force):
    battle_for_a_territory(club, force)
    tab = preview(club, f"/{club.path}map/settings/", "Save", **PAID_FROM_THE_START)
    return Write(tab, partial(force.buy, "increase-supply-limit"))


@cases.add("territory-edit")
def territory_income(club, force):
    hive = battle_for_a_territory(club, force)
    tab = preview(club, f"/territories/{hive}/edit/", "Save", **PAID_FROM_THE_START)
    return Write(tab, partial(force.buy, "increase-supply-limit"))


@cases.add("territory-list")
def places(club, force):
    tab = preview(club, f"/{club.path}territories/list/", text="Hive: Docks")
    return Write(tab, partial(club.api.post, f"{club.path}territories/", name="Docks"))


def war_under_way(book, *alliances):
    club = WarClub(book)
    club.forces = club.enlist(*alliances)
    club.declare()
    club.battle(*club.forces)
    return club


@cases.add("war-phase-end")
def war_phase(club, force):
    club = war_under_way("tyrannic-war", "Defenders", "Invaders")
    tab = Tab(club.browser, f"/{club.path}war/phases/1/end/")
    return Write(tab, partial(club.battle, *club.forces))


@cases.add("war-adjust")
def war_score(club, force):
    club = war_under_way("tyrannic-war", "Defenders", "Invaders")
    tab = preview(club, f"/{club.path}war/adjust/", amount=2, **REASON)
    return Write(tab, partial(club.battle, *club.forces))


@cases.add("war-decision")
def war_decision(club, force):
    club = war_under_way("nachmund-gauntlet", "Guardians", "Despoilers")
    decisions = f"{club.path}war/decisions/"
    asked = club.api.get(decisions)["results"]
    decision = next(one["id"] for one in asked if one["name"] == "battle-points")
    tab = preview(club, f"/{decisions}{decision}/", option="tower", **REASON)
    choices = [{"decision": decision, "option": "bastion"}]
    return Write(tab, partial(club.api.post, decisions, choices=choices))
