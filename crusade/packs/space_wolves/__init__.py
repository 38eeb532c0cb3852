"""Space Wolves: their Oathsworn Campaigns, Deeds of Making and Lone Wolves."""

from collections.abc import Iterator

from crusade.engine.tables import Scar
from crusade.packs.space_marines import bonus_agendas, campaigns, training
from crusade.packs.space_marines.campaigns import CAMPAIGN, COMPLETED, HONOUR
from crusade.packs.space_marines.promotions import COMMANDERS
from crusade.packs.space_marines.wagers import Wager
from crusade.packs.space_wolves import contests, deeds, headtakers, lone_wolves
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
    end_perks,
    gain_rp,
    gain_xp,
    honours,
    marks,
    owe_honours,
    perks,
    take_keyword,
    take_scar,
    units,
)

system = System()

BADGES = Choices("space-wolves-badges")
BONUS_AGENDAS = Choices("bonus-agendas-completed")
WAGERED = Flag("deeds-beyond-counting")
WAGER = Wager("deeds-beyond-counting", allowance="agendas")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if WAGERED.is_set(force):
        yield "Take an extra Agenda in the next battle, for your Warlord alone."
    if all(post.is_set(force) for post in contests.RIVALS):
        yield "Field both rival packs in the next battle."


@system.founding
def gather_the_wolves(force: Force, ask: Ask) -> Effects:
    for card in force.serving:
        yield from headtakers.bond(force, card)


@system.new_unit
def bring_the_wolves(force: Force, card: Card, ask: Ask) -> Effects:
    yield from headtakers.bond(force, card)


@system.unit_removed
@system.purchase_for_unit("1st-company-promotion")
@system.purchase_for_unit("1st-company-promotion-by-terminator-honours")
def break_the_bond(force: Force, card: Card, ask: Ask) -> Effects:
    yield from headtakers.part(force, card)


