"""Adeptus Custodes: Magisterium Lex Ultima."""

from collections.abc import Iterator

from crusade.engine import eligibility, facts
from crusade.packs.adeptus_custodes import dishonour, endeavours
from crusade.packs.adeptus_custodes.endeavours import (
    ACTIVE,
    ARTEFACTS,
    BATTLES,
    COMPLETED,
    ENDEAVOUR,
    MOST_BATTLES,
)
from crusade.packs.adeptus_custodes.imperatives import PERSISTENT_REWARDS, REWARDS_EARNED
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choice,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Number,
    Perk,
    System,
    battle_fought_by,
    checks,
    gain_xp,
    give_honour,
    give_scar,
    grant_perk,
    honours,
    last_battle,
    owe_honours,
    perks,
    take_enhancement,
    take_honour,
    take_scar,
    units,
)

system = System()

ACTIVE_REWARD = Choice("active-reward")
VAULTS_OPENED = Number("vaults-opened")
ARTEFACT_WINS = Number("wins-with-an-artefact")
BADGES = Choices("custodes-badges")

OWN_SCARS = ("immediate-threats", "lions-not-wolves", "sense-of-insufficiency")
ONE_MORE_CRUSADE_POINT = Perk(number="army-crusade-points", by=1, battles=1)
PROVEN_XP = 30
XP_LEFT_TO_THE_SQUAD = 6


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if active := ACTIVE.of(force):
        yield f"The next battle counts towards {ACTIVE.options(force)[active]}."
        yield f"Battles left to finish the Endeavour: {MOST_BATTLES - BATTLES.of(force)}."
    else:
        yield "With a SHIELD-CAPTAIN, claim the Magisterium Lex Ultima to begin an Endeavour."


@system.before_battle
def activate_a_reward(force: Force, muster: Muster, ask: Ask) -> Effects:
    names = PERSISTENT_REWARDS.options(force)
    held = {reward: names[reward] for reward in PERSISTENT_REWARDS.of(force)}
    label = "Which Endeavour Reward, if any, is active? It adds 1 Crusade point"
    for reward in ask.choices("active-reward", label, held, most=1):
        yield ACTIVE_REWARD.set(force, reward, "for this battle")
        yield grant_perk(ONE_MORE_CRUSADE_POINT, names[reward])


