"""Drukhari: Ascendant Lords."""

from collections.abc import Iterator

from crusade.packs.drukhari import claims, commorragh, requisitions, rivals
from crusade.packs.drukhari.activity import TERRITORIES_THAT_DRAW_RIVALS, Activity
from crusade.packs.drukhari.badges import earn_badges
from crusade.packs.drukhari.commorragh import BEATEN, LORD, RIVAL_SEATS, YOU, you_control
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    Holder,
    Muster,
    System,
    blessings,
    casualties,
    gain_rp,
    gain_xp,
    perks,
    remind,
)

system = System()


RIVALS_HAVE_RISEN = Flag("rivals-have-risen")
FLESH_MARKET_USED = Flag("flesh-market-used")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not LORD.is_set(force):
        yield "Add a DRUKHARI CHARACTER, not an EPIC HERO, to be your Ascendant Lord."
        return
    yield "After a battle, claim a territory on a 4+: +1 if your lord fights, and +2 for a win."
    if not commorragh.rivals(force):
        yield "D3 new Rival Lords rise after the next battle."
    elif len(commorragh.held_by(force, YOU)) < TERRITORIES_THAT_DRAW_RIVALS:
        yield f"Your rivals act once you have {TERRITORIES_THAT_DRAW_RIVALS} territories."


@system.founding
def find_a_lord(force: Force, ask: Ask) -> Effects:
    yield from claims.name_a_lord(force, ask)
    if LORD.of(force) and not RIVALS_HAVE_RISEN.is_set(force):
        yield from rivals.raise_up(force, ask, rivals.free_seats(force))
        yield RIVALS_HAVE_RISEN.set(force, "an Ascendant Lord")
    yield from commorragh.recount(force)


@system.new_unit
def welcome_a_lord(force: Force, card: Card, ask: Ask) -> Effects:
    if not LORD.of(force):
        yield from find_a_lord(force, ask)


@system.unit_removed
def lose_the_lord(force: Force, card: Card, ask: Ask) -> Effects:
    if not LORD.is_held_by(card, force):
        return
    why = "Death of a Lord"
    yield LORD.clear(force, f"{card.name} is gone")
    yield from claims.name_a_lord(force, ask)
    if held := commorragh.held_by(force, YOU):
        count = ask.roll("territories-lost", f"{why}: territories lost")
        if count >= len(held):
            yield from commorragh.hand_over(force, dict.fromkeys(held), why)
        else:
            for _ in range(count):
                yield from claims.lose_one(force, ask, why)
    yield from commorragh.recount(force)


@system.before_battle
def call_on_the_districts(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from commorragh.recount(force)
    lord = LORD.of(force)
    if lord and muster.fielded(lord) and muster.warlord_id not in (None, lord.id):
        yield remind(f"{lord.name} is the Ascendant Lord, and must be the Warlord")

    slum = 0
    spire = 0
    with ask.together():
        if you_control(force, "sprawl-slum"):
            slum = ask.roll("sprawl-slum", "Sprawl Slum: a Blessing on a 6, or 4+ as the Underdog")
        if you_control(force, "noble-spire"):
            spire = ask.roll("noble-spire", "Noble Spire: one more Drukhari Agenda on a 4+")
    if slum == 6 or (slum >= 4 and ask.yes_no("underdog", "Sprawl Slum: are you the Underdog?")):
        yield blessings.one_more("Sprawl Slum")
    if spire >= 4:
        yield perks.extra_agendas(1, "Noble Spire")


@system.failed_test
def regrow(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("nightmare-doll"):
        yield from casualties.reroll_test(force, card, ask, "Nightmare Doll")
        return
    is_flesh = card.has("DRUKHARI") and card.has("INFANTRY", "MONSTER")
    if is_flesh and you_control(force, "flesh-market") and not FLESH_MARKET_USED.is_set(force):
        label = f"Use the Flesh Market to re-roll the test of {card.name}?"
        if ask.yes_no("use-flesh-market", label):
            yield FLESH_MARKET_USED.set(force, card.name)
            yield from casualties.reroll_test(force, card, ask, "Flesh Market")


@system.agenda("herd-the-prey")
def herd_the_prey(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Herd the Prey"
    hunters = battle.surviving("DRUKHARI")
    if len(hunters) < 3:
        return
    if prey := ask.number("prey", f"{why}: enemy units in the triangle, up to 2", most=2):
        for card in ask.some("herders", f"{why}: which three units?", hunters, 3, least=3):
            yield gain_xp(card, 3 if prey == 2 else 2, why)
        if prey == 2:
            yield gain_rp(1, why)


@system.after_battle
def return_to_commorragh(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield FLESH_MARKET_USED.clear(force, "the battle is over")
    yield BEATEN.clear(force, "the moment has passed")
    had_rivals = bool(commorragh.rivals(force))
    if lord := LORD.of(force):
        yield from _share_the_spoils(force, battle, ask, lord)
        yield from earn_badges(force)
    if lord := LORD.of(force):
        may_reroll = _agenda_xp(battle, "to-feed-the-dark-city", lord) >= 3
        yield from Activity(force, battle, ask, lord, may_reroll).of_all()
    if LORD.of(force) and not had_rivals:
        count = ask.roll("new-rivals", "New Rival Lords", "D3")
        yield from rivals.raise_up(force, ask, RIVAL_SEATS[:count])
    yield from commorragh.recount(force)
    yield from earn_badges(force)


def _share_the_spoils(force: Force, battle: Battle, ask: Ask, lord: Card) -> Effects:
    bonus = int(battle.fielded(lord)) + (2 if battle.won else 0)
    bonus += int(_agenda_xp(battle, "sublime-agonies", lord) >= 2)
    dock = 0
    with ask.together():
        if you_control(force, "dock"):
            dock = ask.roll("dock", "Dock: 1 RP on a 4+", claims.d6_plus(int(battle.won)))
        label = "Claim a territory on a 4+, or two on a 6+"
        total = ask.roll("claims", label, claims.d6_plus(bonus))
    if dock >= 4:
        yield gain_rp(1, "Dock")
    for needed in (4, 6):
        if total >= needed and not lord.removed:
            yield from claims.claim(force, ask, YOU)
            yield from claims.pay_for_success(force, ask)


def _agenda_xp(battle: Battle, agenda_id: str, lord: Card) -> int:
    return battle.agenda_xp(agenda_id, lord) if agenda_id in battle.agendas else 0


@system.new_honour("kabalite-trueborn")
@system.new_honour("hekatrix-bloodbrides")
@system.new_honour("haemoxytes")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


requisitions.add_rules(system)
