"""Tyranids: Devouring Worlds."""

from collections.abc import Iterator

from crusade.packs.tyranids import adaptations, worlds
from crusade.packs.tyranids.worlds import BATTLES, BIOGENESIS, BIOMASS, STAGE, STAGES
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
    Perk,
    System,
    gain_xp,
    give_honour,
    grant_perk,
    honours,
    last_battle,
    remind,
    remove_unit,
    take_honour,
    units,
)

system = System()

INFESTING = Flag("infesting")
BADGES = Choices("tyranid-badges")

# The units that can gain a stage's XP, with the Warlord.
INVADERS = ("ENDLESS MULTITUDE", "VANGUARD INVADER")
PREDATORS = (
    "BIOVORES",
    "EXOCRINE",
    "HARUSPEX",
    "HIVE GUARD",
    "HIVE TYRANT",
    "PYROVORES",
    "TYRANNOFEX",
    "TYRANT GUARD",
)


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    stage_id = STAGE.of(force)
    if stage_id == BIOGENESIS:
        yield f"Spend your {BIOMASS.of(force)} Biomass before you generate a new world."
    elif stage_id:
        target = worlds.stage_target(force)
        biomass = target.number("biomass") - BIOMASS.of(force)
        battles = max(1, target.number("battles") - BATTLES.of(force))
        needed = "1 more battle" if battles == 1 else f"{battles} more battles"
        if biomass > 0:
            needed += f" and {biomass} more Biomass"
        yield f"{needed} will complete {STAGE.options(force)[stage_id]}."
    else:
        yield "Roll for a world to devour."


@system.founding
def find_a_first_world(force: Force, ask: Ask) -> Effects:
    if not STAGE.is_set(force):
        yield from worlds.generate(force, ask)


@system.before_battle
@system.battle_ends
def fight_for_a_world(force: Force, muster: Muster, ask: Ask) -> Effects:
    """An army may have taken the field before another battle finished the last world."""
    yield from find_a_world(force, ask)
    yield from worlds.copy_the_target(force, "The stage or its needs were set by hand")


