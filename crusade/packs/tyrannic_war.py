"""Tyrannic War: the two upgrade paths, and the victor bonuses that need a question."""

from typing import NamedTuple

from crusade.engine import facts, out_of_action
from crusade.engine.state import Honour
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    Muster,
    NotAllowed,
    Number,
    Perk,
    Record,
    Records,
    System,
    casualties,
    gain_rp,
    gain_xp,
    give_honour,
    give_keyword,
    grant_perk,
    honours,
    last_battle,
    mark,
    owe_honours,
    remind,
    strategy,
    take_honour,
    units,
    victor_bonuses,
)

system = System()

TALLY = Number("tyrannic-war-veteran-tally")
LATEST_HONOUR = Records("latest-path-honour")
STRUCK = Flag("struck-by-thunderous-blows")
CAMPAIGN_BADGE = Flag("tyrannic-war-campaign-badge")

VETERAN = "TYRANNIC WAR VETERAN"
MISSIONS_WITH_ROLES = ("screaming-into-the-void", "spawning-ground", "fire-from-the-skies")


class Path(NamedTuple):
    keyword: str
    open_to: tuple[str, ...]
    first_honour: str


# By the id of the family that holds its honours.
PATHS = {
    "monster-hunters": Path("MONSTER HUNTERS", ("INFANTRY", "MOUNTED"), "giantslayers"),
    "striding-behemoths": Path("STRIDING BEHEMOTHS", ("MONSTER", "WALKER"), "thunderous-blows"),
}


