"""Imperial Agents: Shadow Operations."""

from collections.abc import Iterator

from crusade.engine import requisitions
from crusade.packs.imperial_agents import attempts, creeds, operations, threats, trades
from crusade.packs.imperial_agents.operations import AGENTS, ASSETS
from crusade.packs.imperial_agents.threats import INFLUENCE, INTRIGUE, INVESTIGATION, POOLS
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Muster,
    NotAllowed,
    System,
    battle_fought_by,
    blessings,
    checks,
    gain_rp,
    gain_xp,
    honours,
    marks,
    raise_supply,
    units,
)

system = System()

MANDATE = Flag("mandate-issued")
BADGES = Choices("imperial-agents-badges")

AGENDAS = (
    "aggressive-negotiation",
    "strategic-excruciation",
    "execution-order",
    "clandestine-infiltration",
    "long-vigil",
)
AT_THEIR_EDGE = 'end wholly within 6" of the enemy’s table edge?'


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if active := threats.active(force):
        soonest = min(active, key=lambda threat: threat.time_left)
        yield f"{soonest.label} is nearest to being Fulfilled, with {soonest.time_left} time left."
    elif threats.THREATS.is_set(force):
        yield "The Shadow Operation is over. Begin another when you choose."
    else:
        yield "Add an AGENTS OF THE IMPERIUM CHARACTER, to begin a Shadow Operation."


@system.founding
def open_the_first_operation(force: Force, ask: Ask) -> Effects:
    if operations.characters(force) and not threats.THREATS.is_set(force):
        yield from operations.begin(force, ask)


@system.new_unit
def welcome_an_agent(force: Force, card: Card, ask: Ask) -> Effects:
    yield from open_the_first_operation(force, ask)