@system.unit_removed
def mourn_a_lone_wolf(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has(lone_wolves.KEYWORD):
        yield from lone_wolves.mourn(force, card, ask)
        yield from earn_badges(force, ask)


@system.before_battle
def make_ready(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from headtakers.check_the_army(force, muster)
    if campaigns.is_under_way(force) and CAMPAIGN.of(force) == "glory-seekers":
        yield from contests.boast(force, muster, ask)
    yield from blessings.one_for_the_underdog(muster, ask, "fire-eye", "fire-eye")


@system.failed_test
def cheat_death(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from deeds.cheat_death(force, battle, card, ask)


@system.failed_test
def fight_on_alone(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from lone_wolves.fail_a_test(force, card, ask)


@system.agenda("show-them-how-we-fight")
def inspire_the_young(force: Force, battle: Battle, ask: Ask) -> Effects:
    pupils = [card for card in battle.army if battle.agenda_xp("show-them-how-we-fight", card) >= 2]
    yield HONOUR.add(force, 2 * len(pupils), "Show Them How We Fight")


@system.agenda("lead-by-example")
def lead_by_example(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Lead by Example"
    if battle.warlord and not battle.survived(battle.warlord):
        return
    if ask.yes_no("warlord-led", f"{why}: did your Warlord end wholly within the enemy zone?"):
        for card in battle.army:
            yield gain_xp(card, battle.count("lead-by-example", "advanced", card), why)
        yield HONOUR.add(force, 1, why)


@system.agenda("circling-wolves")
def encircle(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Circling Wolves"
    packs = battle.surviving("ADEPTUS ASTARTES")
    if len(packs) >= 3 and ask.yes_no("encircled", f"{why}: did three units enclose an enemy?"):
        for card in ask.some("circle", "Which three?", packs, 3, least=3):
            yield gain_xp(card, 2, why)
        yield HONOUR.add(force, 4, why)


@system.agenda("warrior-pride")
def show_pride(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from bonus_agendas.reward_champions(force, battle, ask, "warrior-pride")


@system.bearer("void-sailor")
def sail_the_void(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Void Sailor: did {card.name} end wholly within the enemy deployment zone?"
    if battle.survived(card) and ask.yes_no("sailed", label):
        bonus = 2 if battle.won else 0
        if ask.roll("void-sailor", "Void Sailor: 1 RP on a 4+, with +2 for a win") + bonus >= 4:
            yield gain_rp(1, "Void Sailor")


@system.after_battle
def tell_the_saga(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from contests.settle_boasts(force, battle, ask)
    yield from WAGER.settle(force, ask)
    yield from contests.settle_the_rivalry(force, battle)
    yield deeds.REROLLS.set(force, 0, "The battle is over")
    yield from deeds.lapse_scar_struck(force)
    yield from bonus_agendas.record_completed(force, battle, BONUS_AGENDAS)
    yield from earn_badges(force, ask)


@system.each_new_scar
def scar_a_lone_wolf(force: Force, card: Card, scar: Scar, ask: Ask) -> Effects:
    """A book's own tests give core scars."""
    if card.has(lone_wolves.KEYWORD) and scar.id not in lone_wolves.SCARS.scar_ids:
        yield take_scar(card, scar.id, "he gains a Lone Wolf scar instead")
        yield from lone_wolves.SCARS.gain(force, card, ask, lone_wolves.WHY)


@system.purchase_for_unit("1st-company-promotion")
@system.purchase_for_unit("1st-company-promotion-by-terminator-honours")
def leave_the_pack(force: Force, card: Card, ask: Ask) -> Effects:
    yield end_perks("Pack Bonded", card)


@system.purchase_for_unit("even-in-death-i-still-serve")
def inter_a_lone_wolf(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has(lone_wolves.KEYWORD):
        yield take_keyword(card, lone_wolves.KEYWORD, "Even in Death I Still Serve")


@system.purchase_for_unit("bestow-a-battle-honour")
def count_a_character_once(force: Force, card: Card, ask: Ask) -> Effects:
    if honours.of_family(card, deeds.FAMILY) and honours.of_family(card, "chapter-command"):
        yield deeds.PROMOTED.add(force, -1, f"{card.name} counts for Chapter Command")


@campaigns.ENDED.rule_of(system)
@system.purchase("bestow-a-battle-honour")
def earn_badges(force: Force, ask: Ask) -> Effects:
    completed = COMPLETED.of(force)
    promoted = COMMANDERS.of(force) + deeds.PROMOTED.of(force)
    wins = force.results.count("win")
    agendas = len(BONUS_AGENDAS.of(force))
    is_savage = bool(units.having(force, lone_wolves.KEYWORD)) and agendas >= 1
    has_every_agenda = agendas == len(BONUS_AGENDAS.options(force))
    has_a_saga = has_every_agenda and lone_wolves.GLORIOUS_DEATHS.of(force) >= 1
    goals = {
        "restless-greatpack": completed >= 1 and promoted >= 1 and wins >= 3,
        "savage-slayers": completed >= 3 and promoted >= 2 and wins >= 6 and is_savage,
        "sagabound-companions": completed >= 5 and promoted >= 5 and wins >= 10 and has_a_saga,
    }
    yield from BADGES.earn(force, goals)


@system.purchase("repair-and-recuperate")
def heal(force: Force, ask: Ask) -> Effects:
    yield from deeds.lapse_scar_struck(force)


@system.purchase_for_unit("bestow-a-deed-of-making")
def bestow_a_deed(force: Force, card: Card, ask: Ask) -> Effects:
    yield from deeds.bestow(force, card, ask)
    yield from earn_badges(force, ask)


@system.purchase_for_unit("warrior-of-legend")
def honour_a_legend(force: Force, card: Card, ask: Ask) -> Effects:
    yield from deeds.bestow_on_a_legend(force, card, ask)


@system.purchase_for_unit("prospective-wolf-guard")
def mark_a_prospect(force: Force, card: Card, ask: Ask) -> Effects:
    yield from marks.mark_as_well(battle_fought_by(force, card), card, "Prospective Wolf Guard")
    yield from campaigns.use_once(force, "prospective-wolf-guard")


@system.purchase("deeds-beyond-counting")
def place_a_wager(force: Force, ask: Ask) -> Effects:
    yield from WAGER.place(force)


@system.purchase_for_unit("pack-rivalry")
def begin_a_rivalry(force: Force, card: Card, ask: Ask) -> Effects:
    yield from contests.begin_a_rivalry(force, card, ask)


system.sold_in_a_step("a-glorious-death", "It is offered as a Lone Wolf is removed.")


@system.purchase_for_unit("tempered-by-the-grey-beards")
def temper(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Tempered by the Grey Beards"
    yield from training.retrain(force, card, ask, card.losable_honours, "space-wolves", why)


@system.purchase_for_unit("pack-bonded")
def promote_a_pack(force: Force, card: Card, ask: Ask) -> Effects:
    battle_fought_by(force, card)
    if card.has("BLOOD CLAWS"):
        packs = units.datasheets_named(force, "Grey Hunters")
    elif card.xp >= force.rules.rank["battle-hardened"].xp:
        packs = units.datasheets_named(force, "Wolf Guard Headtakers", "Wolf Guard Terminators")
    else:
        raise NotAllowed("Grey Hunters must be Battle-hardened.")
    yield from units.change_datasheet(force, card, ask, packs, "Pack Bonded")
    yield from perks.double_kill_xp(card, "Pack Bonded")
    yield from headtakers.bond(force, card)


@system.purchase_for_unit("become-a-lone-wolf")
def become_a_lone_wolf(force: Force, card: Card, ask: Ask) -> Effects:
    if not battle_fought_by(force, card).took_a_blow(card):
        raise NotAllowed(f"{card.name} took no Devastating Blow in the last battle.")
    yield owe_honours(card, 1, "in place of a Devastating Blow")
    yield from lone_wolves.become(force, card, ask)
    yield from earn_badges(force, ask)


@system.purchase_for_unit("suffer-a-devastating-blow")
def suffer_a_blow(force: Force, card: Card, ask: Ask) -> Effects:
    yield from lone_wolves.suffer_a_blow(force, card, ask)