@system.agenda("pursuit-of-excellence")
def pursue_excellence(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Pursuit of Excellence"
    custodes = units.that_progress(battle.having("ADEPTUS CUSTODES"))
    xp_before = {card.id: card.xp - battle.xp(card) for card in custodes}
    tied = [card for card in custodes if xp_before[card.id] == min(xp_before.values())]
    card = ask.one("least-experienced", f"{why}: which unit with the least XP?", tied)
    survived = battle.survived(card)
    label = f"{why}: is {card.name} on an objective that you hold outside your zone?"
    holds_objective = survived and ask.yes_no("on-objective", label)
    kills = battle.report(card).kills
    yield gain_xp(card, sum([survived, holds_objective, kills >= 1, kills >= 3]), why)


@system.agenda("judgement-delivered")
def deliver_judgement(force: Force, battle: Battle, ask: Ask) -> Effects:
    if ask.yes_no("wiped-out", "Judgement Delivered: was no enemy model left on the battlefield?"):
        for card in battle.surviving("ADEPTUS CUSTODES"):
            yield gain_xp(card, 2, "Judgement Delivered")


@system.after_battle
def keep_the_watch(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield ACTIVE_REWARD.clear(force, "the battle is over")
    if battle.won and any(honours.of_family(card, ARTEFACTS) for card in battle.army):
        yield ARTEFACT_WINS.add(force, 1, "Won a battle")
    yield from endeavours.pursue(battle, ask)
    yield from dishonour.serve(battle)
    if ENDEAVOUR.is_set(force) and BATTLES.of(force) >= MOST_BATTLES:
        yield from endeavours.abandon(battle, ask)
    yield from earn_badges(force)


@system.new_rank("legendary")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


system.purchase("claim-the-magisterium-lex-ultima")(endeavours.commence)


system.purchase("superhuman-focus")(endeavours.refocus)


@system.purchase("abandon-the-endeavour")
def abandon_the_endeavour(force: Force, ask: Ask) -> Effects:
    if battle := last_battle(force):
        yield from endeavours.abandon(battle, ask)
        yield from earn_badges(force)


@system.purchase_for_unit("artefacts-of-the-vaults")
def open_the_vaults(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Artefacts of the Vaults"
    options = {}
    if ENDEAVOUR.is_set(force) and not endeavours.has_an_artefact(force):
        options = {award.id: award.name for award in honours.awards_for(force, card, ARTEFACTS)}
    if card.enhancement and not card.barred_by("enhancement"):
        options["enhancement"] = f"Another Enhancement, in place of {card.enhancement.name}"
    if not options:
        raise NotAllowed("It needs an Endeavour with no Artefact on loan, or an Enhancement.")
    chosen = ask.choice("artefact", f"What does {card.name} take?", options)
    if chosen == "enhancement":
        yield take_enhancement(card, why)
        yield from perks.free_enhancement(card, why)
    else:
        yield give_honour(card, facts.AwardChoice(award=chosen), why)
    yield VAULTS_OPENED.add(force, 1, card.name)
    yield from earn_badges(force)


@system.purchase("return-the-artefact")
def return_the_artefact(force: Force, ask: Ask) -> Effects:
    if not endeavours.has_an_artefact(force):
        raise NotAllowed("No Artefact of the Vaults is on loan.")
    yield from endeavours.return_the_artefact(force, "returned to the vaults")


@system.purchase_for_unit("earning-of-a-name")
def earn_a_name(force: Force, card: Card, ask: Ask) -> Effects:
    checks.made_a_kill(force, card)
    if card.holds("earned-name"):
        raise NotAllowed(f"{card.name} already has Earned Name.")
    yield give_honour(card, facts.AwardChoice(award="earned-name"), "Earning of a Name")


@system.purchase_for_unit("proven-mettle")
def prove_mettle(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Proven Mettle"
    checks.has_xp(card, PROVEN_XP)
    characters = units.datasheets_where(force, _may_be_promoted_to)
    yield units.add(units.pick_profile(force, ask, characters), why)
    character = force.serving[-1]
    yield gain_xp(character, PROVEN_XP - character.xp, why)
    yield from _start_again(card, ask, why)


def _may_be_promoted_to(card: Card) -> bool:
    return card.has("ADEPTUS CUSTODES") and card.has("CHARACTER") and not card.has("EPIC HERO")


def _start_again(squad: Card, ask: Ask, why: str) -> Effects:
    still_owed = 0 if squad.honours else min(1, squad.pending_honours)
    label = f"Which honour does {squad.name} keep?"
    staying = ask.some("kept-honour", label, squad.honours, most=1, least=1)
    for honour in list(squad.honours):
        if honour not in staying:
            yield take_honour(squad, honour, why)
    yield gain_xp(squad, XP_LEFT_TO_THE_SQUAD - squad.xp, why)
    # The honours that it claimed for its lost ranks are written off, to be earned again.
    balance = squad.honours_earned - squad.honours_claimed
    yield owe_honours(squad, still_owed - balance, f"{why}, as it regains its ranks")


@system.purchase_for_unit("use-the-custodes-scar-table")
def enter_a_scar(force: Force, card: Card, ask: Ask) -> Effects:
    why = "the Custodes table"
    battle = battle_fought_by(force, card)
    new_scars = [scar for scar in battle.new_scars(card) if not dishonour.gave(battle, card, scar)]
    has_used_the_table = any(scar.id in OWN_SCARS for scar in new_scars)
    if has_used_the_table or not (new_scars and battle.failed_test(card)):
        raise NotAllowed(f"{card.name} has no new core scar from a failed test.")
    lacked = [force.rules.scar[scar_id] for scar_id in OWN_SCARS if not card.holds(scar_id)]
    possible = [scar for scar in lacked if eligibility.allows(force, scar.needs, card)]
    rolled = ask.entry("scar", "Which scar did you roll?", possible)
    yield take_scar(card, ask.entry("replaced", "Which does it replace?", new_scars).id, why)
    yield give_scar(card, rolled.id, why)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    completed = COMPLETED.of(force)
    rewards = REWARDS_EARNED.of(force)
    loans = min(VAULTS_OPENED.of(force), ARTEFACT_WINS.of(force))
    characters = units.having(force, "ADEPTUS CUSTODES", "CHARACTER")
    has_a_legend = units.any_of_rank(characters, "legendary")
    is_tireless = completed >= 15 and rewards >= 5 and wins >= 10
    goals = {
        "trusted-sentinel": completed >= 3 and rewards >= 1 and wins >= 2,
        "champion-of-the-throne": completed >= 9 and rewards >= 3 and wins >= 6 and loans >= 1,
        "auric-exemplar": is_tireless and loans >= 3 and has_a_legend,
    }
    yield from BADGES.earn(force, goals)
