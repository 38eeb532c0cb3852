"""Purchases, imports, reports and steps."""

from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.crusade.club import CHARACTER, Club
from tests.previews.cases import Cases, Write, give_xp, preview, take_rp
from tests.tabs import Tab

cases = Cases()

LIST = "Intercessor Squad (80 points)\n  • 5x Intercessor\n\nCaptain (80 points)\n"


@cases.add("force-requisition")
def supply(club, force):
    tab = Tab(force.browser, f"/{force.path}requisitions/")
    return Write(tab, take_rp(force), "Buy for 1 RP")


@cases.add("card-requisition")
def repair(club, force):
    squad = force.add(xp=6, owed=True)
    force.fight(squad.falls(scar="fatigued"))
    tab = Tab(force.browser, f"/{squad.path}requisitions/repair-and-recuperate/")
    return Write(tab, partial(squad.trait, 1))


@cases.add("step-again")
def step_again(club, force):
    orks = Club(codexes=True).force(faction="Orks")
    boss = orks.recruit("Warboss")
    orks.fight(boss)
    (step,) = orks.open_steps
    orks.answer()
    tab = Tab(orks.club.browser, f"/{orks.path}steps/{step['fact']}/again/")
    return Write(tab, partial(orks.api.patch, orks.path, name="Da Renamed"))


@cases.add("force-import")
def army_list(club, force):
    tab = preview(force, f"/{force.path}import/", text=LIST)
    return Write(tab, partial(force.add, points=300), "Add units")


def sheet(club, force, url):
    rows = f"Force,Unit,Points\n{force.name},Pikes,100\n"
    tab = preview(club, url, "Preview", file=SimpleUploadedFile("units.csv", rows.encode()))
    return Write(tab, partial(force.add, name="Pikes"))


cases.add("force-sheet")(lambda club, force: sheet(club, force, f"/{force.path}sheet/"))
cases.add("campaign-sheet")(lambda club, force: sheet(club, force, f"/{club.path}sheet/"))


@cases.add("report")
def report(club, force):
    hero = force.add(keywords=CHARACTER)
    side, _ = club.plan(force, "A guest")
    force.api.put(f"{side}muster/", units=[hero.does()], warlord=hero.id)
    force.api.put(f"{side}orders/", agendas=[])
    tab = preview(force, f"/{side}report/", "Save draft", result="win")
    return Write(tab, give_xp(hero), "Confirm")
