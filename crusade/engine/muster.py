"""The limits on a mustered army. They warn and flag, and never refuse a game that was played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from crusade.engine import perks
from crusade.engine.facts import Fielded, HalfReported, Plan
from crusade.engine.rules import EleventhLimits
from crusade.engine.state import Card, Force
from warledger.core.facts import Problem, Severity

CANNOT_LEAD = "cannot-lead"


class Pair(NamedTuple):
    """The cards of an Attached unit."""

    leader: UUID
    bodyguard: UUID


def army_of(force: Force, units: Iterable[Fielded]) -> list[Card]:
    return [force.cards[unit.card] for unit in units if unit.card in force.cards]


def crusade_points(force: Force, army: Sequence[Card]) -> int:
    cards_own = sum(card.crusade_points for card in army)
    return perks.value(force, "army-crusade-points", cards_own, army)


def most_points(force: Force, army: Sequence[Card], points_limit: int) -> int:
    return perks.value(force, "army-points", points_limit, army)


def may_lead(card: Card) -> bool:
    """Whether a unit can be the Warlord, or join a bodyguard."""
    return card.has("CHARACTER")


def must_carry(card: Card) -> bool:
    return card.has("DEDICATED TRANSPORT")


def problems(force: Force, mustered: Plan | HalfReported, points_limit: int) -> Iterator[Problem]:
    army = army_of(force, mustered.units)
    rules = force.rules.army
    points = sum(card.points for card in army)
    if points > most_points(force, army, points_limit):
        yield _flag("army-points", f"The army has {points:,} points in a {points_limit:,} game.")
    if rules.one_faction:
        yield from _one_faction(army)
    eleventh = rules.eleventh_at(points_limit)
    yield from _copies(force, army, eleventh)
    if eleventh:
        yield from _eleventh(army, mustered.detachment_points, eleventh)
    if rules.needs_warlord:
        yield from _warlord(army, mustered.warlord)
    yield from _attachments({card.id: card for card in army}, mustered.units)
    yield from _cannot_lead(force, mustered.units)
    for card in army:
        if card.pending_honours or card.failed_tests:
            message = (
                f"{card.name} went into battle with an honour to choose or a failed test to "
                "resolve."
            )
            yield Problem("choice-pending", message, Severity.FLAG, about=card.id)


def _flag(rule: str, message: str) -> Problem:
    return Problem(rule, message, Severity.FLAG)


def _one_faction(army: list[Card]) -> Iterator[Problem]:
    """The army's faction is the one with the most points. Other units may be its allies."""
    with_a_faction = [card for card in army if card.profile.faction_keywords]
    if not with_a_faction:
        return
    points: Counter[str] = Counter()
    for card in with_a_faction:
        points.update(dict.fromkeys(card.profile.faction_keywords, card.points))
    faction = max(points, key=lambda keyword: points[keyword])
    allies = [card for card in with_a_faction if faction not in card.profile.faction_keywords]
    if not allies:
        return
    names = ", ".join(card.name for card in allies)
    if sum(card.points for card in allies) >= points[faction]:
        yield _flag("one-faction", f"An army has one faction. Not {faction}: {names}.")
    else:
        yield Problem(
            "allies",
            f"These are not {faction}, so they count as allies: {names}.",
            Severity.WARNING,
        )


def _copies(force: Force, army: list[Card], eleventh: EleventhLimits | None) -> Iterator[Problem]:
    rules = force.rules.army
    limits = eleventh or rules
    by_datasheet: dict[str, list[Card]] = defaultdict(list)
    for card in army:
        by_datasheet[card.profile.datasheet.casefold()].append(card)
    for copies in by_datasheet.values():
        card = copies[-1]
        rule = "datasheet-copies"
        most = limits.copies
        if card.has("EPIC HERO"):
            rule = "epic-hero-copies"
            most = rules.epic_hero_copies
        elif card.has(*rules.more_copies_for):
            most = limits.more_copies
        if len(copies) > most:
            yield _flag(rule, f"{len(copies)} × {card.profile.datasheet}: an army may have {most}.")


