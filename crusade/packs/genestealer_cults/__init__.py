"""Genestealer Cults: Path of Ascension."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.packs.genestealer_cults import path, worlds
from crusade.packs.genestealer_cults.path import SETBACK_MODIFIER
from crusade.packs.genestealer_cults.worlds import CONTROL, ORDEAL, REWARDS, WORLD
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Number,
    Post,
    System,
    casualties,
    checks,
    gain_rp,
    gain_xp,
    give_honour,
    honours,
    last_battle,
    take_honour,
    units,
)

system = System()

PLANS = Number("proficient-plans")
BOND = Post("unbreakable-bond")
BADGES = Choices("cult-badges")

ASSASSINS = ("SANCTUS", "LOCUS", "KELERMORPH", "JACKAL ALPHUS")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not WORLD.is_set(force):
        yield "Begin a Path of Ascension. It needs a PATRIARCH, PRIMUS or MAGUS."
    elif ORDEAL.is_set(force):
        yield "Your next battle is the Great Ordeal. Win it to claim the world."
    else:
        yield f"{4 - CONTROL.of(force)} more Control will win a Glorious Ascension."
    if worlds.MAY_PROPAGATE.is_set(force):
        yield "You may Propagate before your next battle."
    if worlds.PURESTRAIN_ON_OFFER.is_set(force):
        yield "You may buy Purestrain before your next battle."


@system.before_battle
def choose_a_target(force: Force, muster: Muster, ask: Ask) -> Effects:
    for offer in (worlds.MAY_PROPAGATE, worlds.PURESTRAIN_ON_OFFER):
        yield offer.clear(force, "a new battle")
    if ORDEAL.is_set(force):
        yield worlds.TARGET.clear(force, "the Great Ordeal")
    elif WORLD.is_set(force):
        yield from path.choose_a_target(force, ask)


@system.failed_test
def keep_the_faith(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if "cardinal" in REWARDS.of(force):
        yield from casualties.spare_the_first(battle, card, "Will of the Faithful")


@system.agenda("genestealers-kiss")
def spread_the_curse(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Genestealer’s Kiss"
    for card in battle.having("PATRIARCH", "PURESTRAIN GENESTEALERS"):
        yield gain_xp(card, battle.report(card).kills, why)
    if WORLD.is_set(force) and battle.agenda_xp("genestealers-kiss") >= 3:
        yield SETBACK_MODIFIER.add(force, 1, why)


@system.agenda("silence-detractor")
def silence_a_detractor(force: Force, battle: Battle, ask: Ask) -> Effects:
    for assassin in battle.having(*ASSASSINS):
        its_unit = _attached_unit(battle, assassin)
        silenced = any(battle.count("silence-detractor", "silenced", card) for card in its_unit)
        if silenced and WORLD.is_set(force):
            yield path.SILENCED.set(force, assassin.name)


def _attached_unit(battle: Battle, leader: Card) -> list[Card]:
    """The leader, its bodyguard and any other leader of that bodyguard."""
    bodyguard_id = battle.report(leader).attached_to
    if bodyguard_id is None:
        return [leader]
    return [
        card for card in battle.army if bodyguard_id in (card.id, battle.report(card).attached_to)
    ]


@system.agenda("telepathic-domination")
def dominate(force: Force, battle: Battle, ask: Ask) -> Effects:
    if WORLD.is_set(force) and battle.agenda_xp("telepathic-domination") >= 2:
        yield SETBACK_MODIFIER.add(force, 1, "Telepathic Domination")


@system.after_battle
def walk_the_path(force: Force, battle: Battle, ask: Ask) -> Effects:
    """Rewards are paid first, so that one that this battle wins starts with the next."""
    yield PLANS.set(force, 0, "The battle is over")
    is_walking = WORLD.is_set(force) and not ORDEAL.is_set(force)
    with ask.together():
        rolls = path.roll(ask) if is_walking else None
        has_graft = "agri-mining" in REWARDS.of(force)
        graft = ask.roll("hard-graft", "Hard Graft: 1 RP on a 4+") if has_graft else 0
    if graft >= 4:
        yield gain_rp(1, "Hard Graft")
    for card in battle.having("BATTLELINE"):
        if "hive" in REWARDS.of(force) and battle.survived(card):
            yield gain_xp(card, 1, "Strength of the Masses")

    if rolls:
        yield from path.walk(force, battle, ask, rolls)
    elif WORLD.is_set(force) and battle.won:
        yield from worlds.claim_the_world(force, ask, "great-ordeal")
    elif WORLD.is_set(force) and battle.lost:
        yield from worlds.abandon(force, ask)
    yield from earn_badges(force)


@system.bearer("beloved-of-the-cult")
def inspire(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Beloved of the Cult"
    if not (battle.survived(card) and battle.xp(card) > 0):
        return
    others = [other for other in units.that_progress(battle.survivors) if other.id != card.id]
    with ask.together():
        rolls = [ask.roll("beloved", f"{why}: {other.name}", about=other) for other in others]
    for other, roll in zip(others, rolls, strict=True):
        if roll == 6:
            yield gain_xp(other, 1, why)


@system.new_rank("legendary")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.new_honour("unbreakable-bond")
def form_a_bond(force: Force, card: Card, ask: Ask) -> Effects:
    others = [other for other in units.having(force, "GENESTEALER CULTS") if other.id != card.id]
    comrades = ask.one("bond", f"With which unit does {card.name} bond?", others)
    yield BOND.set(card, comrades, "a new Battle Trait")


@system.purchase("begin-a-path-of-ascension")
def begin_a_path(force: Force, ask: Ask) -> Effects:
    yield from worlds.begin(force, ask)


@system.purchase("propagate")
def propagate(force: Force, ask: Ask) -> Effects:
    yield from path.propagate(force, ask)
    yield from earn_badges(force)


@system.purchase("abandon-the-path")
def abandon_the_path(force: Force, ask: Ask) -> Effects:
    yield from worlds.abandon(force, ask)


@system.purchase_for_unit("looted-armoury")
def loot_the_armoury(force: Force, card: Card, ask: Ask) -> Effects:
    yield from honours.add_third_modification(force, card, ask, "Looted Armoury")


@system.purchase_for_unit("blessed-leader")
def bless_a_leader(force: Force, card: Card, ask: Ask) -> Effects:
    checks.is_new(force, card, "blessed-leader")
    if len(units.having(force, card.profile.datasheet.upper())) > 1:
        raise NotAllowed(f"The force has another {card.profile.datasheet}.")
    if not units.any_of_rank(units.having(force, "PATRIARCH"), "battle-hardened"):
        raise NotAllowed("It needs a PATRIARCH who is Battle-hardened or higher.")
    yield from ()


@system.purchase_for_unit("beloved-of-the-cult")
def idolise(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Beloved of the Cult"
    if card.holds("beloved-of-the-cult"):
        raise NotAllowed(f"{card.name} is {why} already.")
    for other in force.serving:
        if upgrade := other.honour("beloved-of-the-cult"):
            yield take_honour(other, upgrade, f"{card.name} has taken its place")
    yield give_honour(card, facts.AwardChoice(award="beloved-of-the-cult"), why)


@system.purchase("flawless-incursion")
def exploit_a_victory(force: Force, ask: Ask) -> Effects:
    battle = last_battle(force)
    if not (battle and _was_flawless(battle)):
        raise NotAllowed("Every Agenda must have been the cult’s, and have given its units XP.")
    yield worlds.ASCENSION.add(force, 1, "Flawless Incursion")
    yield from path.gain_control(force, ask)
    yield from earn_badges(force)


def _was_flawless(battle: Battle) -> bool:
    cultists = battle.having("GENESTEALER CULTS")

    def served_the_cult(agenda_id: str) -> bool:
        is_the_cults = agenda_id in path.AGENDAS
        return is_the_cults and any(battle.agenda_xp(agenda_id, card) for card in cultists)

    return bool(battle.agendas) and all(map(served_the_cult, battle.agendas))


@system.purchase("the-cult-grows")
def grow_the_cult(force: Force, ask: Ask) -> Effects:
    options = {"propagation": "The next Propagation roll", "setback": "The next Setback roll"}
    chosen = ask.choice("roll", "Which roll gains 1?", options)
    modifier = SETBACK_MODIFIER if chosen == "setback" else path.PROPAGATION_MODIFIER
    yield modifier.add(force, 1, "The Cult Grows")


@system.purchase("purestrain")
def spawn_purestrains(force: Force, ask: Ask) -> Effects:
    why = "Purestrain"
    if not worlds.PURESTRAIN_ON_OFFER.is_set(force):
        raise NotAllowed("It is bought when your Control first rises to 3.")
    datasheets = units.datasheets_named(force, "Purestrain Genestealers")
    profile = units.pick_profile(force, ask, datasheets)
    yield worlds.PURESTRAIN_ON_OFFER.clear(force, "bought")
    yield units.add(profile, why)
    yield gain_xp(force.serving[-1], 6, why)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    paths = worlds.PATHS_COMPLETED.of(force)
    victories = worlds.VICTORIES.of(force)
    has_ascended = "glorious-ascension" in victories
    has_won_widely = len(worlds.WORLDS_WON.of(force)) >= 3 and len(victories) == 3
    has_a_legend = units.any_of_rank(units.having(force, "CHARACTER"), "legendary")
    goals = {
        "uprising-hero": paths >= 1 and wins >= 2,
        "propagator-of-liberation": paths >= 3 and has_ascended and wins >= 6,
        "saint-of-ascension": paths >= 5 and has_won_widely and wins >= 10 and has_a_legend,
    }
    yield from BADGES.earn(force, goals)
