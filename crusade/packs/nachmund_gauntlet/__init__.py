"""Nachmund Gauntlet: waves, Mighty Champions and Strategic Asset points."""

from collections.abc import Iterator

from crusade.packs import champions
from crusade.packs.nachmund_gauntlet import waves
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    Holder,
    Muster,
    Number,
    System,
    gain_xp,
    strategy,
    units,
    victor_bonuses,
)

system = System()

SAP = Number("strategic-asset-points")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if waves.WAVES.is_set(force):
        yield "Bring on one Reinforcement wave in round two, and another in round three."
    else:
        yield "Each of the book’s Agendas can earn 1 Strategic Asset point in the next battle."


@system.before_battle
def take_the_field(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from waves.disband(force, "a new battle")
    with ask.together():
        role = strategy.ask_role(force, ask)
        musters_waves = waves.ask_to_muster(muster, ask)
        yield from champions.assign_in_army(force, muster, ask)
    yield strategy.ROLE.set(force, role, "Mustered")
    if musters_waves:
        yield from waves.muster_waves(force, muster, ask)
    yield from champions.roll_for_a_blessing(muster, ask, unless_underdog=4)


system.battle_ends(waves.leave_out_the_absent)


@system.battle_ends
def double_the_bonus(force: Force, battle: Battle, ask: Ask) -> Effects:
    if champions.victorious_logisticians(battle):
        yield from champions.double_the_bonus()


champions.add_rules(system, SAP)


@system.agenda("cut-off-the-head")
def cut_off_the_head(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.point_for_the_warlord(battle, ask, SAP, "cut-off-the-head")


@system.bearer("strategic-laurels")
def wear_the_laurels(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.survived(card):
        yield SAP.add(force, 1, "Strategic Laurels")


@system.victor_bonus("strategic-strike")
def strategic_strike(force: Force, battle: Battle, ask: Ask) -> Effects:
    deed = "ended wholly in the enemy deployment zone"
    yield from victor_bonuses.xp_for_one(battle, ask, battle.survivors, deed, xp=5)


@system.victory("purge-after-inload")
def purge_their_shrine(force: Force, battle: Battle, ask: Ask) -> Effects:
    question = "did you purge the objective in the enemy deployment zone?"
    yield from victor_bonuses.point_if(battle, ask, SAP, question)


@system.victor_bonus("purge-after-inload")
def purge_after_inload(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.trait_for_one(battle, ask, battle.army, "purged an objective")


@system.victory("front-line-warfare")
@system.victory("all-out-war")
def hold_the_objectives(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.xp_for_each(battle, ask, "in range of an objective that you control")


@system.victory("final-stand")
def final_stand(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.xp_for_each(battle, ask, "wholly in the Defender’s deployment zone")
    question = "did you end in control of the objective in the Defender’s deployment zone?"
    yield from victor_bonuses.point_if(battle, ask, SAP, question)


@system.victor_bonus("retrieval")
def retrieval(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "Victor bonus: 3 XP for a unit that completed Search Site"
    if card := ask.one_or_none("victor-unit", label, units.that_progress(battle.army)):
        found_courier = ask.yes_no("found-courier", f"Did {card.name} find the courier, for 5 XP?")
        yield gain_xp(card, 5 if found_courier else 3, "Retrieval")


@system.victor_bonus("vital-stronghold")
def vital_stronghold(force: Force, battle: Battle, ask: Ask) -> Effects:
    deed = 'ended wholly within 6" of the centre'
    yield from victor_bonuses.xp_for_one(battle, ask, battle.survivors, deed, xp=5)


@system.victor_bonus("at-any-price")
def at_any_price(force: Force, battle: Battle, ask: Ask) -> Effects:
    deed = "completed Search the Area"
    yield from victor_bonuses.xp_for_one(battle, ask, battle.army, deed, xp=5)


@system.blessing("tactical-gains")
def tactical_gains(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.roll_for_a_point(battle, ask, SAP, "tactical-gains")


@system.after_battle
def leave_the_field(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.drop_role(force)
    if not force.mustered:
        yield from waves.disband(force, "the battle is over")


@system.purchase_for_unit("use-strikemasters")
def use_strikemasters(force: Force, card: Card, ask: Ask) -> Effects:
    yield from champions.use_trait(force, card, "strikemasters")
