"""Black Templars: Oaths of Crusade, Reclaimed Relics and the Emperor's Champion."""

from collections import Counter
from collections.abc import Iterator

from crusade.packs.black_templars import champion, household, oaths, penance, relics
from crusade.packs.black_templars.oaths import CODICIL, FRAGMENTS, OATH
from crusade.packs.black_templars.penance import PENANCE, WINS_LESS_LOSSES
from crusade.packs.space_marines import campaigns, training
from crusade.packs.space_marines.campaigns import (
    BATTLES_LEFT,
    CAMPAIGN,
    COMPLETED,
    HONOUR,
    PROMOTIONS_OPEN,
)
from crusade.packs.space_marines.promotions import COMMANDERS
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
    Number,
    Perk,
    System,
    blessings,
    end_perks,
    gain_xp,
    grant_perk,
    perks,
    purchases,
    remind,
    units,
)

system = System()

BADGES = Choices("black-templars-badges")
HONOUR_GUARDS = Number("honour-guard-promotions")
DUE = Flag("god-emperors-due")

HONOUR_FOR_THE_DUE = 5
MOST_XP_FOR_VOWS = 3


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if PROMOTIONS_OPEN.is_set(force) and FRAGMENTS.of(force):
        yield "Spend Relic Fragments on Reclaimed Relics, or keep them."
    if CODICIL.is_set(force):
        yield "Swear up to two Passions and two Conditions in the next battle."
    if PENANCE.is_set(force):
        which = "the next" if PENANCE.of(force) == "next" else "this"
        needed = penance.HONOUR_TO_ATONE
        yield f"Penitent Crusade: end {which} campaign with {needed} Honour points."


