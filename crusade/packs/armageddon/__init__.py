"""Armageddon: Tactical Agendas, Mighty Champions, strategic points and the war's goals."""

from collections.abc import Iterator
from functools import partial

from crusade.engine.tables import Agenda
from crusade.packs import champions, wars
from crusade.packs.armageddon import alliance
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choice,
    Effects,
    Force,
    Holder,
    Muster,
    Number,
    System,
    gain_rp,
    gain_xp,
    honours,
    spare,
    strategy,
    units,
    victor_bonuses,
)

system = System()

STRATEGIC_POINTS = Number("strategic-points")
GOAL = Choice("narrative-goal")

FADING_REALITY_MISSIONS = ("metamorphosis", "breakout")
# A codex has Agendas of its own that are not offered.
TACTICAL_AGENDAS = (
    "storm-site",
    "recover-assets",
    "stalwart-defence",
    "trophy-hunter",
    "strategic-dominance",
    "supply-lines",
    "linebreaker",
    "outflanking-engagement",
    "raise-the-standard",
    "duel-of-honour",
    "marked-for-extermination",
    "centre-ground",
    "extend-control",
    "deploy-explosives",
    "grim-defiance",
    "empyric-masters",
    "revel-in-carnage",
    "guerrilla-fieldcraft",
)
# One for each of a player's turns.
MOST_TACTICAL_AGENDAS = 5


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if goal := GOAL.of(force):
        name = GOAL.options(force)[goal]
        points = wars.rules_of("armageddon").numbers["goal-points"]
        yield f"A battle that meets the goal {name} earns {points} strategic points."
    yield "Each of the book’s five fixed Agendas can earn 1 strategic point in the next battle."


system.spoil("a-new-champion-rises")(alliance.raise_a_champion)
system.new_unit(alliance.commit_the_reserves)


@system.before_battle
def take_the_field(force: Force, muster: Muster, ask: Ask) -> Effects:
    with ask.together():
        role = strategy.ask_role(force, ask)
        yield from champions.assign_in_army(force, muster, ask)
    yield strategy.ROLE.set(force, role, "Mustered")
    yield from champions.roll_for_a_blessing(muster, ask, unless_underdog=6)


@system.battle_ends
def double_the_bonus(force: Force, battle: Battle, ask: Ask) -> Effects:
    """The champion must be on the battlefield, which a unit that breaks out has left."""
    if not any(map(battle.survived, champions.victorious_logisticians(battle))):
        return
    label = "Did every surviving Logistical Champion of yours escape from the battlefield?"
    if not (alliance.could_escape(battle) and ask.yes_no("logisticians-escaped", label)):
        yield from champions.double_the_bonus()


system.battle_ends(alliance.mark_as_in_its_own_phase)


