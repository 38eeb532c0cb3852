"""Imperial Knights: Pilot and Knight."""

from collections.abc import Iterator

from crusade.engine.tables import Scar
from crusade.packs.imperial_knights import pilots, quests
from crusade.packs.imperial_knights.pilots import KNIGHTS, Pilot
from crusade.packs.imperial_knights.quests import CHIVALRIC, DISHONOURED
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
    Record,
    Records,
    System,
    checks,
    gain_xp,
    remind,
    take_scar,
    units,
)

system = System()

BONDSMEN = Records("loyal-bondsmen")
HONOUR_TO_REGAIN = Flag("honour-to-regain")
BADGES = Choices("imperial-knights-badges")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if quests.is_fought_out(force):
        yield "End the Quest, or buy Failure Is Not an Option for a fourth battle."
    elif quests.is_under_way(force):
        tally = quests.TALLY.of(force)
        if ahead := [least for least in quests.REWARDED_TALLIES if least > tally]:
            yield f"{ahead[0] - tally} more on the tally reach the Quest’s next reward."
    elif DISHONOURED.is_set(force):
        yield "Have your Warlord complete Death Before Dishonour, to swear another Quest."
    else:
        yield "Muster an army with a Knight as its Warlord, to swear a Quest."
    if CHIVALRIC.of(force):
        yield "Allocate your Chivalric points to pilots."
    if pilots.count_unseated(force):
        yield "An unseated pilot can take a new or vacant Knight."


@system.founding
def crew_the_lance(force: Force, ask: Ask) -> Effects:
    vacant = [card for card in force.serving if pilots.is_vacant(force, card)]
    with ask.together():
        alignments = [pilots.ask_alignment(ask, knight) for knight in vacant]
    for knight, alignment in zip(vacant, alignments, strict=True):
        yield from pilots.generate(force, knight, alignment)


@system.new_unit
def crew_a_knight(force: Force, card: Card, ask: Ask) -> Effects:
    if pilots.is_vacant(force, card):
        yield from pilots.seat(force, card, ask)


@system.unit_removed
def unseat_the_pilot(force: Force, card: Card, ask: Ask) -> Effects:
    if pilot := pilots.of(force, card):
        yield from pilots.save(force, pilot.seated_in(None), f"{pilot.record.name} is unseated")


@system.before_battle
def muster_the_lance(force: Force, muster: Muster, ask: Ask) -> Effects:
    if quests.is_fought_out(force):
        yield from quests.end(force)
        yield from earn_badges(force)
    for card in muster.army:
        yield from crew_a_knight(force, card, ask)
    yield from pilots.save_all(force, pilots.every(force), "as their Knights’ cards show")

    fielded = [pilot for pilot in pilots.every(force) if muster.fielded(pilot.knight)]
    if {"questor-imperialis", "questor-mechanicus"} <= {pilot.alignment for pilot in fielded}:
        yield remind("This army cannot have both Questor Imperialis and Questor Mechanicus pilots")
    if DISHONOURED.is_set(force) or any(pilot.burdens for pilot in fielded):
        yield HONOUR_TO_REGAIN.set(force, "at the muster")
    else:
        yield HONOUR_TO_REGAIN.clear(force, "at the muster")
    if muster.warlord and muster.warlord.has(KNIGHTS):
        yield from quests.offer(force, ask)


