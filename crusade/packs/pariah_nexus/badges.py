"""The three Crusade Badges of each alliance."""

from collections.abc import Iterator

from crusade.engine.tables.wars import Badge
from crusade.packs import wars
from crusade.steps import Choice, Choices, Effects, Force, Holder, Number

ALLIANCE = Choice("pariah-nexus-alliance")
BADGES = Choices("pariah-nexus-badges")
FRAGMENTS_GAINED = Number("blackstone-fragments-gained")
UPGRADES_BOUGHT = Number("blackstone-upgrades-bought")
SALVAGES = Number("times-salvaged")
ADVANTAGES = Number("battles-with-advantage")

DEEDS = {"seekers": UPGRADES_BOUGHT, "protectors": SALVAGES, "interlopers": ADVANTAGES}


def what_comes_next(force: Holder) -> Iterator[str]:
    for badge in _open_to(force):
        if badge.id not in BADGES.of(force):
            yield f"Your next badge is {BADGES.explained(force)[badge.id]}"
            return


def earn(force: Force) -> Effects:
    yield from BADGES.earn(force, {badge.id: _is_met(force, badge) for badge in _open_to(force)})


def _open_to(force: Holder) -> list[Badge]:
    alliance = ALLIANCE.of(force)
    if not alliance:
        return []
    return [badge for badge in wars.rules_of("pariah-nexus").badges if badge.alliance == alliance]


def _is_met(force: Force, badge: Badge) -> bool:
    return (
        FRAGMENTS_GAINED.of(force) >= badge.numbers["fragments"]
        and force.results.count("win") >= badge.numbers["wins"]
        and DEEDS[badge.alliance].of(force) >= badge.numbers["deeds"]
    )
