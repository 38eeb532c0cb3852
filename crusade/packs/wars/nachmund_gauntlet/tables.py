"""What the war's page shows of the sites, and what each alliance keeps to itself."""

from collections.abc import Callable, Sequence

from crusade.engine.tables.wars import Goal
from crusade.engine.war.alliances import Alliance, BookWar
from crusade.engine.war.board import Table, TableRow
from crusade.packs.wars.nachmund_gauntlet.sites import Site


def of_levels(war: BookWar, sites: Sequence[Site]) -> Table:
    return _by_site("Control Levels", war, sites, _level)


def of_battle_points(war: BookWar, sites: Sequence[Site]) -> Table:
    return _by_site("Battle points by site", war, sites, Site.battle_points)


def of_sap(war: BookWar, sites: Sequence[Site]) -> Table:
    """Only for a phase whose secrets are out."""
    return _by_site("SAP by site", war, sites, Site.sap)


def of_goals(goals: dict[Alliance, list[Goal]]) -> Table:
    """Only for a phase whose secrets are out."""
    rows = []
    for alliance, picked in goals.items():
        names = " and ".join(goal.name for goal in picked)
        rows.append(TableRow(label=alliance.name, cells=(names or "None",)))
    return Table(title="Strategic Goals", columns=("Alliance", "Goal"), rows=tuple(rows))


def of_own_sap(alliance: Alliance, sites: Sequence[Site]) -> Table:
    return Table(
        title=f"SAP of the {alliance}",
        columns=("Site", "SAP"),
        rows=tuple(TableRow(label=site.short_name, cells=(site.sap(alliance),)) for site in sites),
        secret_to=alliance.id,
    )


def of_own_goals(alliance: Alliance, goals: Sequence[Goal]) -> Table:
    return Table(
        title=f"Strategic Goal of the {alliance}",
        columns=("Goal", "Rule"),
        rows=tuple(TableRow(label=goal.name, cells=(goal.effect,)) for goal in goals),
        secret_to=alliance.id,
    )


def _level(site: Site, alliance: Alliance) -> int | str:
    level = site.level(alliance)
    return f"{level}, controls" if site.controller is alliance else level


def _by_site(
    title: str, war: BookWar, sites: Sequence[Site], cell: Callable[[Site, Alliance], int | str]
) -> Table:
    rows = [
        TableRow(
            label=site.short_name, cells=tuple(cell(site, alliance) for alliance in war.alliances)
        )
        for site in sites
    ]
    columns = ("Site", *(alliance.name for alliance in war.alliances))
    return Table(title=title, columns=columns, rows=tuple(rows))