@system.new_unit
def welcome_a_champion(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has(champion.KEYWORD):
        yield from champion.welcome(force, card)


@system.unit_removed
def part_with_a_champion(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has(champion.KEYWORD):
        yield from champion.take_back_supply(force)


@system.before_battle
def swear_an_oath(force: Force, muster: Muster, ask: Ask) -> Effects:
    if campaigns.is_under_way(force) and CAMPAIGN.of(force) == "honouring-the-creed":
        yield from oaths.swear(force, muster, ask)


@system.before_battle
def read_the_breviary(force: Force, muster: Muster, ask: Ask) -> Effects:
    why = "Ancient Breviary"
    if not muster.bearers("ancient-breviary"):
        return
    bonus = 2 if ask.yes_no("breviary-underdog", f"{why}: are you the Underdog?") else 0
    if ask.roll("ancient-breviary", f"{why}: a Blessing on a 6+") + bonus >= 6:
        yield blessings.one_more(why)


@system.battle_ends
def reconsecrate(force: Force, battle: Battle, ask: Ask) -> Effects:
    """It is asked before the paperwork, which pays the battle's RP."""
    why = "Reconsecration"
    if "reconsecration" not in battle.agendas:
        return
    label = f"{why}: who controlled the Holy Relic at the end, if anyone?"
    for holder in ask.choices("holy-relic", label, {"you": "You", "enemy": "The enemy"}, most=1):
        if holder == "enemy":
            yield perks.forfeit_rp(1, why)
        else:
            yield FRAGMENTS.add(force, ask.roll("fragments", f"{why}: Fragments", "D3"), why)
            yield HONOUR.add(force, 1, why)


@system.battle_ends
def offer_the_due(force: Force, battle: Battle, ask: Ask) -> Effects:
    has_a_bonus = battle.mission in force.rules.mission
    if battle.won or not (has_a_bonus and purchases.can_afford(force, DUE.id)):
        return
    offer = purchases.priced(force, DUE.id)
    if ask.yes_no(DUE.id, f"If this battle gives {HONOUR_FOR_THE_DUE} Honour points, buy {offer}?"):
        yield purchases.pay(force, DUE.id)
        yield DUE.set(force, "for this battle")
        yield grant_perk(Perk(number="victor-bonuses", to=1, battles=1), "God-Emperor’s Due")


@system.agenda("fulfil-your-vows")
def fulfil_vows(force: Force, battle: Battle, ask: Ask) -> Effects:
    """Only the deed of the army's Vow takes several units, so the Vow need not be asked."""
    why = "Fulfil Your Vows"
    brothers = battle.having("ADEPTUS ASTARTES")
    survivors = battle.surviving("ADEPTUS ASTARTES")
    deeds = {
        "challenge": ("destroyed a CHARACTER, MONSTER or VEHICLE", brothers),
        "unclean": ("ended at a marker that the enemy had controlled", survivors),
        "honour": ("ended wholly within the enemy deployment zone", survivors),
        "witch": ("destroyed a PSYKER", brothers),
    }
    selections = []
    with ask.together():
        for key, (deed, among) in deeds.items():
            label = f"{why}: who {deed}? One unit, or up to three for your Vow."
            selections.append(ask.some(f"vow-{key}", label, among, 3))
        vows = sum(len(selected) > 1 for selected in selections)
        if vows > 1:
            ask.reject("Only the deed of your Vow takes more than one unit.")
    times = Counter(card.id for selected in selections for card in selected)
    for card in brothers:
        yield gain_xp(card, min(times[card.id], MOST_XP_FOR_VOWS), why)
    yield HONOUR.add(force, 2 * vows, why)


@system.agenda("first-hand-experience")
def teach_the_neophytes(force: Force, battle: Battle, ask: Ask) -> Effects:
    if any(battle.agenda_xp("first-hand-experience", card) >= 2 for card in battle.army):
        yield HONOUR.add(force, 2, "First-Hand Experience")


@system.bearer("exceptional-mentors")
def mentor(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Exceptional Mentors"
    label = f"{why}: did {card.name} end with a Neophyte and one other of its models?"
    if battle.survived(card) and ask.yes_no("mentored", label, card):
        yield gain_xp(card, ask.roll("mentors", f"{why}: XP for {card.name}", "D3", card), why)


@system.bearer("sigismunds-seal")
def take_vengeance(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Sigismund’s Seal: did {card.name} destroy the unit that you picked?"
    if CAMPAIGN.is_set(force) and ask.yes_no("sigismunds-seal", label):
        yield HONOUR.add(force, 1, "Sigismund’s Seal")


@system.after_battle
def give_account(force: Force, battle: Battle, ask: Ask) -> Effects:
    if OATH.is_set(force):
        yield from oaths.settle(force, battle, ask)
    for card in battle.having(champion.KEYWORD):
        yield from champion.judge(force, battle, card, ask)
    if champion.SUPPLY_LENT.of(force) and not CAMPAIGN.is_set(force):
        yield from champion.dismiss(force)
    if battle.change_in(BATTLES_LEFT.id) < 0:
        yield WINS_LESS_LOSSES.add(force, battle.won - battle.lost, "A battle of the campaign")
    if DUE.is_set(force):
        yield from _check_the_due(force, battle)
    yield from relics.mourn_lost_relics(force)
    yield from earn_badges(force, ask)


def _check_the_due(force: Force, battle: Battle) -> Effects:
    lines = battle.lines_since
    changes = [line.amount for line in lines if line.counter and line.counter.id == HONOUR.id]
    gained = sum(change for change in changes if change > 0)
    if gained < HONOUR_FOR_THE_DUE:
        needed = f"God-Emperor’s Due needs {HONOUR_FOR_THE_DUE} Honour points"
        yield remind(f"{needed}, and the battle gave {gained}: change that answer")
    yield DUE.clear(force, "the battle is over")


@system.new_honour("ardent-protectors")
@system.new_honour("roused-to-fury")
def count_an_honour_guard(force: Force, card: Card, ask: Ask) -> Effects:
    """`COMMANDERS` counts only CHARACTERS."""
    if not card.has("CHARACTER"):
        yield HONOUR_GUARDS.add(force, 1, card.name)
        yield from earn_badges(force, ask)


@campaigns.BEGUN.rule_of(system)
def set_out(force: Force, ask: Ask) -> Effects:
    yield from penance.begin(force)
    yield from champion.anoint(force, ask)
    yield from earn_badges(force, ask)


@campaigns.ENDED.rule_of(system)
def return_home(force: Force, ask: Ask) -> Effects:
    yield from earn_badges(force, ask)
    yield from champion.dismiss(force)
    yield from penance.settle(force, ask)


@campaigns.ABANDONED.rule_of(system)
def turn_back(force: Force, ask: Ask) -> Effects:
    yield from champion.dismiss(force)
    yield PENANCE.clear(force, "its campaign is abandoned")
    yield CODICIL.clear(force, "its campaign is abandoned")


system.sold_in_a_step("god-emperors-due", "It is offered as a battle ends.")


@system.purchase("bestow-a-battle-honour")
def earn_badges(force: Force, ask: Ask) -> Effects:
    completed = COMPLETED.of(force)
    promoted = COMMANDERS.of(force) + HONOUR_GUARDS.of(force)
    wins = force.results.count("win")
    bearers = len(relics.bearers(force))
    has_a_champion = bool(units.having(force, champion.KEYWORD))
    is_blessed = has_a_champion and bearers >= 1
    is_a_disciple = household.APPOINTED.is_set(force) and bearers >= 3
    goals = {
        "puritanical-crusader": completed >= 1 and promoted >= 1 and wins >= 3,
        "blessed-executioner": completed >= 2 and promoted >= 2 and wins >= 6 and is_blessed,
        "disciple-of-sigismund": completed >= 5 and promoted >= 3 and wins >= 10 and is_a_disciple,
    }
    yield from BADGES.earn(force, goals)


@system.purchase("devotional-codicil")
def add_a_codicil(force: Force, ask: Ask) -> Effects:
    if OATH.is_set(force):
        raise NotAllowed("The oath for this battle is already sworn.")
    yield from campaigns.use_once(force, "devotional-codicil")
    yield CODICIL.set(force, "for the next battle")


@system.purchase("penitent-crusade")
def vow_penance(force: Force, ask: Ask) -> Effects:
    yield from penance.vow(force)


@system.purchase_for_unit("construct-a-reclaimed-relic")
def construct_a_relic(force: Force, card: Card, ask: Ask) -> Effects:
    yield from relics.construct(force, card, ask)
    yield from earn_badges(force, ask)


@system.purchase_for_unit("dogmatic-edification")
def edify(force: Force, card: Card, ask: Ask) -> Effects:
    traits = [honour for honour in card.honours if honour.kind == "trait"]
    yield from training.retrain(force, card, ask, traits, "black-templars", "Dogmatic Edification")


@system.purchase_for_unit("appointed-to-the-household")
def appoint(force: Force, card: Card, ask: Ask) -> Effects:
    yield from household.appoint(force, card, ask)
    yield from earn_badges(force, ask)


@system.purchase_for_unit("appointed-to-the-household-with-a-new-squad")
def appoint_and_found_a_squad(force: Force, card: Card, ask: Ask) -> Effects:
    yield from household.appoint_and_found_a_squad(force, card, ask)
    yield from earn_badges(force, ask)


@system.purchase_for_unit("1st-company-promotion")
@system.purchase_for_unit("1st-company-promotion-by-terminator-honours")
def leave_the_household(force: Force, card: Card, ask: Ask) -> Effects:
    yield end_perks(household.WHY, card)
    yield from relics.mourn_lost_relics(force)