@system.failed_test
def fade_away(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Was {card.name} lost to Fading Reality, which needs no test?"
    # A mission from outside the book may be fought in any Hellscape.
    is_outside_the_book = battle.mission not in force.rules.mission
    could_fade = is_outside_the_book or battle.mission in FADING_REALITY_MISSIONS
    if could_fade and ask.yes_no("faded", label, card):
        yield spare(card, "Fading Reality")


champions.add_rules(system, STRATEGIC_POINTS)
system.after_battle(partial(alliance.pursue_the_goal, points=STRATEGIC_POINTS))
system.after_battle(alliance.reward_the_survivors)


@system.agenda("assassinate")
def assassinate(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.point_for_the_warlord(battle, ask, STRATEGIC_POINTS, "assassinate")


@system.agenda("lines-of-defence")
def hold_the_lines(force: Force, battle: Battle, ask: Ask) -> Effects:
    able = [card for card in battle.survivors if not card.has("AIRCRAFT")]
    if len(able) < 2:
        return
    label = "Lines of Defence: a unit in each deployment zone, and any third near the centre"
    chosen = ask.some("lines-of-defence", label, able, most=3)
    if len(chosen) == 1:
        ask.reject("Choose two or three units, or none.")
    for card in chosen:
        yield gain_xp(card, 2, "Lines of Defence")
    if len(chosen) == 3 and units.that_progress(chosen):
        yield STRATEGIC_POINTS.add(force, 1, "Lines of Defence")


@system.agenda("cleanse-and-purge")
def cleanse_and_purge(force: Force, battle: Battle, ask: Ask) -> Effects:
    purgers = [card for card in battle.army if battle.agenda_xp("cleanse-and-purge", card)]
    if len(purgers) >= 5:
        yield STRATEGIC_POINTS.add(force, 1, "Cleanse and Purge")


@system.blessing("to-the-victor-the-spoils")
def take_the_spoils(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not battle.won:
        return
    orders = battle.fought.half.orders
    opposing = orders.opponent_crusade_points
    is_wide_gap = opposing is not None and abs(opposing - orders.crusade_points) >= 10
    yield gain_rp(2 if is_wide_gap else 1, "To the Victor the Spoils")


@system.victor_bonus("total-domination")
def total_domination(force: Force, battle: Battle, ask: Ask) -> Effects:
    deed = "ended wholly in the enemy deployment zone"
    yield from victor_bonuses.xp_for_one(battle, ask, battle.survivors, deed, xp=3)


@system.victory("empyric-distortion")
@system.victory("temporal-flux")
def hold_the_objectives(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.xp_for_each(battle, ask, "in range of an objective that you control")


@system.victory("lighting-the-path")
def lighting_the_path(force: Force, battle: Battle, ask: Ask) -> Effects:
    question = "did you end in control of more A objectives than the enemy?"
    yield from victor_bonuses.point_if(battle, ask, STRATEGIC_POINTS, question)


@system.victor_bonus("fighting-gravity")
def fighting_gravity(force: Force, battle: Battle, ask: Ask) -> Effects:
    survivors = units.that_progress(battle.survivors)
    able = [card for card in survivors if honours.prizes_for(force, card)]
    label = "Victor bonus: an honour for a unit in range of an objective in your territory"
    if card := ask.one_or_none("victor-unit", label, able):
        prizes = honours.prizes_for(force, card)
        prize = ask.choice("prize", f"What does {card.name} gain?", prizes, card)
        yield from honours.gain_prize(force, card, ask, prize, "Fighting Gravity")


@system.victor_bonus("seal-the-rifts")
def seal_a_rift(force: Force, battle: Battle, ask: Ask) -> Effects:
    deed = "completed Seal Warp Rift"
    yield from victor_bonuses.xp_for_one(battle, ask, battle.army, deed, xp=3)


@system.victory("seal-the-rifts")
def seal_three_rifts(force: Force, battle: Battle, ask: Ask) -> Effects:
    question = "did you seal three or more objectives?"
    yield from victor_bonuses.point_if(battle, ask, STRATEGIC_POINTS, question)


@system.victor_bonus("brazen-bridge")
def brazen_bridge(force: Force, battle: Battle, ask: Ask) -> Effects:
    deed = "ended in range of the objective in the Defender’s deployment zone"
    yield from victor_bonuses.trait_for_one(battle, ask, battle.survivors, deed)


@system.victory("temporal-raid")
def temporal_raid(force: Force, battle: Battle, ask: Ask) -> Effects:
    question = "did an objective end wholly in your deployment zone?"
    yield from victor_bonuses.point_if(battle, ask, STRATEGIC_POINTS, question)


@system.victory("assault-the-warp-gate")
def assault_the_warp_gate(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.xp_for_each(battle, ask, "in the Defender’s deployment zone")
    question = "did you end in control of the objective in the Defender’s deployment zone?"
    yield from victor_bonuses.point_if(battle, ask, STRATEGIC_POINTS, question)


@system.agenda("tactical-agendas")
def pay_tactical_agendas(force: Force, battle: Battle, ask: Ask) -> Effects:
    names = {agenda_id: force.rules.agenda[agenda_id].name for agenda_id in TACTICAL_AGENDAS}
    label = "Which Tactical Agendas did you achieve?"
    achieved = ask.choices("tactical-agendas", label, names, most=MOST_TACTICAL_AGENDAS)
    if not achieved:
        return
    with ask.together():
        for agenda_id in achieved:
            yield from _pay_tactical_agenda(battle, ask, force.rules.agenda[agenda_id])


def _pay_tactical_agenda(battle: Battle, ask: Ask, agenda: Agenda) -> Effects:
    """Its tallies are the ways to achieve it. They differ only in their XP."""
    ways = {tally.id: f"{tally.ask}: {tally.xp} XP" for tally in agenda.tallies}
    way = ask.choice(f"{agenda.id}-how", f"{agenda.name}: how?", ways)
    tally = next(tally for tally in agenda.tallies if tally.id == way)
    able = [card for card in units.that_progress(battle.army) if not card.has(*tally.not_for)]
    label = f"{agenda.name}: who gains its XP?"
    for card in ask.some(agenda.id, label, able, most=tally.most_in_army or 1):
        yield gain_xp(card, tally.xp, agenda.name)


@system.blessing("strategic-gambit")
def strategic_gambit(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.roll_for_a_point(battle, ask, STRATEGIC_POINTS, "strategic-gambit")


system.after_battle(alliance.roll_for_the_rewards)


@system.after_battle
def leave_the_field(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.drop_role(force)


@system.purchase_for_unit("use-ritual-of-shrouding")
def use_the_ritual(force: Force, card: Card, ask: Ask) -> Effects:
    yield from champions.use_trait(force, card, "ritual-of-shrouding")
