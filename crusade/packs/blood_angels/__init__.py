"""Blood Angels: their Oathsworn Campaigns, the Angels Ascendant and the Flaw."""

from collections.abc import Iterator

from crusade.packs.blood_angels import flaw
from crusade.packs.blood_angels.flaw import MARTYRS, MOST_SCARS
from crusade.packs.space_marines import bonus_agendas, campaigns
from crusade.packs.space_marines.campaigns import COMPLETED, HONOUR
from crusade.packs.space_marines.promotions import COMMANDERS
from crusade.packs.space_marines.wagers import Wager
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    NotAllowed,
    Number,
    System,
    battle_fought_by,
    checks,
    gain_xp,
    honours,
    mark,
    units,
)

system = System()

BADGES = Choices("blood-angels-badges")
BONUS_AGENDAS = Choices("bonus-agendas-completed")
ASCENDED = Number("other-promotions")
PROTECTING = Flag("protectors-of-the-imperium-nihilus")
WAGERED = Flag("in-the-angels-name")
NOBLE = Flag("noble-heritage")
WAGER = Wager("in-the-angels-name")

XP_FOR_NOBLE_HERITAGE = 71


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if WAGERED.is_set(force):
        yield "Take an extra Agenda in the next battle, for your Warlord alone."
    if PROTECTING.is_set(force):
        yield "Pick a Protector objective marker in the next battle."


@system.agenda("fallen-heroes")
def honour_the_fallen(force: Force, battle: Battle, ask: Ask) -> Effects:
    fallen = [card for card in battle.having("DEATH COMPANY") if not battle.survived(card)]
    yield HONOUR.add(force, len(fallen), "Fallen Heroes")


