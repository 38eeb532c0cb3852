"""What perks make of a core number, with each one's share so that a history can explain it.

A perk comes from a special rule, from an honour or scar of a unit that is concerned, from an Agenda
or Blessing that was chosen, or from a reward or a step that granted it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crusade.engine import eligibility
from crusade.engine.state import Card, Force, GrantedPerk
from crusade.engine.tables import CoreNumber, Described, Perk

# The other numbers stop at 0.
MAY_BE_NEGATIVE = ("out-of-action", "army-crusade-points")


class Share(NamedTuple):
    amount: int
    source: str
    granted: GrantedPerk | None = None


def value(
    force: Force,
    number: CoreNumber,
    base: int,
    units: Sequence[Card] = (),
    only: str = "",
    chosen: Sequence[Described] = (),
) -> int:
    return base + sum(share.amount for share in shares(force, number, base, units, only, chosen))


def shares(
    force: Force,
    number: CoreNumber,
    base: int,
    units: Sequence[Card] = (),
    only: str = "",
    chosen: Sequence[Described] = (),
) -> list[Share]:
    """`units` are the one that the number is for, or the army. `only` is a requisition or tier."""
    if not (force.perks or number in force.rules.perked_numbers):
        return []
    found: list[Share] = []
    current = base
    for perk, source, granted in _perks_of(force, number, units, chosen):
        if perk.number != number or perk.only not in (None, only):
            continue
        if not _applies(force, perk, units):
            continue
        if not perk.stacks and any(share.source == source for share in found):
            continue
        after = perk.applied_to(current)
        if number not in MAY_BE_NEGATIVE:
            after = max(0, after)
        if after != current:
            found.append(Share(after - current, source, granted))
        current = after
    return found


def use(force: Force, used: Sequence[Share]) -> None:
    """Spend one use of each granted perk that had a share."""
    for share in used:
        if share.granted and share.granted.perk.uses:
            _count_down(force, share.granted, "uses")


def count_a_battle(force: Force, in_force: Sequence[GrantedPerk]) -> None:
    """`in_force` are those that the battle began with, so one that it granted is not counted."""
    # Spending a use makes a new record of a perk, so perks are matched without their uses.
    began_with = [_without_uses(granted) for granted in in_force]
    for granted in list(force.perks):
        if granted.perk.battles and _without_uses(granted) in began_with:
            began_with.remove(_without_uses(granted))
            _count_down(force, granted, "battles")


def grant(force: Force, card: Card | None, perk: Perk, source: str) -> None:
    force.perks.append(GrantedPerk(perk, source, card.id if card else None))
    force.note(card, f"{source}: {force.rules.describe_perk(perk)}")


def end(force: Force, card: Card | None, source: str) -> None:
    owner = card.id if card else None
    force.perks = [held for held in force.perks if (held.source, held.card) != (source, owner)]


def _perks_of(
    force: Force, number: CoreNumber, units: Sequence[Card], chosen: Sequence[Described]
) -> Iterator[tuple[Perk, str, GrantedPerk | None]]:
    if number in force.rules.perked_numbers:
        for entry in [*force.rules.special_rules, *chosen, *_held_by(units)]:
            for perk in entry.perks:
                yield perk, entry.name, None
    card_ids = {None, *(card.id for card in units)}
    for granted in force.perks:
        if granted.card in card_ids:
            yield granted.perk, granted.source, granted


def _held_by(units: Sequence[Card]) -> Iterator[Described]:
    for card in units:
        for honour in card.honours + card.abilities:
            if entry := card.entry_of(honour):
                yield entry
        yield from card.scars


def _applies(force: Force, perk: Perk, units: Sequence[Card]) -> bool:
    if units:
        return any(eligibility.allows(force, perk.needs, card) for card in units)
    return not eligibility.why_not_army(force, perk.needs, units)


def _without_uses(granted: GrantedPerk) -> GrantedPerk:
    return granted._replace(perk=granted.perk.model_copy(update={"uses": None}))


def _count_down(force: Force, granted: GrantedPerk, limit: str) -> None:
    position = force.perks.index(granted)
    if left := getattr(granted.perk, limit) - 1:
        force.perks[position] = granted._replace(perk=granted.perk.model_copy(update={limit: left}))
    else:
        del force.perks[position]