def _eleventh(
    army: list[Card], detachments: Sequence[int], limits: EleventhLimits
) -> Iterator[Problem]:
    enhancements = sum(card.enhancement is not None for card in army)
    if enhancements > limits.enhancements:
        message = f"{enhancements} Enhancements: this army may have {limits.enhancements}."
        yield _flag("enhancements", message)
    most = limits.lone_detachment_points if len(detachments) == 1 else limits.detachment_points
    spent = sum(detachments)
    if spent > most:
        yield _flag("detachment-points", f"{spent} Detachment Points: this army may have {most}.")


def _warlord(army: list[Card], warlord: UUID | None) -> Iterator[Problem]:
    characters = [card.id for card in army if may_lead(card)]
    if not characters:
        yield _flag("warlord", "An army needs a CHARACTER as its Warlord.")
    elif warlord is None:
        yield Problem("warlord", "No Warlord is chosen.", Severity.WARNING)
    elif warlord not in characters:
        yield _flag("warlord", "The Warlord must be a CHARACTER in the army.")


def _attachments(army: dict[UUID, Card], units: Sequence[Fielded]) -> Iterator[Problem]:
    for unit in units:
        card = army.get(unit.card)
        if card is None:
            continue
        if must_carry(card) and (unit.carries not in army or unit.carries == card.id):
            message = f"{card.name} must start with a unit inside, or it counts as destroyed."
            yield Problem("empty-transport", message, Severity.WARNING)
        if unit.attached_to is None:
            continue
        bodyguard = army.get(unit.attached_to)
        is_leader = unit.can_lead or may_lead(card)
        if bodyguard is None or bodyguard.id == card.id or not is_leader:
            message = f"{card.name} cannot attach: a CHARACTER joins another unit in the army."
            yield _flag("attachment", message)
            continue
        for part in (card, bodyguard):
            if scar := part.barred_by("attachment"):
                message = f"{part.name} has {scar.name} and cannot be in an Attached unit."
                yield _flag("attachment", message)


def unlisted_pairs(force: Force, units: Sequence[Fielded]) -> Iterator[Pair]:
    """The Leaders that are attached to a unit that their datasheet does not list."""
    unlisted = [unit for unit in units if unit.can_lead is False and unit.attached_to != unit.card]
    army = {card.id: card for card in army_of(force, units)} if unlisted else {}
    for unit in unlisted:
        # Any other fault of an attachment has a flag of its own.
        if unit.card in army and unit.attached_to in army and may_lead(army[unit.card]):
            yield Pair(unit.card, unit.attached_to)


def flagged_pairs(force: Force) -> dict[Pair, UUID]:
    """Each unlisted pair that has fought, and the half in which it first did."""
    first_halves: dict[Pair, UUID] = {}
    for half in force.halves.values():
        for pair in unlisted_pairs(force, half.units):
            first_halves.setdefault(pair, half.id)
    return first_halves


def describe_unlisted(force: Force, pair: Pair) -> str:
    leader = force.cards[pair.leader]
    bodyguard = force.cards[pair.bodyguard]
    return (
        f"{leader.name} cannot lead {bodyguard.name}: the {leader.profile.datasheet} datasheet "
        f"does not list {bodyguard.profile.datasheet}."
    )


def _cannot_lead(force: Force, units: Sequence[Fielded]) -> Iterator[Problem]:
    """A pair is flagged in its first battle only, so that one ruling allows it for good."""
    pairs = list(unlisted_pairs(force, units))
    flagged = flagged_pairs(force) if pairs else {}
    sentences = [describe_unlisted(force, pair) for pair in pairs if pair not in flagged]
    if sentences:
        # A ruling covers a rule for the whole half, so one flag names all that it would allow.
        yield _flag(CANNOT_LEAD, " ".join(sentences))
