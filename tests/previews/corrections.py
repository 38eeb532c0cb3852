"""Putting a Crusade's record right."""

from functools import partial

from tests.crusade.test_the_club import lone_report
from tests.previews.cases import REASON, Cases, Write, give_xp, preview, take_rp
from tests.tabs import Tab

cases = Cases()


def record_of(club, fact, step):
    return Tab(club.browser, f"/{club.path}records/{fact}/{step}/")


@cases.add("card-honour")
def another_honour(club, force):
    squad = force.add(xp=16, traits=[1], owed=True)
    url = f"/{squad.path}honour/?corrects={squad.honours[0]['id']}"
    tab = preview(club, url, "Preview Battle Trait", **{"trait-roll": 2, "trait-reason": "A slip"})
    return Write(tab, partial(squad.trait, 3))


@cases.add("card-consequence")
def another_scar(club, force):
    squad = force.add()
    force.fight(squad.falls())
    squad.settle(scar="fatigued")
    url = f"/{squad.path}out-of-action/?corrects={club.campaign.entries.last().fact}"
    tab = preview(club, url, consequence="scar:battle-weary", **REASON)
    return Write(tab, partial(force.fight, squad.falls(scar="disgraced")))


@cases.add("card-adjust")
def another_card_adjustment(club, force):
    squad = force.add(xp=2)
    url = f"/{squad.path}adjust/?corrects={club.campaign.entries.last().fact}"
    return Write(preview(club, url, xp=3), give_xp(squad))


@cases.add("force-adjust")
def another_force_adjustment(club, force):
    force.set_rp(7)
    url = f"/{force.path}adjust/?corrects={club.campaign.entries.last().fact}"
    return Write(preview(club, url, requisition_points=1), take_rp(force))


@cases.add("battle-enter")
def paper_battle(club, force):
    squad = force.add()
    typed = {"points_limit": 500, "side0-result": "win", "guest0-result": "loss"}
    typed |= {"guest0-guest": "A guest", f"side0-{squad.id}-fielded": "on"}
    tab = preview(club, f"/{club.path}battles/enter/?force={force.id}&guests=1", **typed)
    return Write(tab, take_rp(force))


@cases.add("battle-edit")
def another_result(club, force):
    battle = force.fight(force.add())
    typed = {"side0-result": "loss", "guest0-result": "win"}
    tab = preview(club, f"/battles/{battle['id']}/edit/", **typed, **REASON)
    return Write(tab, partial(force.adjust, score=1))


@cases.add("battle-merge")
def merge(club, force):
    club.house(missions=[{"name": "Depot", "reward": {"rp": 1}}])
    rival = club.force()
    lone_report(club, force, rival, "win")
    second = lone_report(club, rival, force, "loss", "Depot")
    return Write(Tab(club.browser, f"/battles/{second['id']}/merge/"), take_rp(force))


@cases.add("record-void")
def void(club, force):
    squad = force.add()
    return Write(record_of(club, force.fight(squad)["id"], "void"), give_xp(squad))


@cases.add("record-restore")
def restore(club, force):
    squad = force.add()
    battle = force.fight(squad)
    action = club.campaign.entries.last().action
    club.void(battle)
    return Write(record_of(club, battle["id"], f"restore/{action}"), give_xp(squad))


def early_honour(club, force):
    squad = force.add(xp=6, traits=[1])
    club.rule_on(club.campaign.entries.filter(kind="adjustment").get().fact, "void")
    return squad, squad.honours[0]["id"]


@cases.add("record-again")
def choose_again(club, force):
    squad, honour = early_honour(club, force)
    tab = record_of(club, honour, "again/no-honour-owed")
    return Write(tab, partial(squad.adjust, xp=6))


@cases.add("record-keep")
def keep(club, force):
    squad = force.add(points=900)
    club.house(from_the_start=True, settings={"force.supply_limit": 800})
    smaller = partial(club.house, from_the_start=True, settings={"force.supply_limit": 500})
    return Write(record_of(club, squad.id, "keep/over-supply"), smaller)


@cases.add("undo")
def undo(club, force):
    rival = club.force()
    force.fight(force.add())
    tab = Tab(force.browser, f"/{club.path}undo/{club.campaign.entries.last().action}/")
    return Write(tab, partial(rival.adjust, score=2))
