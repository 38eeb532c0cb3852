"""Necrons: Awakening a Tomb World."""

from collections.abc import Iterator

from crusade.engine import facts, picks
from crusade.packs.necrons import tomb_world
from crusade.packs.necrons.tomb_world import (
    COMMAND,
    MASTER_USES,
    POWER_RESERVES,
    REANIMATION,
    TRANSLOCATION,
)
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    NotAllowed,
    System,
    checks,
    gain_rp,
    gain_xp,
    give_honour,
    give_keyword,
    honours,
    last_battle,
    marks,
    owe_honours,
    remind,
    remove_unit,
    take_honour,
    units,
)

system = System()

BADGES = Choices("necron-badges")

RELICS = (
    "godpyre-mantle",
    "tachyon-field-phase-inducer",
    "orb-of-eternity",
    "casket-of-heshkefnet",
)
MOST_WOUNDS = 999


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if left := tomb_world.unallocated(force):
        agendas = "Awakening Agenda" if left == 1 else "Awakening Agendas"
        yield f"Complete {left} more {agendas} to open the Master Systems."
    else:
        yield f"You may use {' or '.join(tomb_world.master_abilities(force).values())} in a battle."
    if POWER_RESERVES.is_set(force):
        yield "An Awakening Agenda of the next battle may move a point."


@system.founding
def wake_the_tomb(force: Force, ask: Ask) -> Effects:
    yield from tomb_world.count_points(force, "The tomb world wakes")