@system.agenda("noble-bearing")
def bear_nobly(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from bonus_agendas.reward_champions(force, battle, ask, "noble-bearing")


@system.agenda("decapitating-strike")
def behead_the_foe(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "Decapitating Strike: which enemy CHARACTER was destroyed, if any?"
    victims = {"warlord": "The Warlord", "character": "Another, and not the Warlord"}
    for victim in ask.choices("decapitated", label, victims, most=1):
        yield HONOUR.add(force, 3 if victim == "warlord" else 1, "Decapitating Strike")


@system.agenda("for-baal-and-the-angel")
def stand_outnumbered(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "For Baal and the Angel!"
    label = f"{why} If you ended outnumbered, by whom?"
    foes = {"hated": "An army with TYRANIDS or CHAOS units", "other": "Any other army"}
    for foe in ask.choices("outnumbered-by", label, foes, most=1):
        reward = 2 if foe == "hated" else 1
        for card in battle.surviving("ADEPTUS ASTARTES"):
            yield gain_xp(card, reward, why)
        yield HONOUR.add(force, reward, why)


@system.agenda("liberators-from-tyranny")
def liberate(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Liberators from Tyranny"
    label = f"{why}: how many of the objective markers did you control, if over half?"
    shares = {"most": "More than half", "all": "All of them"}
    for share in ask.choices("liberated", label, shares, most=1):
        dice = "D3+3" if share == "all" else "D3"
        yield HONOUR.add(force, ask.roll("liberators", f"{why}: Honour points", dice), why)


@system.after_battle
def count_the_cost(force: Force, battle: Battle, ask: Ask) -> Effects:
    if PROTECTING.is_set(force):
        why = "Protectors of the Imperium Nihilus"
        if ask.yes_no("protected", f"{why}: did you control the Protector marker at the end?"):
            yield HONOUR.add(force, 2, why)
        yield PROTECTING.clear(force, "the battle is over")
    yield from flaw.take_tests(force, battle, ask)
    yield from WAGER.settle(force, ask)
    yield from bonus_agendas.record_completed(force, battle, BONUS_AGENDAS)
    yield from earn_badges(force, ask)


@system.new_honour("shield-of-baal")
@system.new_honour("sanguinary-high-priest")
@system.new_honour("custodian-of-the-lost")
@system.new_honour("ardent-protectors")
@system.new_honour("roused-to-fury")
def count_a_promotion(force: Force, card: Card, ask: Ask) -> Effects:
    """`COMMANDERS` leaves out the Angels Ascendant and the Honour Guard."""
    yield ASCENDED.add(force, 1, card.name)
    yield from earn_badges(force, ask)


@campaigns.ENDED.rule_of(system)
@system.purchase("bestow-a-battle-honour")
def earn_badges(force: Force, ask: Ask) -> Effects:
    completed = COMPLETED.of(force)
    promoted = COMMANDERS.of(force) + ASCENDED.of(force)
    wins = force.results.count("win")
    scars = MOST_SCARS.of(force)
    agendas = len(BONUS_AGENDAS.of(force))
    has_every_agenda = agendas == len(BONUS_AGENDAS.options(force))
    is_veteran = completed >= 5 and promoted >= 5 and wins >= 10
    is_a_hero = completed >= 3 and promoted >= 2 and wins >= 6
    goals = {
        "sanguinary-initiate": completed >= 1 and promoted >= 1 and wins >= 2 and scars >= 1,
        "hero-of-baal": is_a_hero and scars >= 2 and agendas >= 1,
        "angelic-exemplar": is_veteran and MARTYRS.of(force) >= 1 and has_every_agenda,
    }
    yield from BADGES.earn(force, goals)


@system.purchase_for_unit("exemplars-of-the-host")
def join_the_sanguinary_guard(force: Force, card: Card, ask: Ask) -> Effects:
    guard = units.datasheets_named(force, "Sanguinary Guard")
    yield from units.change_datasheet(force, card, ask, guard, "Exemplars of the Host")
    yield from count_a_promotion(force, card, ask)


@system.purchase("protectors-of-the-imperium-nihilus")
def protect(force: Force, ask: Ask) -> Effects:
    yield PROTECTING.set(force, "for the next battle")


@system.purchase("in-the-angels-name")
def place_a_wager(force: Force, ask: Ask) -> Effects:
    yield from WAGER.place(force)


@system.purchase_for_unit("descent-into-madness")
def descend(force: Force, card: Card, ask: Ask) -> Effects:
    """A scar from the battle's own test is one of the two."""
    if card.scars != battle_fought_by(force, card).new_scars(card):
        raise NotAllowed(f"{card.name} went into the battle with a Battle Scar.")
    yield from campaigns.use_once(force, "descent-into-madness")
    for _ in range(2 - flaw.SCARS.count(card)):
        yield from flaw.gain_scar(force, card, ask, "Descent into Madness")
    yield from earn_badges(force, ask)


@system.purchase_for_unit("suffer-a-devastating-blow")
def suffer_a_blow(force: Force, card: Card, ask: Ask) -> Effects:
    yield from flaw.gain_scar(force, card, ask, "in place of a Devastating Blow")
    yield from earn_badges(force, ask)


@system.purchase_for_unit("damned-souls")
def join_the_death_company(force: Force, card: Card, ask: Ask) -> Effects:
    yield from flaw.succumb(force, card, ask)


@system.purchase_for_unit("noble-heritage")
def come_into_a_heritage(force: Force, card: Card, ask: Ask) -> Effects:
    checks.has_xp(card, XP_FOR_NOBLE_HERITAGE)
    yield from honours.gain_trait(force, card, ask, "Noble Heritage", takes_slot=False)
    yield NOBLE.set(card, "once for each unit")


@system.purchase_for_unit("valour-of-the-angels")
def remember_valour(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Valour of the Angels"
    battle = battle_fought_by(force, card)
    is_lost = card.has("DEATH COMPANY")
    if not (battle.failed_test(card) or (is_lost and battle.new_scars(card))):
        raise NotAllowed(f"{card.name} failed no Out of Action test in the last battle.")
    yield from campaigns.use_once(force, "valour-of-the-angels")
    if battle.can_mark(card):
        yield mark(card, why)
    label = f"{why}: did {card.name} destroy any enemy model?"
    if battle.report(card).kills or ask.yes_no("slew-a-model", label):
        yield HONOUR.add(force, 5, why)
