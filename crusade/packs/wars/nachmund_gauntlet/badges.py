"""The Crusade Badges, which take a force's own SAP and its alliance's hold on the sites."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from crusade.engine.tables.wars import Badge
from crusade.engine.war.alliances import Alliance, BookWar
from crusade.packs.wars.nachmund_gauntlet.sites import Site, controlled_by


def award(war: BookWar, alliance: Alliance, sites: Sequence[Site], sap: Counter[UUID]) -> None:
    """As the war ends. `sap` is what each force has gained in it."""
    for badge in war.rules.badges:
        if badge.alliance == alliance.id and _holds_enough(war, alliance, sites, badge):
            for force_id in alliance.members:
                if sap[force_id] >= badge.numbers["sap"]:
                    war.give_to_force(force_id, badge)


def _holds_enough(war: BookWar, alliance: Alliance, sites: Sequence[Site], badge: Badge) -> bool:
    levels = [site.level(alliance) for site in sites]
    controlled = {site.id for site in controlled_by(alliance, sites)}
    held = {
        "footholds": sum(level >= war.rules.numbers["foothold"] for level in levels),
        "fortified": sum(level >= war.rules.numbers["fortified"] for level in levels),
        "controlled": len(controlled),
    }
    has_enough = all(count >= badge.numbers.get(kind, 0) for kind, count in held.items())
    return has_enough and controlled.issuperset(badge.sites)
