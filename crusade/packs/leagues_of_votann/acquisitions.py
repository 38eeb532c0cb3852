"""What a battle gives and costs in resources and assets."""

from typing import NamedTuple

from crusade.packs.leagues_of_votann import assets, resources
from crusade.packs.leagues_of_votann.assets import BIOMATTER, ENERGY
from crusade.steps import Ask, Battle, Effects, Force, Number, gain_xp, units

COMBAT_PATROL_POINTS = 500
MOST_YIELD_POINTS = 99


class Haul(NamedTuple):
    dice: str
    times: int


COMBAT_PATROL = Haul("D6", 5)
HAULS = {"incursion": Haul("D6", 10), "strike-force": Haul("2D6", 10), "onslaught": Haul("3D6", 10)}


def settle(force: Force, battle: Battle, ask: Ask) -> Effects:
    """Every die that is sure to be needed is asked for on one page."""
    label = "Exhaustive Pursuit: did you search every objective marker?"
    searched_all = "exhaustive-pursuit" in battle.agendas and ask.yes_no("all-searched", label)
    yield_points = 0
    if assets.works(force, "pioneer-fleet"):
        label = "Pioneer Fleet: your Yield points at the end"
        yield_points = ask.number("yield-points", label, MOST_YIELD_POINTS)
    if assets.upgrade_works(force, "biorecyc-fabricator"):
        yield from _feed_the_survivors(battle, ask)

    warlord = battle.warlord
    is_led_by_kin = warlord and warlord.has("LEAGUES OF VOTANN") and warlord.has("CHARACTER")
    may_fail = battle.lost and len(assets.owned(force)) >= 4 and assets.WORKING.is_set(force)
    haul = COMBAT_PATROL if battle.points_limit <= COMBAT_PATROL_POINTS else HAULS[battle.size]
    with ask.together():
        is_random = is_led_by_kin and not searched_all
        kind = ask.roll("resource", "The kind of resource") if is_random else None
        amount = None
        if is_led_by_kin:
            amount = ask.roll("amount", f"Its amount, ×{haul.times}", haul.dice)
        rare = ask.roll("rare", "A rare resource, on a 6") if battle.won else None
        failure = ask.roll("failure", "Cost of Failure, on a 1") if may_fail else None

    if amount:
        total = resources.with_penalty(force, amount) * haul.times
        yield from _gain_the_haul(force, _kind_of_haul(force, ask, kind), total)
    if searched_all and battle.agenda_xp("exhaustive-pursuit") >= 6:
        yield from resources.gain(force, ENERGY, 20, "Exhaustive Pursuit")
    if yield_points:
        face = ask.roll("fleet-resource", "Pioneer Fleet: the kind of resource")
        resource = resources.kind_rolled(force, ask, "fleet-resource", face)
        yield from resources.gain(force, resource, 10 * yield_points, "Pioneer Fleet")
    if rare:
        yield from _look_for_a_rare(force, ask, rare)
    if failure == 1:
        yield from assets.break_one(force, ask)


def _feed_the_survivors(battle: Battle, ask: Ask) -> Effects:
    why = "Biorecyc Fabricator"
    survivors = units.that_progress(battle.survivors)
    kin = [card for card in survivors if card.has("LEAGUES OF VOTANN") and not card.has("VEHICLE")]
    label = f"{why}: did any survivor end the battle off the battlefield?"
    absent = ask.some("off-the-battlefield", label, kin, len(kin))
    for card in kin:
        if card not in absent:
            yield gain_xp(card, 1, why)


def _kind_of_haul(force: Force, ask: Ask, face: int | None) -> Number:
    if face:
        return resources.kind_rolled(force, ask, "resource", face)
    return resources.choose(force, ask, "resource-chosen", "Exhaustive Pursuit: choose a resource")


def _gain_the_haul(force: Force, resource: Number, amount: int) -> Effects:
    yield from resources.gain(force, resource, amount, "Fought a battle")
    if resource != BIOMATTER and assets.works(force, "biorecyc-fabricator"):
        yield from resources.gain(force, BIOMATTER, 20, "Biorecyc Fabricator")


def _look_for_a_rare(force: Force, ask: Ask, roll: int) -> Effects:
    if roll < 6 and assets.upgrade_works(force, "implant-refinery"):
        roll = ask.roll("rare-again", "Implant Refinery: re-roll for a rare resource")
    if roll == 6:
        yield from resources.gain_random_rare(force, ask, "Won a battle")