@system.after_battle
def earn_campaign_badges(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.give_campaign_badges(battle, CAMPAIGN_BADGE)


@system.after_battle
def tally_kills(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in battle.having(VETERAN):
        kills = battle.report(card).kills
        label = f"STRIDING BEHEMOTHS among the kills of {card.name}"
        behemoths = ask.number("behemoths", label, most=kills, about=card)
        label = f"TITANIC units among the Behemoths that {card.name} destroyed"
        titans = ask.number("titanic-behemoths", label, most=behemoths, about=card)

        tally_before = TALLY.of(card)
        yield TALLY.add(card, kills - behemoths, "Enemy units destroyed")
        yield TALLY.add(card, 3 * (behemoths - titans), "Striding Behemoths destroyed")
        yield TALLY.add(card, 6 * titans, "Titanic Behemoths destroyed")
        if card.holds("destructive-impulse"):
            yield TALLY.add(card, TALLY.of(card) - tally_before, "Destructive Impulse")


@system.before_battle
@system.after_battle
def lose_adaptations(force: Force, muster: Muster, ask: Ask) -> Effects:
    for card in units.having(force, "STRIDING BEHEMOTHS"):
        if not card.holds("rapid-adaptation"):
            for honour in _adaptations(card):
                yield take_honour(card, honour, "with Rapid Adaptation")


def _adaptations(card: Card) -> list[Honour]:
    """The Monster Hunters honours that it holds outside its slots."""
    return [held for held in honours.of_family(card, "monster-hunters") if held in card.abilities]


@system.before_battle
def take_a_role(force: Force, muster: Muster, ask: Ask) -> Effects:
    if muster.mission in MISSIONS_WITH_ROLES:
        yield strategy.ROLE.set(force, strategy.ask_role(force, ask), "for this battle")
    else:
        yield strategy.ROLE.clear(force, "this mission has no need of it")


def _is_attacker(force: Force, ask: Ask) -> bool:
    """The role is asked for here if the mission was not known at the muster."""
    return (strategy.ROLE.of(force) or strategy.ask_role(force, ask)) == "attacker"


@system.bearer("thunderous-blows")
def warn_the_victims(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.report(card).kills:
        yield remind("Thunderous Blows: tell your opponent that its victims test at −2", card)


@system.after_battle
def forget_thunderous_blows(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in filter(STRUCK.is_set, force.serving):
        yield STRUCK.clear(card, "another battle has been fought")


@system.victor_bonus("screaming-into-the-void")
def send_the_signal(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "Which unit sent the signal?"
    yield from _reward_by_role(battle, ask, label, battle.army)


@system.victor_bonus("fire-from-the-skies")
def call_down_fire(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "A unit that ended in control of an Alpha, Beta or Gamma objective"
    yield from _reward_by_role(battle, ask, label, battle.survivors)


def _reward_by_role(battle: Battle, ask: Ask, label: str, among: list[Card]) -> Effects:
    """An Attacker's unit gains D3+3 XP, and a Defender marks a second unit."""
    why = victor_bonuses.mission_name(battle)
    if not _is_attacker(battle.force, ask):
        label = "Another unit to mark for Greatness"
        yield mark(ask.one("second-mark", label, battle.markable), why)
    elif units.that_progress(among):
        with ask.together():
            card = ask.one("victor-unit", label, among)
            xp = ask.roll("victor-xp", "The XP that it gains", "D3+3")
        yield gain_xp(card, xp, why)


@system.victor_bonus("bio-sample-acquisition")
def extract_samples(force: Force, battle: Battle, ask: Ask) -> Effects:
    # A Bodyguard is a CHARACTER unit while it is led, so any unit may have extracted one.
    army = units.that_progress(battle.army)
    for card in ask.some("extracted", "Up to three units that extracted a bio-sample", army, 3):
        yield gain_xp(card, 2, "Bio-sample Acquisition")


@system.victor_bonus("spawning-ground")
def take_the_spawning_ground(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not _is_attacker(force, ask):
        yield grant_perk(Perk(number="starting-xp", to=6, uses=1), "Spawning Ground")
        return
    survivors = units.that_progress(battle.survivors)
    label = "Which units ended in range of an objective?"
    for card in ask.some("in-range", label, survivors, len(survivors)):
        yield gain_xp(card, 1, "Spawning Ground")


@system.victor_bonus("empty-the-vaults")
def empty_the_vaults(force: Force, battle: Battle, ask: Ask) -> Effects:
    characters = units.that_progress(battle.having("CHARACTER"))
    bearers = [card for card in characters if honours.relics_for(force, card)]
    card = ask.one("victor-unit", "Which CHARACTER gains a Crusade Relic?", bearers)
    yield from honours.gain(card, honours.pick_relic(force, card, ask), ask, "Empty the Vaults")


@system.victor_bonus("scattered-supplies")
def carry_supplies(force: Force, battle: Battle, ask: Ask) -> Effects:
    able = [card for card in battle.survivors if not card.has("AIRCRAFT", "FORTIFICATION")]
    carriers = ask.some("carriers", "Which units ended carrying an objective?", able, len(able))
    for card in carriers:
        yield gain_xp(card, 2, "Scattered Supplies")
    if carriers and ask.yes_no("brought-home", "Was any carrier wholly in your deployment zone?"):
        yield gain_rp(1, "Scattered Supplies")


@system.victor_bonus("routed-prey")
def rout_the_prey(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.trait_for_one(battle, ask, battle.survivors, "survived")


@system.victor_bonus("myths-and-monsters")
def honour_the_champions(force: Force, battle: Battle, ask: Ask) -> Effects:
    card = ask.one("victor-unit", "Which unit were your Heroic Champions?", battle.army)
    yield owe_honours(card, 1, "Myths and Monsters")


@system.victor_bonus("planetary-evacuation")
def evacuate(force: Force, battle: Battle, ask: Ask) -> Effects:
    rp = ask.roll("victor-rp", "RP for Planetary Evacuation", "D3")
    label = f"Re-roll the {rp}? You need more than twice your opponent’s Victory Points."
    if rp < 3 and _may_have_doubled_their_score(battle) and ask.yes_no("re-roll", label):
        rp = ask.roll("victor-rp-again", "RP for Planetary Evacuation, rolled again", "D3")
    yield gain_rp(rp, "Planetary Evacuation")


def _may_have_doubled_their_score(battle: Battle) -> bool:
    """True if it scored more than twice as much, or if the scores were not given."""
    own = battle.fought.header.side(battle.fought.half.id)
    if own is None or own.victory_points is None or battle.lead is None:
        return True
    return own.victory_points > 2 * (own.victory_points - battle.lead)


@system.new_honour("rapid-adaptation")
def adapt(force: Force, card: Card, ask: Ask) -> Effects:
    for honour in _adaptations(card):
        yield take_honour(card, honour, "Rapid Adaptation")
    pick = honours.pick_award(card, ask, honours.awards_for(force, card, "monster-hunters"))
    yield give_honour(card, pick, "Rapid Adaptation", takes_slot=False, crusade_points=0)


@system.purchase_for_unit("tyrannic-war-veteran")
def start_a_path(force: Force, card: Card, ask: Ask) -> Effects:
    families = [force.rules.family[key] for key, path in PATHS.items() if card.has(*path.open_to)]
    path = PATHS[ask.entry("path", f"The upgrade path of {card.name}", families).id]
    yield give_keyword(card, VETERAN, "Tyrannic War Veteran")
    yield give_keyword(card, path.keyword, "Tyrannic War Veteran")
    yield from _gain_path_honour(card, path.first_honour, ask)


@system.purchase_for_unit("advance-on-the-path")
def advance(force: Force, card: Card, ask: Ask) -> Effects:
    awards = []
    for family_id, path in PATHS.items():
        if card.has(path.keyword):
            awards += honours.awards_for(force, card, family_id)
    if not awards:
        raise NotAllowed(f"{card.name} has every honour of its path.")
    latest = next((record.name for record in LATEST_HONOUR.of(card)), "its latest")
    award = ask.entry("award", f"An honour that your book’s arrows link to {latest}", awards)
    yield from _gain_path_honour(card, award.id, ask)
    if card.holds(award.id):
        yield TALLY.set(card, 0, f"Advanced to {award.name}")


def _gain_path_honour(card: Card, award_id: str, ask: Ask) -> Effects:
    if not card.holds(award_id):
        yield from honours.gain(card, facts.AwardChoice(award=award_id), ask, "Upgrade path")
    if honour := card.honour(award_id):
        yield LATEST_HONOUR.set(card, [Record(name=honour.name)], honour.name)


@system.purchase_for_unit("suffer-thunderous-blows")
def suffer_thunderous_blows(force: Force, card: Card, ask: Ask) -> Effects:
    battle = last_battle(force)
    test = battle.report(card).test if battle else None
    if test is None or not test.passed or STRUCK.is_set(card):
        raise NotAllowed(f"{card.name} passed no Out of Action test in the last battle.")
    if out_of_action.passes(force, card, test.roll - 2):
        raise NotAllowed(f"{card.name} rolled a {test.roll}, which passes even at −2.")
    yield STRUCK.set(card, f"{test.roll} − 2")
    yield from casualties.fail_test(force, card, ask, "Thunderous Blows")
