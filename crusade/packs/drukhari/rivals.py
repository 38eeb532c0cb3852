"""Rival Lords: their types, and how they rise."""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.packs.drukhari import claims, commorragh
from crusade.packs.drukhari.commorragh import LORD, RIVAL_SEATS, RIVALS, Territory
from crusade.steps import Ask, Effects, Flag, Force, Record

FORMER_RIVAL = Flag("former-rival")

# Each type of lord and its own district, in the order of the die, two faces each.
HOMES = {"archon": "noble-spire", "succubus": "arena", "haemonculus": "flesh-market"}
TRAITS = (
    "ruthless-machinator",
    "trueborn-heir",
    "devious-opportunist",
    "master-of-murder",
    "ruthless-expansionist",
    "lord-of-thieves",
)
STARTING_TERRITORIES = 3


def has_the_ways_of(force: Force, lord_type: str) -> bool:
    """Whether you may buy the Requisition of a type of lord."""
    lord = LORD.of(force)
    if lord is None:
        return False
    lords = [lord, *(card for card in force.serving if FORMER_RIVAL.is_set(card))]
    is_of_the_type = any(card.has(lord_type.upper()) for card in lords)
    return is_of_the_type or commorragh.you_control(force, HOMES[lord_type])


class Newcomer(NamedTuple):
    """The first dice of a new rival."""

    seat: str
    lord_type: str
    home_face: int
    territories: list[Territory]
    trait: str


def free_seats(force: Force) -> list[str]:
    return [seat for seat in RIVAL_SEATS if seat not in commorragh.rivals(force)]


def raise_up(
    force: Force, ask: Ask, seats: Sequence[str], territories: int = STARTING_TERRITORIES
) -> Effects:
    """The dice of all the new rivals share a page. Only a clash asks for more."""
    with ask.together():
        newcomers = [_roll_newcomer(force, ask, seat, territories) for seat in seats]
    for newcomer in newcomers:
        if commorragh.unclaimed(force):
            yield from _seat(force, ask, newcomer)


def _roll_newcomer(force: Force, ask: Ask, seat: str, territories: int) -> Newcomer:
    rival = f"Rival {seat.upper()}"
    type_face = ask.roll(f"type-{seat}", f"{rival}: its type")
    home_face = ask.roll(f"home-{seat}", f"{rival}: the territory in its own district")
    rolled = [
        claims.roll_territory(force, ask, f"start-{seat}", f"{rival}, territory {number}")
        for number in range(2, territories + 1)
    ]
    trait = TRAITS[ask.roll(f"trait-{seat}", f"{rival}: its trait") - 1]
    return Newcomer(seat, list(HOMES)[(type_face - 1) // 2], home_face, rolled, trait)


def _seat(force: Force, ask: Ask, newcomer: Newcomer) -> Effects:
    seat = newcomer.seat
    name = f"{newcomer.lord_type.title()} {seat.upper()}"
    free = commorragh.unclaimed(force)
    taken = [_first_territory(force, ask, newcomer, free)]
    one_more = [None] if newcomer.trait == "trueborn-heir" else []
    for rolled in [*newcomer.territories, *one_more]:
        left = [territory for territory in free if territory not in taken]
        if rolled and rolled in left:
            taken.append(rolled)
        elif left:
            label = f"Another territory for {name}"
            taken.append(claims.roll_among(force, ask, f"extra-{seat}", label, left))

    # A rival that was deleted by hand may have left territories under this seat.
    yield from commorragh.hand_over(force, {}, "A rival is gone")
    values = {"rival": seat, "type": newcomer.lord_type, "trait": newcomer.trait}
    rival = Record(name=name, values=dict(values))
    yield RIVALS.set(force, [*RIVALS.of(force), rival], f"{name} rises")
    why = f"{name} starts with {', '.join(map(str, taken))}"
    yield from commorragh.hand_over(force, dict.fromkeys(taken, seat), why)


def _first_territory(
    force: Force, ask: Ask, newcomer: Newcomer, free: Sequence[Territory]
) -> Territory:
    district = HOMES[newcomer.lord_type]
    home = [one for one in commorragh.territories(force) if one.district == district]
    rolled = home[newcomer.home_face - 1]
    if rolled in free:
        return rolled
    among = [territory for territory in home if territory in free] or free
    label = f"Rival {newcomer.seat.upper()}: its first territory, counting down the unclaimed"
    return claims.at_random(ask, f"home-{newcomer.seat}", label, among)