@system.agenda("sally-forth")
def sally_forth(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("sally-forth", "sallied") >= 3:
        yield from quests.add_to_tally(force, "Sally Forth")


@system.agenda("break-their-will")
def break_their_will(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "Did every enemy unit end destroyed, Below Half-strength or Battle-shocked?"
    if quests.is_under_way(force) and ask.yes_no("all-broken", label):
        yield from quests.add_to_tally(force, "Break Their Will")


@system.agenda("petitioned-for-aid")
def answer_the_petition(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("petitioned-for-aid", "cleared"):
        yield from quests.add_to_tally(force, "Petitioned for Aid")


@system.agenda("honour-must-be-satisfied")
def satisfy_honour(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("honour-must-be-satisfied", "early"):
        yield from quests.add_to_tally(force, "Honour Must Be Satisfied")


@system.agenda("death-before-dishonour")
def regain_honour(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Death Before Dishonour"
    # A Warlord that the battle has cost the force still lifts its dishonour.
    for card in battle.every_unit:
        if not battle.count("death-before-dishonour", "redeemed", card):
            continue
        pilot = pilots.of(force, card)
        if pilot and pilot.burdens:
            burdens = [force.rules.scar[burden] for burden in pilot.burdens]
            burden = ask.entry("burden-lost", f"Which Burden does {card.name} lose?", burdens)
            redeemed = pilot.changed(burden.id, False)
            yield from pilots.save(force, redeemed, f"{pilot.label} loses {burden.name} ({why})")
        if card.id == battle.warlord_id:
            yield DISHONOURED.clear(force, why)


@system.bearer("mastery-of-tuition")
def teach(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    pilot = pilots.of(force, card)
    if not (pilot and battle.xp(card) > 0):
        return
    survivors = units.that_progress(battle.survivors)
    pupils = [other for other in survivors if other.has(KNIGHTS) and other.id != card.id]
    for pupil in ask.some("pupils", "Mastery of Tuition: who gains 1 XP?", pupils, pilot.level):
        yield gain_xp(pupil, 1, "Mastery of Tuition")


@system.after_battle
def pursue_the_quest(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield BONDSMEN.clear(force, "the battle is over")
    yield from quests.count_a_battle(force, ask)
    yield from earn_badges(force)


@system.each_new_scar
def roll_for_a_burden(force: Force, card: Card, scar: Scar, ask: Ask) -> Effects:
    pilot = pilots.of(force, card)
    if pilot is None or scar.id in pilots.BURDENS:
        return
    label = f"On a 4+, the pilot of {card.name} gains a Burden in place of {scar.name}"
    if ask.roll("scar-or-burden", label) >= 4:
        yield take_scar(card, scar.id, "its pilot gains a Burden instead")
        yield from pilots.gain_burden(force, pilot, ask)


@system.purchase("failure-is-not-an-option")
def fight_on(force: Force, ask: Ask) -> Effects:
    yield quests.EXTENDED.set(force, "Failure Is Not an Option")
    yield quests.BATTLES_LEFT.add(force, 1, "Failure Is Not an Option")


@system.purchase_for_unit("loyal-bondsman")
def bind_an_armiger(force: Force, card: Card, ask: Ask) -> Effects:
    lieges = units.having(force, "QUESTORIS")
    liege = ask.one("liege", f"The QUESTORIS unit that {card.name} serves", lieges)
    bond = Record(name=f"Bondsman of {liege.name}", unit=card.id)
    yield BONDSMEN.set(force, [*BONDSMEN.of(force), bond], f"{card.name} serves {liege.name}")


@system.purchase_for_unit("hand-of-the-sacristan")
def move_a_pilot(force: Force, card: Card, ask: Ask) -> Effects:
    checks.is_new(force, card, "hand-of-the-sacristan")
    able = [pilot for pilot in pilots.every(force) if _can_move(pilot, card)]
    if not able:
        raise NotAllowed(f"No Esteemed or Virtuous pilot can move to {card.name}.")
    pilot = pilots.choose(ask, f"Who moves to {card.name}?", able)
    displaced = pilots.of(force, card)
    if displaced and displaced.position != pilot.position:
        why = f"{displaced.record.name} is unseated"
        yield from pilots.save(force, displaced.seated_in(None), why)
    yield from pilots.save(force, pilot.seated_in(card), f"{pilot.label} moves to {card.name}")


def _can_move(pilot: Pilot, knight: Card) -> bool:
    if pilot.level == pilots.VIRTUOUS:
        return knight.has("TITANIC")
    keeps_its_class = knight.has("ARMIGER") or not pilot.is_in_an_armiger
    return pilot.level == pilots.ESTEEMED and keeps_its_class and pilot.can_take(knight)


@system.purchase("oath-of-the-freeblade")
def swear_the_oath(force: Force, ask: Ask) -> Effects:
    able = [pilot for pilot in pilots.every(force) if pilot.level >= pilots.ASPIRING]
    if not able:
        raise NotAllowed("It needs a pilot who is Aspiring or higher.")
    pilot = pilots.choose(ask, "Who takes the Oath?", able)
    alignments = {"freeblade": "Become a Freeblade"}
    if pilot.alignment != "freeblade":
        alignments["keep"] = "Keep the Sworn Alignment"
    if ask.choice("alignment", f"The oath of {pilot.label}", alignments) == "freeblade":
        pilot = pilot.changed("alignment", "freeblade")
        yield from pilots.save(force, pilot, f"{pilot.label} becomes a Freeblade")
    masteries = {"keep": "Keep the Mastery"} | pilots.masteries_for(force, pilot)
    mastery_id = ask.choice("mastery", f"The Mastery of {pilot.label}", masteries)
    if mastery_id != "keep":
        yield from pilots.give_mastery(force, pilot, mastery_id)
    yield from pilots.gain_burden(force, pilots.every(force)[pilot.position], ask)


@system.purchase("end-the-quest")
def end_the_quest(force: Force, ask: Ask) -> Effects:
    if quests.is_fought_out(force):
        yield from quests.end(force)
        yield from earn_badges(force)


@system.purchase("abandon-the-quest")
def abandon_the_quest(force: Force, ask: Ask) -> Effects:
    yield from quests.abandon(force)


@system.purchase("allocate-a-chivalric-point")
def allocate_a_point(force: Force, ask: Ask) -> Effects:
    able = [pilot for pilot in pilots.every(force) if pilots.can_gain_a_point(force, pilot)]
    pilot = pilots.choose(ask, "The pilot who gains it", able)
    pilot = pilot.changed("points", pilot.points + 1)
    yield from pilots.save(force, pilot, f"{pilot.label} gains a Chivalric point")
    if not pilot.mastery:
        masteries = pilots.masteries_for(force, pilot)
        mastery_id = ask.choice("mastery", f"A Mastery for {pilot.label}", masteries)
        yield from pilots.give_mastery(force, pilot, mastery_id)
    yield from earn_badges(force)


@system.purchase_for_unit("seat-a-pilot")
def seat_a_pilot(force: Force, card: Card, ask: Ask) -> Effects:
    if not pilots.is_vacant(force, card):
        raise NotAllowed(f"{card.name} has a pilot.")
    yield from pilots.seat(force, card, ask)


@system.purchase("remove-a-pilot")
def remove_a_pilot(force: Force, ask: Ask) -> Effects:
    pilot = pilots.choose(ask, "Which pilot is removed?", pilots.every(force))
    yield from pilots.remove(force, pilot, f"{pilot.label} is removed")


def earn_badges(force: Force) -> Effects:
    completed = len(quests.COMPLETED.of(force))
    wins = force.results.count("win")
    level = max((pilot.level for pilot in pilots.every(force)), default=0)
    goals = {
        "chivalric-champion": completed >= 1 and wins >= 2,
        "chivalric-paladin": completed >= 2 and wins >= 5 and level >= pilots.ESTEEMED,
        "chivalric-exemplar": completed >= 4 and wins >= 10 and level >= pilots.VIRTUOUS,
    }
    yield from BADGES.earn(force, goals)
