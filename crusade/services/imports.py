"""Adds the units of an army list to an Order of Battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from crusade.engine import facts
from crusade.engine.requisitions import hindrances, price
from crusade.engine.state import Card
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import requisitions
from crusade.services.cards import tidy_profile
from crusade.services.ledger import read, writing_for
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.facts import Refused
from warledger.rosters import Roster, RosterUnit


@dataclass(frozen=True)
class Choice:
    """A unit to take from the list, with the player's answers about it."""

    index: int
    name: str = ""
    keywords: Sequence[str] | None = None
    enhancement_points: int | None = None
    buy_enhancement: bool = False

    def enhancement_cost(self, unit: RosterUnit) -> int | None:
        if unit.enhancement is None:
            return 0
        given = self.enhancement_points
        return unit.enhancement.points if given is None else given

    def supply(self, unit: RosterUnit) -> int:
        """The list's price, less an Enhancement that is left off."""
        left_off = 0 if self.buy_enhancement else self.enhancement_cost(unit) or 0
        return max(0, unit.points - left_off)


@dataclass(frozen=True)
class LeftOff:
    """An Enhancement that was not bought. With unknown points, the unit keeps the list's price."""

    card: CrusadeCard
    name: str
    points: int | None


@dataclass(frozen=True)
class Imported:
    cards: list[CrusadeCard]
    unread: Sequence[str]
    enhancements_left_off: list[LeftOff]


def add_units(
    *,
    actor: Actor,
    force: OrderOfBattle,
    roster: Roster,
    choices: Sequence[Choice],
    terms: Terms = COMMIT,
) -> Outcome[Imported]:
    _check(roster, choices)
    picked = {uuid4(): (choice, roster.units[choice.index]) for choice in choices}
    with writing_for(actor, force, terms) as (writer, _):
        summary = f"{force} added {len(picked)} from an army list"
        for card_id, (choice, unit) in picked.items():
            name, profile = choice.name or unit.name, _profile(choice, unit)
            writer.write(
                facts.UnitAdded(id=card_id, force=force.pk, name=name, profile=profile), summary
            )
            summary = ""
        for card_id, (choice, unit) in picked.items():
            if unit.enhancement and choice.buy_enhancement:
                enhancement = facts.Enhancement(
                    name=unit.enhancement.name,
                    points=choice.enhancement_cost(unit) or 0,
                    upgrade=unit.enhancement.upgrade,
                )
                purchase = facts.RenownedHeroes(card=card_id, enhancement=enhancement)
                requisitions.stage(writer, force, writer.preview().forces[force.pk], purchase)
        try:
            outcome = writer.commit()
        except Refused as refusal:
            after = writer.preview().forces[force.pk]
            raise _said_once(refusal, after.supply_used - after.supply_limit) from None

    cards = outcome.row.cards
    left_off = [
        LeftOff(cards[card_id], unit.enhancement.name, choice.enhancement_cost(unit))
        for card_id, (choice, unit) in picked.items()
        if unit.enhancement and not choice.buy_enhancement
    ]
    return outcome.of(lambda _: Imported([cards[pk] for pk in picked], roster.unread, left_off))


def enhancement_offers(force: OrderOfBattle, roster: Roster) -> dict[int, int]:
    """By unit index, the RP that would buy each Enhancement that can be bought on joining."""
    state, kind = read(force), "renowned-heroes"
    cards = {
        index: Card(uuid4(), unit.name, _profile(Choice(index), unit), state.rules)
        for index, unit in enumerate(roster.units)
        if unit.enhancement
    }
    return {
        index: price(state, state.rules.requisition[kind], card)
        for index, card in cards.items()
        if not any(hindrances(state, kind, card, mid_battle=False))
    }


def _check(roster: Roster, choices: Sequence[Choice]) -> None:
    indexes = [choice.index for choice in choices]
    if not indexes:
        raise Refused.outright("no-units", "Choose at least one unit.")
    if len(set(indexes)) < len(indexes) or not set(indexes) <= set(range(len(roster.units))):
        message = f"The list’s units are numbered 0 to {len(roster.units) - 1}. Give each once."
        raise Refused.outright("unknown-unit", message)
    for choice in choices:
        unit = roster.units[choice.index]
        if (choice.enhancement_cost(unit) or 0) > unit.points:
            message = f"{unit.name} costs {unit.points} with its Enhancement, which cannot be more."
            raise Refused.outright("enhancement-points", message)


def _profile(choice: Choice, unit: RosterUnit) -> facts.Profile:
    sheet = unit.datasheet
    return tidy_profile(
        {
            "datasheet": sheet.name if sheet else unit.name,
            "points": replace(choice, buy_enhancement=False).supply(unit),
            "models": unit.models,
            "max_models": sheet.max_models if sheet else None,
            "keywords": unit.keywords if choice.keywords is None else choice.keywords,
            "faction_keywords": sheet.faction_keywords if sheet else (),
            "weapons": unit.weapons or (sheet.weapons if sheet else ()),
            "wargear": unit.wargear,
        }
    )


def _said_once(refusal: Refused, excess: int) -> Refused:
    """Every unit past the limit is refused by itself, where the player needs to hear one figure."""
    message = f"These units go {excess:,} points over the Supply Limit. Leave some out."
    over = [replace(p, message=message) for p in refusal.problems if p.rule == "over-supply"]
    return Refused([*over[:1], *(p for p in refusal.problems if p.rule != "over-supply")])
