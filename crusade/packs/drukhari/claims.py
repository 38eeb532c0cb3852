"""Territories changing hands: claims, Hostile Takeovers and the fall of a lord."""

from collections.abc import Sequence
from typing import TypeVar

from crusade.packs.drukhari import commorragh
from crusade.packs.drukhari.commorragh import LORD, PER_DISTRICT, YOU, Territory
from crusade.steps import (
    Ask,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Number,
    raise_supply,
    remind,
    remove_unit,
    units,
)

T = TypeVar("T")

CHOOSES_NEXT = Flag("chooses-next-claim")
TAKEOVERS_WON = Number("takeovers-won")
DEEDS = Choices("dark-deeds")

DISTRICTS_IN_A_TABLE = 6
# On a crowded board, rolling until a territory will do could take a hundred rolls.
MOST_ROLLS = 3
# In the order of the die, two faces each.
FATES = ("Suffer No Rivals", "Agent of Vect", "Into Shadow")


def d6_plus(modifier: int) -> str:
    return f"D6{modifier:+}" if modifier else "D6"


def at_random(ask: Ask, name: str, label: str, among: Sequence[T]) -> T:
    """The die's size is in its name, so that a correction never reads it as another size."""
    if len(among) == 1:
        return among[0]
    return among[ask.roll(f"{name}-of-{len(among)}", label, f"D{len(among)}") - 1]


def roll_territory(force: Force, ask: Ask, name: str, label: str) -> Territory:
    table, tens, ones = ask.dice(name, f"{label}: the table, then the D66", "3D6").dice
    district = tens - 1 + (DISTRICTS_IN_A_TABLE if table >= 4 else 0)
    return commorragh.territories(force)[district * PER_DISTRICT + ones - 1]


def roll_among(
    force: Force, ask: Ask, name: str, label: str, among: Sequence[Territory]
) -> Territory:
    for _ in range(MOST_ROLLS):
        if (territory := roll_territory(force, ask, name, label)) in among:
            return territory
    return at_random(ask, name, f"{label}, counting down those that will do", among)


def claim(force: Force, ask: Ask, seat: str) -> Effects:
    """One territory that the lord lacks, by a Hostile Takeover if it has an owner."""
    among = commorragh.not_held_by(force, seat)
    if not among:
        return
    lord = commorragh.name_of(force, seat)
    if seat == YOU and CHOOSES_NEXT.is_set(force):
        territory = _choose(force, ask, "chosen-territory", "Which territory do you claim?", among)
        yield CHOOSES_NEXT.clear(force, "used")
    else:
        territory = roll_among(force, ask, f"territory-{seat}", f"{lord} claims", among)

    if owner := commorragh.owners(force).get(territory):
        yield from _take_over(force, ask, territory, seat, owner)
    else:
        yield from commorragh.hand_over(force, {territory: seat}, f"{lord} claims {territory}")


def _choose(force: Force, ask: Ask, name: str, label: str, among: Sequence[Territory]) -> Territory:
    owners = commorragh.owners(force)
    options = {territory.id: str(territory) for territory in among}
    for territory in among:
        if owners.get(territory, YOU) != YOU:
            options[territory.id] += f", held by {commorragh.name_of(force, owners[territory])}"
    chosen = ask.choice(name, label, options)
    return next(territory for territory in among if territory.id == chosen)


def _take_over(force: Force, ask: Ask, territory: Territory, attacker: str, owner: str) -> Effects:
    has_gangs = attacker == YOU and commorragh.you_control(force, "gang-territory")
    lead = commorragh.power_of(force, attacker) - commorragh.power_of(force, owner)
    attacker_name = commorragh.name_of(force, attacker)
    owner_name = commorragh.name_of(force, owner)
    title = f"Hostile Takeover of {territory.name}"
    with ask.together():
        bonus = int(lead > 0) + int(has_gangs)
        attack = ask.roll(f"attack-{attacker}", f"{title}: {attacker_name}", d6_plus(bonus))
        defence = ask.roll(f"defence-{owner}", f"{title}: {owner_name}", d6_plus(int(lead < 0)))

    if attack > defence:
        why = f"{attacker_name} takes {territory}"
        yield from commorragh.hand_over(force, {territory: attacker}, why)
        if attacker == YOU:
            yield from _reap_a_takeover(force, owner, has_gangs)
    elif attack == defence and ask.roll("tie", f"{title} is tied: unclaimed on a 4+") >= 4:
        yield from commorragh.hand_over(force, {territory: None}, f"{owner_name} loses {territory}")
    else:
        yield remind(f"{owner_name} keeps {territory}")


def _reap_a_takeover(force: Force, loser: str, has_gangs: bool) -> Effects:
    yield TAKEOVERS_WON.add(force, 1, "Hostile Takeover")
    if has_gangs:
        yield raise_supply(50, "Gang Territory")
    rival = commorragh.rivals(force).get(loser)
    if rival and not commorragh.power_of(force, loser):
        yield from commorragh.note_beaten(force, rival, is_defeated=False)


def lose_one(force: Force, ask: Ask, why: str, to: str | None = None) -> Effects:
    """A random territory of yours goes to a rival, or to nobody."""
    if held := commorragh.held_by(force, YOU):
        territory = at_random(ask, "lost", f"{why}: the territory lost, down your list", held)
        taker = f" to {commorragh.name_of(force, to)}" if to else ""
        yield from commorragh.hand_over(force, {territory: to}, f"{why}: lost {territory}{taker}")


def heirs(force: Force) -> list[Card]:
    characters = units.having(force, "DRUKHARI", "CHARACTER")
    return [card for card in characters if not card.has("EPIC HERO")]


def name_a_lord(force: Force, ask: Ask) -> Effects:
    if not LORD.of(force) and heirs(force):
        lord = ask.one("ascendant-lord", "Who is your Ascendant Lord?", heirs(force))
        yield LORD.set(force, lord, "rises in Commorragh")


def pay_for_success(force: Force, ask: Ask) -> Effects:
    """Nothing happens unless your lord controls every district."""
    lord = LORD.of(force)
    if not lord or commorragh.power_of(force, YOU) < len(commorragh.DISTRICTS.options(force)):
        return
    why = "The Price of Success"
    held = commorragh.held_by(force, YOU)
    with ask.together():
        label = f"{why}: which territory do you keep?"
        remaining = _choose(force, ask, "kept-territory", label, held)
        face = ask.roll("price-of-success", why)
    yield DEEDS.add(force, "price-of-success", why)
    yield LORD.clear(force, why)
    yield remove_unit(lord, f"{FATES[(face - 1) // 2]} ({why})")
    lost = dict.fromkeys(territory for territory in held if territory != remaining)
    yield from commorragh.hand_over(force, lost, why)
    yield from name_a_lord(force, ask)