@system.before_battle
def recount_points(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from tomb_world.count_points(force, "Counted from the active System bonuses")


@system.agenda("subjugation-decree")
def subjugate(force: Force, battle: Battle, ask: Ask) -> Effects:
    warlord = battle.warlord
    if not (warlord and warlord.progresses):
        yield remind("Subjugation Decree needs a Warlord who can gain XP")
        return
    label = f"Enemy units that {warlord.name} destroyed, with any unit that it led"
    kills = ask.number("subjugated", label, most=MOST_KILLS, least=battle.report(warlord).kills)
    yield gain_xp(warlord, kills, "Subjugation Decree")
    if kills >= 3:
        yield from tomb_world.awaken(force, ask, COMMAND, "Subjugation Decree")


@system.agenda("immortal-servitude")
def serve_for_ever(force: Force, battle: Battle, ask: Ask) -> Effects:
    wounds = ask.number("reanimated", "Wounds recovered by Reanimation Protocols", MOST_WOUNDS)
    if battle.warlord:
        yield gain_xp(battle.warlord, min(wounds // 12, 3), "Immortal Servitude")
    if wounds >= 12:
        yield from tomb_world.awaken(force, ask, REANIMATION, "Immortal Servitude")


@system.agenda("relentless-expansion")
def expand(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("relentless-expansion", "expanded") >= 3:
        yield from tomb_world.awaken(force, ask, TRANSLOCATION, "Relentless Expansion")


@system.agenda("inescapable-retribution")
def reclaim_the_treasure(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in battle.that_counted("inescapable-retribution", "reclaimed"):
        yield from _exchange_a_relic(force, card, ask)


def _exchange_a_relic(force: Force, card: Card, ask: Ask) -> Effects:
    bearable = honours.relics_for(force, card)
    offered = {relic_id: name for relic_id, name in bearable.items() if relic_id in RELICS}
    if not offered:
        return
    label = f"Which relic does {card.name} exchange for a Necrons relic, if any?"
    old_relic = ask.one_or_none("exchanged", label, honours.of_kind(card, "relic"), card)
    if old_relic is None:
        return
    yield take_honour(card, old_relic, "Inescapable Retribution")
    relic_id = ask.choice("relic", f"A Necrons relic for {card.name}", offered, card)
    new_relic = honours.with_its_weapon(card, relic_id, ask)
    yield give_honour(card, new_relic, "Inescapable Retribution")


@system.bearer("endless-legions")
def raise_legions(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.xp(card) - battle.mark_xp(card) >= 3:
        yield gain_rp(1, f"Endless Legions ({card.name})")


@system.after_battle
def settle_the_tomb(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield POWER_RESERVES.clear(force, "the battle is over")
    yield from tomb_world.count_points(force, "Power Reserves Reallocated has ended")
    yield from earn_badges(force)


@system.new_rank("heroic")
@system.new_rank("legendary")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase("use-a-master-system")
def use_a_master_system(force: Force, ask: Ask) -> Effects:
    yield from tomb_world.use_master_ability(force, ask)
    yield from earn_badges(force)


@system.purchase("power-reserves-reallocated")
def reallocate_power(force: Force, ask: Ask) -> Effects:
    if not tomb_world.active_bonuses(force):
        raise NotAllowed("No Awakening point is allocated, so there is none to move.")
    yield POWER_RESERVES.set(force, "for the next battle")
    yield from tomb_world.count_points(force, "Power Reserves Reallocated")


@system.purchase_for_unit("viral-vectors")
def spread_the_flayer_virus(force: Force, card: Card, ask: Ask) -> Effects:
    checks.has_new_scars(force, card)
    datasheets = units.datasheets_named(force, "Flayed Ones")
    profile = units.pick_profile(force, ask, datasheets, replacing=card)
    honours_due = len(card.honours) + card.pending_honours
    yield remove_unit(card, "Became Flayed Ones (Viral Vectors)")
    yield units.add(profile, "Viral Vectors")
    flayed_ones = force.serving[-1]
    yield gain_xp(flayed_ones, card.xp - flayed_ones.xp, "Viral Vectors")
    yield owe_honours(flayed_ones, -flayed_ones.pending_honours, "Viral Vectors")
    for _ in range(min(honours_due, flayed_ones.most_honours)):
        yield from _roll_an_honour(force, flayed_ones, ask)


def _roll_an_honour(force: Force, card: Card, ask: Ask) -> Effects:
    kinds = {}
    if honours.open_tables(force, card):
        kinds["trait"] = "A Battle Trait"
    if picks.free_weapons(card):
        kinds["weapon"] = "Weapon Modifications"
    if not kinds:
        return
    if ask.choice("kind", f"Which honour does {card.name} roll for?", kinds, card) == "trait":
        trait = honours.pick_trait(force, card, ask, must_roll=True)
        yield give_honour(card, trait, "Viral Vectors")
    else:
        yield give_honour(card, honours.pick_modification(card, ask), "Viral Vectors")


@system.purchase_for_unit("the-slow-decay-of-the-self")
def decay(force: Force, card: Card, ask: Ask) -> Effects:
    battle = last_battle(force)
    if len(card.scars) < 3 or not (battle and battle.new_scars(card)):
        raise NotAllowed(f"{card.name} has not just gained a third Battle Scar.")
    why = "The Slow Decay of the Self"
    yield from units.lose_all_scars(card, why)
    if not card.holds("destroyer-madness"):
        yield give_keyword(card, "DESTROYER CULT", why)
        yield give_honour(card, facts.AwardChoice(award="destroyer-madness"), why)


@system.purchase_for_unit("cunning-advisors")
def reward_an_advisor(force: Force, card: Card, ask: Ask) -> Effects:
    battle = checks.made_a_kill(force, card)
    if not any(unit.has("NOBLE") for unit in battle.every_unit):
        raise NotAllowed("The army had no NOBLE in the last battle.")
    yield from marks.mark_as_well(battle, card, "Cunning Advisors")


def earn_badges(force: Force) -> Effects:
    uses = MASTER_USES.of(force)
    wins = force.results.count("win")
    characters = units.having(force, "CHARACTER")
    has_a_hero = units.any_of_rank(characters, "heroic")
    has_a_legend = units.any_of_rank(characters, "legendary")
    goals = {
        "awakened-tomb": uses >= 1 and wins >= 2,
        "conquering-tomb": uses >= 3 and wins >= 6 and has_a_hero,
        "subjugating-tomb": uses >= 10 and wins >= 10 and has_a_legend,
    }
    yield from BADGES.earn(force, goals)
