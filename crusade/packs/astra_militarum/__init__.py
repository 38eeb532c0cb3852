"""Astra Militarum: Tours of Duty."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.packs.astra_militarum import commendations, tours
from crusade.packs.astra_militarum.commendations import POINTS, REGIMENTAL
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
    System,
    blessings,
    casualties,
    checks,
    gain_rp,
    gain_xp,
    give_honour,
    mark,
    perks,
    take_honour,
    units,
)

system = System()

PRIMERS = Flag("primers-issued")
ARMORIAL_REROLLS = Number("steel-armorial-rerolls")
WENT_ABOVE_AND_BEYOND = Flag("went-above-and-beyond")
BADGES = Choices("astra-militarum-badges")

GUARD = "ASTRA MILITARUM"
GREAT_RELICS = ("tactical-auto-reliquary-of-tyberius", "magallians-mantle", "star-of-terra")
TURNS_TO_HOLD = 4


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if tours.is_under_way(force):
        yield "Commendations go on sale when the Tour has no battles and no victories left."
    elif commendations.OPEN.is_set(force):
        yield "Award Commendations now. The points left are lost when the next Tour begins."
    else:
        yield "Begin a Tour of Duty, or your next battle will."


@system.founding
@system.purchase("begin-a-tour-of-duty")
def begin_a_tour(force: Force, ask: Ask) -> Effects:
    if not tours.is_under_way(force):
        yield from tours.begin(force, ask)


@system.before_battle
def take_the_field(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from begin_a_tour(force, ask)
    yield from tours.offer_a_dispensation(force, muster, ask)
    yield from blessings.one_for_the_warlord(muster, ask, "oculus-laureate")


@system.battle_ends
def withhold_supplies(force: Force, battle: Battle, ask: Ask) -> Effects:
    if tours.is_short_of_morale(force, "veteran-guerrillas") and not battle.won:
        yield perks.forfeit_rp(force.rules.force.rp_per_battle, "Veteran Guerrillas")


@system.failed_test
def reroll_a_test(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("grizzled"):
        yield from casualties.reroll_test(force, card, ask, "Grizzled")
        return
    bearers = battle.surviving_bearers("steel-armorial")
    has_a_reroll = battle.change_in(ARMORIAL_REROLLS.id) < len(bearers)
    if not (has_a_reroll and card.has(GUARD) and card.has("VEHICLE")):
        return
    if ask.yes_no("use-armorial", f"Use a Steel Armorial to re-roll the test of {card.name}?"):
        yield ARMORIAL_REROLLS.add(force, 1, card.name)
        yield from casualties.reroll_test(force, card, ask, "Steel Armorial")


@system.agenda("advance-for-the-emperor")
def advance(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.warlord and battle.count("advance-for-the-emperor", "advanced", battle.warlord):
        yield POINTS.add(force, 1, "Advance, for the Emperor!")


@system.agenda("inspired-command")
def inspire(force: Force, battle: Battle, ask: Ask) -> Effects:
    officers = [card for card in force.cards.values() if battle.agenda_xp("inspired-command", card)]
    if len(officers) >= 5:
        yield POINTS.add(force, 1, "Inspired Command")


@system.agenda("hold-the-line")
def hold_the_line(force: Force, battle: Battle, ask: Ask) -> Effects:
    warlord = battle.warlord
    if warlord and warlord.has(GUARD) and warlord.progresses:
        label = f"Turns for which {warlord.name} held the line"
        turns = ask.number("turns-held", label, most=TURNS_TO_HOLD)
        yield gain_xp(warlord, turns, "Hold the Line")
        if turns == TURNS_TO_HOLD:
            yield POINTS.add(force, 1, "Hold the Line")


@system.bearer("eye-for-talent")
def spot_talent(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if not battle.survived(card) or tours.is_short_of_morale(force, "cavalry-aquila"):
        return
    own_unit = (card.id, battle.report(card).attached_to)
    markable = [other for other in battle.markable if other.id not in own_unit]
    label = f"Eye for Talent: which unit does {card.name} mark for Greatness?"
    if chosen := ask.one_or_none("talent", label, markable, card):
        yield mark(chosen, "Eye for Talent")


@system.bearer("lord-commanders-sigilum")
def earn_gratitude(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.report(card).kills:
        yield POINTS.add(force, 1, f"The Lord Commander’s Sigilum of {card.name}")


@system.bearer("departmento-salvage-award")
def salvage(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if not battle.survived(card):
        return
    label = f"Did {card.name} end in range of an objective marker that you control?"
    bonus = int(ask.yes_no("salvage-objective", label, card))
    if ask.roll("salvage", f"Salvage by {card.name}", about=card) + bonus >= 6:
        yield gain_rp(1, "Departmento Salvage Award")


@system.after_battle
def read_the_primers(force: Force, battle: Battle, ask: Ask) -> Effects:
    if PRIMERS.is_set(force):
        yield PRIMERS.clear(force, "The battle is over")
        for card in battle.having("REGIMENT"):
            if not battle.took_a_blow(card):
                yield gain_xp(card, 1, "Uplifting Primers")


@system.after_battle
def serve_the_tour(force: Force, battle: Battle, ask: Ask) -> Effects:
    if tours.is_under_way(force):
        yield from tours.pay_for_a_battle(force, battle, ask)
        yield from tours.count_a_battle(force, battle)
    yield from earn_badges(force)


@system.new_honour("tactical-auto-reliquary-of-tyberius")
@system.new_honour("magallians-mantle")
@system.new_honour("star-of-terra")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase_for_unit("decorated-officer")
def decorate_an_officer(force: Force, card: Card, ask: Ask) -> Effects:
    checks.is_new(force, card, "decorated-officer")
    yield from ()


@system.purchase("commit-everything")
def commit_everything(force: Force, ask: Ask) -> Effects:
    yield from tours.add_a_logistics_point(force, ask, "Commit Everything")
    yield tours.COMMITTED.set(force, "until the Tour ends")


@system.purchase_for_unit("last-minute-transfer")
def transfer(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Last-Minute Transfer"
    kinds = [keyword for keyword in ("REGIMENT", "SQUADRON") if card.has(keyword)]
    among = units.datasheets_where(force, lambda new: new.has(*kinds) and not new.has("EPIC HERO"))
    profile = units.pick_profile(force, ask, among, replacing=card)
    in_slots = [honour for honour in commendations.held_by(card) if honour in card.honours]

    yield from commendations.drop_aquila_trait(card, why)
    yield from units.replace(card, profile, why, keeps_honours=False, keeps_scars=False)
    for commendation in in_slots:
        yield give_honour(card, facts.AwardChoice(award=commendation.slugs[0]), why)
    yield from units.owe_the_honours_of_its_rank(card, why)
    if card.holds(commendations.AQUILA):
        yield from commendations.choose_aquila_trait(force, card, ask)


@system.purchase_for_unit("above-and-beyond-the-call-of-duty")
def go_above_and_beyond(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Above and Beyond the Call of Duty"
    yield from commendations.award_personal(force, card, ask, takes_slot=False)
    yield commendations.ABOVE_AND_BEYOND_BOUGHT.set(force, why)
    yield WENT_ABOVE_AND_BEYOND.set(card, why)
    yield from earn_badges(force)


@system.purchase_for_unit("award-a-personal-commendation")
def commend_a_unit(force: Force, card: Card, ask: Ask) -> Effects:
    yield from commendations.award_personal(force, card, ask)
    yield from earn_badges(force)


@system.purchase("award-a-regimental-commendation")
def commend_the_regiment(force: Force, ask: Ask) -> Effects:
    yield from commendations.award_regimental(force, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("remove-a-personal-commendation")
def remove_from_a_unit(force: Force, card: Card, ask: Ask) -> Effects:
    held = commendations.held_by(card)
    if not held:
        raise NotAllowed(f"{card.name} has no Personal Commendation.")
    yield take_honour(card, ask.one("removed", "Which is removed?", held, card), "removed")
    if not card.holds(commendations.AQUILA):
        yield from commendations.drop_aquila_trait(card, "its Auramite Aquila is gone")


@system.purchase("remove-a-regimental-commendation")
def remove_from_the_regiment(force: Force, ask: Ask) -> Effects:
    held = REGIMENTAL.held(force)
    yield REGIMENTAL.remove(force, ask.choice("removed", "Which is removed?", held), "removed")


def earn_badges(force: Force) -> Effects:
    completed = tours.COMPLETED.of(force)
    wins = force.results.count("win")
    regimental = len(REGIMENTAL.of(force))
    decorated = sum(bool(commendations.held_by(card)) for card in force.serving)
    officers = units.having(force, "OFFICER")
    twice_decorated = sum(len(commendations.held_by(card)) >= 2 for card in officers)
    has_a_relic = any(card.holds(relic) for card in officers for relic in GREAT_RELICS)
    has_senior_honours = decorated >= 5 and twice_decorated >= 1 and regimental >= 1
    has_all_honours = decorated >= 5 and twice_decorated >= 3 and regimental >= 2 and has_a_relic
    goals = {
        "junior-officer": completed >= 1 and wins >= 2 and decorated >= 3,
        "senior-officer": completed >= 3 and wins >= 6 and has_senior_honours,
        "regimental-commander": completed >= 5 and wins >= 10 and has_all_honours,
    }
    yield from BADGES.earn(force, goals)
