"""The limits on a mustered army. They warn and flag, and never refuse a game that was played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from crusade.engine.facts import Fielded, HalfReported, Plan
from crusade.engine.rules import EleventhLimits
from crusade.engine.state import Card, Force
from warledger.core.facts import Problem, Severity


def army_of(force: Force, units: Iterable[Fielded]) -> list[Card]:
    return [force.cards[unit.card] for unit in units if unit.card in force.cards]


def crusade_points(army: Iterable[Card]) -> int:
    return sum(card.crusade_points for card in army)


def may_lead(card: Card) -> bool:
    """Whether a unit can be the Warlord, or join a bodyguard."""
    return card.has("CHARACTER")


def must_carry(card: Card) -> bool:
    return card.has("DEDICATED TRANSPORT")


def problems(force: Force, mustered: Plan | HalfReported, points_limit: int) -> Iterator[Problem]:
    army, rules = army_of(force, mustered.units), force.rules.army
    if (points := sum(card.points for card in army)) > points_limit:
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
    for card in army:
        if card.pending_honours or card.failed_tests:
            message = f"{card.name} had a choice to make before fighting."
            yield Problem("choice-pending", message, Severity.FLAG, about=card.id)


def _flag(rule: str, message: str) -> Problem:
    return Problem(rule, message, Severity.FLAG)


def _one_faction(army: list[Card]) -> Iterator[Problem]:
    known = [card for card in army if card.profile.faction_keywords]
    points: Counter[str] = Counter()
    for card in known:
        points.update(dict.fromkeys(card.profile.faction_keywords, card.points))
    for faction, own in points.most_common(1):
        allies = [card for card in known if faction not in card.profile.faction_keywords]
        names = ", ".join(card.name for card in allies)
        if allies and sum(card.points for card in allies) >= own:
            yield _flag("one-faction", f"An army has one faction. Not {faction}: {names}.")
        elif allies:
            yield Problem("allies", f"Not {faction}, so only as allies: {names}.", Severity.WARNING)


def _copies(force: Force, army: list[Card], eleventh: EleventhLimits | None) -> Iterator[Problem]:
    limits = force.rules.army
    copies = Counter(card.profile.datasheet.casefold() for card in army)
    for datasheet, card in {card.profile.datasheet.casefold(): card for card in army}.items():
        rule, most = "datasheet-copies", (eleventh or limits).copies
        if card.has("EPIC HERO"):
            rule, most = "epic-hero-copies", limits.epic_hero_copies
        elif card.has(*limits.more_copies_for):
            most = (eleventh or limits).more_copies
        if copies[datasheet] > most:
            message = f"{copies[datasheet]} × {card.profile.datasheet}: an army may have {most}."
            yield _flag(rule, message)


def _eleventh(
    army: list[Card], detachments: Sequence[int], limits: EleventhLimits
) -> Iterator[Problem]:
    if (held := sum(card.enhancement is not None for card in army)) > limits.enhancements:
        yield _flag(
            "enhancements", f"{held} Enhancements: this army may have {limits.enhancements}."
        )
    most = limits.lone_detachment_points if len(detachments) == 1 else limits.detachment_points
    if (spent := sum(detachments)) > most:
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
        if (card := army.get(unit.card)) is None:
            continue
        if must_carry(card) and (unit.carries not in army or unit.carries == card.id):
            message = f"{card.name} must start with a unit inside, or it counts as destroyed."
            yield Problem("empty-transport", message, Severity.WARNING)
        if unit.attached_to is None:
            continue
        bodyguard = army.get(unit.attached_to)
        if bodyguard is None or bodyguard is card or not may_lead(card):
            message = f"{card.name} cannot attach: a CHARACTER joins another unit in the army."
            yield _flag("attachment", message)
            continue
        for part in (card, bodyguard):
            if scar := part.barred_by("attachment"):
                message = f"{part.name} has {scar.name} and cannot be in an Attached unit."
                yield _flag("attachment", message)