@system.before_battle
def consult_the_lore(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from blessings.one_for_the_warlord(muster, ask, "esoteric-lore")


@system.after_battle
def keep_the_creeds(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in units.having(force, "INQUISITOR"):
        yield from creeds.follow_traits(card)
    if battle.warlord and battle.warlord.holds("intolerant-zeal"):
        yield INFLUENCE.add(force, 1, "Intolerant Zeal")
    if battle.warlord and battle.warlord.holds("extreme-methods"):
        yield INTRIGUE.add(force, 1, "Extreme Methods")


@system.agenda("aggressive-negotiation")
def negotiate(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Aggressive Negotiation"
    if not ask.yes_no("target-held", "Did you end in control of the Acquisition Target?"):
        return
    yield INFLUENCE.add(force, ask.roll("negotiation", f"{why}: Influence points", "D3"), why)
    yield from trades.claim_a_prize(force, battle, ask, why)


@system.agenda("strategic-excruciation")
def excruciate(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Strategic Excruciation"
    for _ in range(battle.count("strategic-excruciation", "warlord")):
        yield INTRIGUE.add(force, ask.roll("excruciation", f"{why}: Intrigue points", "D3"), why)


@system.agenda("clandestine-infiltration")
def infiltrate(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Clandestine Infiltration"
    if ask.yes_no("infiltrated", f"Did one of your {AGENTS} units {AT_THEIR_EDGE}"):
        yield INTRIGUE.add(force, ask.roll("infiltration", f"{why}: Intrigue points", "D3"), why)


@system.agenda("long-vigil")
def keep_the_vigil(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Long Vigil"
    is_wiped_out = ask.yes_no("field-clear", "Did the battlefield end with no enemy models on it?")
    label = "Did your deployment zone end with no enemy models in it?"
    if not (is_wiped_out or ask.yes_no("zone-clear", label)):
        return
    for card in battle.surviving("DEATHWATCH"):
        yield gain_xp(card, 2 if is_wiped_out else 1, why)
    points = ask.roll("vigil", f"{why}: Influence points", "D3") if is_wiped_out else 1
    yield INFLUENCE.add(force, points, why)


@system.after_battle
def report_to_the_ordos(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not MANDATE.is_set(force):
        return
    yield MANDATE.clear(force, "the battle is over")
    chosen = [force.rules.agenda[key] for key in AGENDAS if key in battle.agendas]
    if any(battle.agenda_xp(agenda.id) for agenda in chosen):
        extra = ask.entry("mandate", "Which Agenda did the Inquisitorial Mandate add?", chosen)
        if battle.agenda_xp(extra.id):
            yield gain_rp(1, "Inquisitorial Mandate")


@system.after_battle
def debrief_the_survivors(force: Force, battle: Battle, ask: Ask) -> Effects:
    """The traits that pay once, however many units have them."""

    label = f"Did a unit of Tenacious Hunters {AT_THEIR_EDGE}"
    if battle.surviving_bearers("tenacious-hunters") and ask.yes_no("tenacious-hunters", label):
        yield INFLUENCE.add(force, 1, "Tenacious Hunters")
    label = "Did melee attacks destroy an enemy CHARACTER model?"
    interrogators = battle.surviving_bearers("ruthless-interrogators")
    if interrogators and ask.yes_no("ruthless-interrogators", label):
        yield INVESTIGATION.add(force, 1, "Ruthless Interrogators")
    label = "Did Bridgehead Specialists end in range of an objective marker that you control?"
    if battle.surviving_bearers("bridgehead-specialists") and ask.yes_no("bridgehead", label):
        bonus = int(ask.yes_no("deep-bridgehead", "Is that marker in the enemy deployment zone?"))
        if ask.roll("bridgehead-roll", "Bridgehead Specialists") + bonus >= 4:
            yield gain_rp(1, "Bridgehead Specialists")


@system.bearer("devotion-to-the-throne")
def show_devotion(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Devotion to the Throne"
    if battle.survived(card) and ask.roll("devotion", f"{why}: {card.name}", about=card) == 6:
        options = {tally: f"1 {tally.title()} point" for tally in POOLS}
        yield POOLS[ask.choice("devotion-point", why, options, card)].add(force, 1, why)


@system.bearer("clandestine-investigator")
def follow_a_lead(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Clandestine Investigator"
    label = f"Did the unit of {card.name} end wholly in the enemy deployment zone?"
    is_in_place = battle.survived(card) and ask.yes_no("investigator", label, card)
    if is_in_place and ask.roll("investigator-roll", f"{why}: {card.name}", about=card) >= 4:
        yield INVESTIGATION.add(force, 1, why)


@system.bearer("highly-placed-ally")
def call_in_a_favour(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.won and battle.survived(card) and ask.roll("ally", "Highly Placed Ally") >= 4:
        yield gain_rp(1, "Highly Placed Ally")


@system.bearer("void-trader")
def trade_in_the_void(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.survived(card):
        yield raise_supply(50, "Void Trader")


@system.after_battle
def run_the_operation(force: Force, battle: Battle, ask: Ask) -> Effects:
    if threats.active(force):
        if any(card.has(AGENTS) and card.has("CHARACTER") for card in battle.every_unit):
            yield INVESTIGATION.add(force, 1, "Fielded a CHARACTER")
        yield from attempts.advance(force, ask)
        if not threats.active(force):
            yield from operations.cease(force, ask)
    yield from earn_badges(force)


@system.new_honour("intolerant-zeal")
def turn_puritan(force: Force, card: Card, ask: Ask) -> Effects:
    yield from creeds.embrace(card, creeds.PURITAN)


@system.new_honour("extreme-methods")
def turn_radical(force: Force, card: Card, ask: Ask) -> Effects:
    yield from creeds.embrace(card, creeds.RADICAL)


@system.new_honour("archeotech-curiosity")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase("inquisitorial-mandate")
def issue_a_mandate(force: Force, ask: Ask) -> Effects:
    checks.force_has(force, "INQUISITOR")
    yield from ()


@system.purchase_for_unit("forge-kill-team")
def forge_a_kill_team(force: Force, card: Card, ask: Ask) -> Effects:
    checks.force_has(force, "WATCH MASTER")
    yield from marks.mark_as_well(battle_fought_by(force, card), card, "Forge Kill Team")


@system.purchase("privateering")
def go_privateering(force: Force, ask: Ask) -> Effects:
    checks.force_has(force, "VOIDFARERS", "CHARACTER")
    yield from operations.use_once(force, "privateering")
    yield from operations.privateer(force, ask)


@system.purchase_for_unit("crafted-for-battle")
def craft_a_retinue(force: Force, card: Card, ask: Ask) -> Effects:
    checks.is_new(force, card, "crafted-for-battle")
    if not units.any_of_rank(operations.characters(force), "battle-hardened"):
        raise NotAllowed(f"It needs an {AGENTS} CHARACTER that is Battle-hardened or higher.")
    yield from ()


@system.purchase("investigation-chamber")
def ready_the_chamber(force: Force, ask: Ask) -> Effects:
    yield from operations.use_once(force, "investigation-chamber")


@system.purchase("begin-a-shadow-operation")
def begin_an_operation(force: Force, ask: Ask) -> Effects:
    checks.force_has(force, AGENTS, "CHARACTER")
    if threats.active(force):
        raise NotAllowed("A Shadow Operation is under way.")
    yield from operations.begin(force, ask)


@system.purchase_for_unit("use-brotherhood-of-veterans")
def use_the_brotherhood(force: Force, card: Card, ask: Ask) -> Effects:
    battle_fought_by(force, card)
    if requisitions.bought_since_battle(force, "use-brotherhood-of-veterans", card) > 1:
        raise NotAllowed(f"{card.name} has already used it since the last battle.")
    yield from trades.relearn(card, ask)


@system.purchase_for_unit("use-void-trader")
def use_the_void_trader(force: Force, card: Card, ask: Ask) -> Effects:
    yield from trades.barter(force, card, ask)


def earn_badges(force: Force) -> Effects:
    controls = [record.number("control") for record in operations.COMPLETED.of(force)]
    completed = len(controls)
    best = max(controls, default=0)
    wins = force.results.count("win")
    bearers = sum(bool(honours.of_family(card, ASSETS)) for card in force.serving)
    has_the_curiosity = any(card.holds("archeotech-curiosity") for card in force.serving)
    is_well_equipped = bearers >= 3 and has_the_curiosity
    is_seasoned = completed >= 3 and best >= 9 and wins >= 10
    goals = {
        "elite-operative": best >= 1 and wins >= 2 and bearers >= 1,
        "champion-of-the-imperium": completed >= 2 and best >= 6 and wins >= 6 and bearers >= 2,
        "hand-of-the-high-lords": is_seasoned and is_well_equipped,
    }
    yield from BADGES.earn(force, goals)