@system.agenda("tyranid-attack")
def overrun(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not ask.yes_no("wiped-out", "Was every enemy model gone from the battlefield at the end?"):
        return
    yield BIOMASS.add(force, 4, "Tyranid Attack")
    yield BATTLES.add(force, 1, "Tyranid Attack")
    survivors = units.that_progress(battle.surviving("TYRANIDS"))
    label = "Did any survivor end the battle off the battlefield?"
    absent = ask.some("off-the-battlefield", label, survivors, len(survivors))
    for card in survivors:
        if card not in absent:
            yield gain_xp(card, 3, "Tyranid Attack")


@system.after_battle
def gain_stage_xp(force: Force, battle: Battle, ask: Ask) -> Effects:
    stage_id = STAGE.of(force)
    keywords = INVADERS if stage_id == "invasion" else PREDATORS
    survivors = units.that_progress(battle.survivors)
    earners = [card for card in survivors if card.has(*keywords) or card.id == battle.warlord_id]
    if stage_id == "invasion":
        earners = _in_the_enemy_zone(battle, ask, earners)
    elif stage_id == "predation":
        label = "Which units ended in control of an objective in No Man’s Land?"
        earners = ask.some("held-no-mans-land", label, earners, len(earners))
    elif stage_id != "consumption":
        return
    for card in earners:
        yield gain_xp(card, 1, f"Battle Experience ({STAGE.options(force)[stage_id]})")


def _in_the_enemy_zone(battle: Battle, ask: Ask, cards: list[Card]) -> list[Card]:
    """With Infest the Prey World, the report has already said it of some."""
    agenda_id = "infest-the-prey-world"
    reported = battle.having("ENDLESS MULTITUDE") if agenda_id in battle.agendas else []
    infesting = [card for card in reported if battle.count(agenda_id, "infested", card)]
    others = [card for card in cards if card not in reported]
    label = "Which units ended wholly in the enemy’s deployment zone?"
    return infesting + ask.some("in-enemy-zone", label, others, len(others))


@system.agenda("hunt-and-slay")
def hunt(force: Force, battle: Battle, ask: Ask) -> Effects:
    slain = battle.count("hunt-and-slay", "prey")
    if slain >= 4:
        biomass = ask.roll("hunt-biomass", "Biomass for Hunt and Slay", "D3")
        yield BIOMASS.add(force, biomass, "Hunt and Slay")
    elif slain >= 2:
        yield BIOMASS.add(force, 1, "Hunt and Slay")


@system.agenda("tyrannoform-the-prey-world")
def tyrannoform(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Tyrannoform the Prey World"
    markers = battle.count("tyrannoform-the-prey-world", "markers")
    if markers >= 5:
        yield BIOMASS.add(force, 3, why)
    elif markers == 4:
        yield BIOMASS.add(force, ask.roll("tyrannoform-biomass", f"Biomass for {why}", "D3"), why)
    elif markers == 3:
        yield BIOMASS.add(force, 1, why)


@system.after_battle
def devour(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.won:
        yield BIOMASS.add(force, 1, "Won a battle")
    elif battle.lost:
        yield BIOMASS.add(force, -1, "Lost a battle")
    yield BATTLES.add(force, 1, "Fought a battle")
    yield from worlds.complete_stage(force)
    yield from earn_badges(force)


@system.after_battle
def end_adaptations(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from adaptations.swap_back(force)
    for card in force.serving:
        yield INFESTING.clear(card, "the battle is over")


@system.new_rank("legendary")
@system.new_honour("the-norn-crown")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase("generate-a-new-world")
def find_a_world(force: Force, ask: Ask) -> Effects:
    if STAGE.of(force) not in STAGES:
        yield from worlds.generate(force, ask)


@system.purchase("vanguard-adaptation")
def adapt_the_vanguard(force: Force, ask: Ask) -> Effects:
    invaders = units.that_progress(units.having(force, "VANGUARD INVADER"))
    able = [card for card in invaders if not card.has("CHARACTER", "MONSTER")]
    if len(able) < 2 or not any(map(adaptations.traits_of, able)):
        raise NotAllowed("It needs two VANGUARD INVADER units that can swap, one with a trait.")
    yield from worlds.use_once(force, "vanguard-adaptation")
    first, second = ask.some("swapping", "Which two units swap traits?", able, 2, least=2)
    yield from adaptations.swap(first, second)


@system.purchase_for_unit("infestation")
def infest(force: Force, card: Card, ask: Ask) -> Effects:
    yield from worlds.use_once(force, "infestation")


@system.purchase_for_unit("guard-and-consume")
def guard_and_consume(force: Force, card: Card, ask: Ask) -> Effects:
    battle = last_battle(force)
    if not (battle and battle.survived(card)):
        raise NotAllowed("It is for a unit that survived the last battle.")
    yield from worlds.use_once(force, "guard-and-consume")


@system.purchase_for_unit("rare-biomorphs")
def grow_biomorphs(force: Force, card: Card, ask: Ask) -> Effects:
    why = worlds.RARE_BIOMORPHS
    if card.enhancement or card.barred_by("enhancement") or not card.progresses:
        raise NotAllowed(f"{card.name} cannot take a new Enhancement.")
    if any(held.source == why and held.card == card.id for held in force.perks):
        raise NotAllowed(f"{card.name} has {why} already. Buy Renowned Heroes for it.")
    yield grant_perk(Perk(number="price", only="renowned-heroes", by=-1, uses=1), why, card)
    yield grant_perk(Perk(number="enhancements-owed", by=1, uses=1), why, card)
    yield remind("Buy Renowned Heroes for it before Biogenesis ends", card)


@system.purchase_for_unit("enhanced-organisms")
def enhance(force: Force, card: Card, ask: Ask) -> Effects:
    if worlds.ENHANCED.is_set(card):
        raise NotAllowed(f"{card.name} has had Enhanced Organisms on this world.")
    yield worlds.ENHANCED.set(card, "Enhanced Organisms")


@system.purchase_for_unit("respawn-warrior-organisms")
def respawn(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Respawn Warrior Organisms"
    traits = [honour for honour in card.honours if honour.kind == "trait"]
    if card.scars or not traits:
        raise NotAllowed("It is for a unit with a Battle Trait and no Battle Scars.")
    if adaptations.PARTNER.is_set(card):
        raise NotAllowed(f"{card.name} has swapped its traits until the next battle ends.")
    lost = ask.some("respawned", f"Which traits does {card.name} give up?", traits, len(traits), 1)
    for trait in lost:
        yield take_honour(card, trait, why)
    for _ in lost:
        yield give_honour(card, honours.pick_trait(force, card, ask), why)


@system.purchase_for_unit("synaptic-bioregenesis")
def regenerate(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Synaptic Bioregenesis"
    epic_heroes = [hero.profile.datasheet for hero in units.having(force, "EPIC HERO")]
    datasheets = units.datasheets_where(
        force, lambda new: new.has("SYNAPSE") and new.profile.datasheet not in epic_heroes
    )
    profile = units.pick_profile(force, ask, datasheets, replacing=card)
    yield remove_unit(card, f"Became {profile.datasheet} ({why})")
    yield units.add(profile, why)
    successor = force.serving[-1]
    yield gain_xp(successor, card.xp - successor.xp, why)


@system.purchase_for_unit("adapted-physiology")
def adapt_physiology(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Adapted Physiology"
    held = [honour for honour in card.honours if honour.kind == "relic"]
    others = honours.relics_for(force, card)
    if not (held and others):
        raise NotAllowed("It is for a CHARACTER that has a Crusade Relic, and may bear another.")
    with ask.together():
        given_up = ask.one("exchanged", f"Which relic does {card.name} give up?", held)
        relic_id = ask.choice("relic", "Which does it gain?", others)
    yield take_honour(card, given_up, why)
    yield give_honour(card, honours.with_its_weapon(card, relic_id, ask), why)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    devoured = worlds.DEVOURED.of(force)
    has_every_type = len(worlds.TYPES_DEVOURED.of(force)) == len(worlds.WORLDS)
    characters = units.having(force, "CHARACTER")
    has_a_legend = units.any_of_rank(characters, "legendary")
    has_the_crown = any(card.holds("the-norn-crown") for card in characters)
    has_consumed_all = devoured >= 5 and has_every_type and wins >= 10
    goals = {
        "vanguard-tendril": devoured >= 1 and wins >= 2,
        "monstrous-tendril": has_every_type and wins >= 6,
        "all-consuming-tendril": has_consumed_all and has_a_legend and has_the_crown,
    }
    yield from BADGES.earn(force, goals)
