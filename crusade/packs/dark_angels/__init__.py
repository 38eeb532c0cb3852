"""Dark Angels: their Oathsworn Campaigns, the hunt for the Fallen and the Inner Circle."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.packs.dark_angels import hunt
from crusade.packs.dark_angels.hunt import BATTLES_TO_WAIT, CAPTURES, HUNT, SUSPENDED, TRAIL
from crusade.packs.space_marines import campaigns
from crusade.packs.space_marines.campaigns import CAMPAIGN, COMPLETED, HONOUR
from crusade.packs.space_marines.promotions import COMMANDERS
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Holder,
    NotAllowed,
    Number,
    System,
    battle_fought_by,
    checks,
    gain_xp,
    give_honour,
    remind,
    remove_unit,
    units,
)

system = System()

BADGES = Choices("dark-angels-badges")
INITIATES = Number("inner-circle-promotions")

# By the keyword of the EPIC HERO who holds each.
SEATS = {
    "BELIAL": "master-of-the-deathwing",
    "SAMMAEL": "master-of-the-ravenwing",
    "LAZARUS": "keeper-of-the-unseen-ritual",
}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    stage = TRAIL.of(force)
    if SUSPENDED.is_set(force):
        yield "The hunt resumes after the next battle."
    elif stage == hunt.CAPTURED:
        yield "The Fallen is captured."
    elif stage:
        yield f"Complete {TRAIL.options(force)[stage]} next, or the trail is lost."
    elif CAMPAIGN.of(force) == HUNT:
        yield "The trail is lost."


@system.founding
def seat_the_heroes(force: Force, ask: Ask) -> Effects:
    for card in force.serving:
        seat = _seat_of(card)
        if seat and not _holder_of(force, seat):
            yield _give_seat(card, seat)


@system.new_unit
def seat_a_hero(force: Force, card: Card, ask: Ask) -> Effects:
    seat = _seat_of(card)
    if not seat or card.honour(seat):
        return
    if holder := _holder_of(force, seat):
        yield remove_unit(card, f"Cannot join: {holder.name} is {force.rules.award[seat].name}")
    else:
        yield _give_seat(card, seat)


def _seat_of(card: Card) -> str:
    return next((seat for hero, seat in SEATS.items() if card.has(hero)), "")


def _holder_of(force: Force, seat: str) -> Card | None:
    return next((card for card in force.serving if card.honour(seat)), None)


def _give_seat(card: Card, seat: str) -> facts.effects.GiveHonour:
    return give_honour(card, facts.AwardChoice(award=seat), "Inner Circle", crusade_points=0)


@system.agenda("slay-the-unrighteous")
def honour_the_deadliest(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Slay the Unrighteous"
    most = max((unit.kills for unit in battle.fought.half.units), default=0)
    deadliest = [card for card in battle.army if battle.report(card).kills == most]
    if most and (takers := units.that_progress(deadliest)):
        yield gain_xp(ask.one("deadliest", f"{why}: who gains the XP?", takers), 1, why)
    if most >= 3:
        yield HONOUR.add(force, 2, why)


@system.agenda("instruments-of-vengeance")
def take_vengeance(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Instruments of Vengeance"
    label = f"{why}: CHARACTER units destroyed by"
    by_warlord = ask.number("by-warlord", f"{label} a DEATHWING unit with your Warlord", 2)
    by_others = ask.number("by-deathwing", f"{label} other DEATHWING units", 4)
    yield HONOUR.add(force, min(4, 2 * by_warlord + by_others), why)


@system.agenda("encircle-the-foe")
def encircle(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("encircle-the-foe", "corner") >= 3:
        for card in battle.that_counted("encircle-the-foe", "corner"):
            yield gain_xp(card, 2, "Encircle the Foe")


@system.after_battle
def follow_the_trail(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield BATTLES_TO_WAIT.add(force, -1, "Fought a battle")
    yield from hunt.follow(force, battle, ask)
    yield from earn_badges(force, ask)


@system.bearer("master-of-watchers")
def hear_the_watchers(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    honour = ask.roll("master-of-watchers", "Master of Watchers: Honour points", "D3")
    yield HONOUR.add(force, honour, "Master of Watchers")


@system.new_honour("master-of-the-deathwing")
@system.new_honour("master-of-the-ravenwing")
@system.new_honour("keeper-of-the-unseen-ritual")
@system.new_honour("master-of-watchers")
def count_a_promotion(force: Force, card: Card, ask: Ask) -> Effects:
    if card.progresses:
        yield INITIATES.add(force, 1, card.name)
        yield from earn_badges(force, ask)


@campaigns.BEGUN.rule_of(system)
def take_up_the_hunt(force: Force, ask: Ask) -> Effects:
    if CAMPAIGN.of(force) == HUNT:
        yield from hunt.begin(force)


@campaigns.ENDED.rule_of(system)
def count_a_campaign(force: Force, ask: Ask) -> Effects:
    yield from hunt.count_a_campaign(force)
    yield from earn_badges(force, ask)


@campaigns.ABANDONED.rule_of(system)
def give_up_the_hunt(force: Force, ask: Ask) -> Effects:
    yield from hunt.close(force)


@system.purchase("bestow-a-battle-honour")
def earn_badges(force: Force, ask: Ask) -> Effects:
    completed = COMPLETED.of(force)
    promoted = COMMANDERS.of(force) + INITIATES.of(force)
    wins = force.results.count("win")
    captures = CAPTURES.of(force)
    is_veteran = completed >= 5 and promoted >= 5 and wins >= 10
    goals = {
        "ritesworn-inductee": completed >= 1 and promoted >= 1 and wins >= 2,
        "illuminated-master": completed >= 3 and promoted >= 2 and wins >= 6 and captures >= 1,
        "inner-circle-grand-master": is_veteran and captures >= 2,
    }
    yield from BADGES.earn(force, goals)


@system.purchase("suspend-the-hunt")
def suspend_the_hunt(force: Force, ask: Ask) -> Effects:
    yield from hunt.suspend(force, ask)


@system.purchase("penitents-hope")
def hope(force: Force, ask: Ask) -> Effects:
    yield from hunt.try_again(force)


@system.purchase("secret-quest")
def keep_secrets(force: Force, ask: Ask) -> Effects:
    yield remind("Secret Quest: in the coming battle, each Agenda is secret until it gives XP")


@system.purchase_for_unit("exemplars-of-stoicism")
def endure(force: Force, card: Card, ask: Ask) -> Effects:
    if not battle_fought_by(force, card).survived(card):
        raise NotAllowed(f"{card.name} was destroyed.")
    yield gain_xp(card, 5, "Exemplars of Stoicism")


@system.purchase_for_unit("rite-of-honour")
def hold_the_rite(force: Force, card: Card, ask: Ask) -> Effects:
    battle_fought_by(force, card)
    checks.gains_xp(card)
    yield from campaigns.use_once(force, "rite-of-honour")
    label = f"Rite of Honour: did the unit of {card.name} destroy a CHARACTER unit?"
    yield gain_xp(card, 5 if ask.yes_no("slew-a-character", label) else 3, "Rite of Honour")


@system.purchase_for_unit("veteran-initiates")
def initiate(force: Force, card: Card, ask: Ask) -> Effects:
    is_deathwing = card.has("DEATHWING") and card.has("INFANTRY")
    is_ravenwing = card.has("RAVENWING") and card.has("MOUNTED")
    if not (is_deathwing or is_ravenwing):
        raise NotAllowed("It is for DEATHWING INFANTRY or RAVENWING MOUNTED units.")
    checks.is_new(force, card, "veteran-initiates")
    yield gain_xp(card, 6, "Veteran Initiates")
