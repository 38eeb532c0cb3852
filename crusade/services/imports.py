"""Brings an army list into an Order of Battle: new units are added, known ones keep their cards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID, uuid4

from crusade import limits
from crusade.engine import facts
from crusade.engine.requisitions import hindrances, price
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import cards, listed_records, matching, requisitions
from crusade.services.ledger import Writer, card_in, writing_for
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.campaigns.models import PROSE_LENGTH
from warledger.facts import Refused
from warledger.rosters import Roster, RosterUnit, Service


@dataclass(frozen=True)
class Choice:
    """A unit to take from the list, with the player's answers about it."""

    index: int
    # The card that it already is, None for a new one, or left for `matching` to say.
    card: UUID | Literal["match"] | None = "match"
    # For a card: the kinds of `matching.Offer` to take up.
    accept: Collection[str] = ()
    name: str = ""
    keywords: Sequence[str] | None = None
    enhancement_points: int | None = None
    buy_enhancement: bool = False
    keep_record: bool = True

    def enhancement_cost(self, unit: RosterUnit) -> int | None:
        if unit.enhancement is None:
            return 0
        given = self.enhancement_points
        return unit.enhancement.points if given is None else given

    def record(self, unit: RosterUnit) -> Service | None:
        return unit.service if self.keep_record and unit.service != Service() else None

    def keeps_enhancement(self, unit: RosterUnit) -> bool:
        """A veteran paid for its Enhancement before it came."""
        return self.buy_enhancement or self.record(unit) is not None

    def supply(self, unit: RosterUnit) -> int:
        """The list's price, less an Enhancement that is left off."""
        left_off = 0 if self.keeps_enhancement(unit) else self.enhancement_cost(unit) or 0
        return max(0, unit.points - left_off)


@dataclass(frozen=True)
class LeftOff:
    """An Enhancement that was not bought. With unknown points, the unit keeps the list's price."""

    card: CrusadeCard
    name: str
    points: int | None


@dataclass(frozen=True)
class Matched:
    index: int
    card: CrusadeCard
    # Those that were not taken up.
    offers: list[matching.Offer]


@dataclass(frozen=True)
class Imported:
    cards: list[CrusadeCard]
    unread: Sequence[str]
    enhancements_left_off: Sequence[LeftOff] = ()
    matched: Sequence[Matched] = ()
    declared_points: int | None = None
    listed_points: int | None = None


def add_units(
    *,
    actor: Actor,
    force: OrderOfBattle,
    roster: Roster,
    choices: Sequence[Choice],
    keep_standing: bool = True,
    terms: Terms = COMMIT,
) -> Outcome[Imported]:
    _check(roster, choices)
    with writing_for(actor, force, terms) as (writer, state):
        known = _known(roster, choices, state)
        new = {uuid4(): (c, roster.units[c.index]) for c in choices if c.index not in known}
        if keep_standing and may_open(state, roster):
            writer.write(_standing(force, roster))
        for card_id, (choice, unit) in new.items():
            _add(writer, state, card_id, choice, unit)
        for card_id, (choice, unit) in new.items():
            if (
                (enhancement := _enhancement(choice, unit))
                and choice.buy_enhancement
                and not choice.record(unit)
            ):
                purchase = facts.RenownedHeroes(card=card_id, enhancement=enhancement)
                requisitions.stage(writer, force, writer.preview().forces[force.pk], purchase)
        declined = {
            c.index: _update(writer, force, c, roster.units[c.index], known[c.index])
            for c in choices
            if c.index in known
        }
        if writer.staged:
            writer.summaries[next(iter(writer.staged))] = (
                f"{force} imported an army list: {len(new)} new, {len(known)} known"
            )
        try:
            outcome = writer.commit()
        except Refused as refusal:
            after = writer.preview().forces[force.pk]
            raise _said_once(refusal, after.supply_used - after.supply_limit) from None
        rows = outcome.row.cards
        for card_id, (choice, unit) in new.items():
            rows[card_id].lore = _lore(state.rules, choice, unit)
        if not terms.dry_run:
            CrusadeCard.objects.bulk_update([rows[pk] for pk in new if rows[pk].lore], ["lore"])

    left_off = [
        LeftOff(rows[card_id], unit.enhancement.name, choice.enhancement_cost(unit))
        for card_id, (choice, unit) in new.items()
        if unit.enhancement and not choice.keeps_enhancement(unit)
    ]
    matched = [Matched(index, rows[card.id], declined[index]) for index, card in known.items()]
    listed = sum(unit.points for unit in roster.units)
    return outcome.of(
        lambda _: Imported(
            [rows[pk] for pk in new], roster.unread, left_off, matched, roster.points, listed
        )
    )


def may_open(state: Force, roster: Roster) -> bool:
    """A Crusade export's own RP and supply are for a force with nothing in it yet."""
    return roster.standing is not None and not (state.cards or state.results or state.requisitions)


def _known(roster: Roster, choices: Sequence[Choice], state: Force) -> dict[int, Card]:
    told = {choice.index: choice.card for choice in choices if choice.card != "match"}
    named = [card for card in told.values() if card]
    if len(set(named)) < len(named):
        raise Refused.outright(
            "card-matched-twice", "Two units of the list cannot be the same card."
        )
    rest = [index for index in range(len(roster.units)) if index not in told]
    found = matching.match(
        [roster.units[index] for index in rest], [c for c in state.serving if c.id not in named]
    )
    pairs = {rest[place]: card for place, card in found.items()} | told
    return {
        c.index: card_in(state, card)
        for c in choices
        if isinstance(card := pairs.get(c.index), UUID)
    }


def _standing(force: OrderOfBattle, roster: Roster) -> facts.ForceOpened:
    given = vars(roster.standing)
    wins = min(given["wins"] or 0, limits.COUNT)
    losses = min(max(0, (given["battle_tally"] or 0) - wins), limits.COUNT)
    totals = {name: given[name] for name in ("requisition_points", "supply_limit")}
    return facts.ForceOpened(
        id=uuid4(), force=force.pk, record={"win": wins, "loss": losses}, **totals
    )


def _add(writer: Writer, state: Force, card_id: UUID, choice: Choice, unit: RosterUnit) -> None:
    name = choice.name or unit.custom_name or unit.name
    writer.write(
        facts.UnitAdded(id=card_id, force=state.id, name=name, profile=_profile(choice, unit))
    )
    if record := choice.record(unit):
        card = Card(card_id, name, _profile(choice, unit), state.rules)
        writer.write(listed_records.of_card(state.id, card, record, _enhancement(choice, unit)))


def _lore(rules: Rules, choice: Choice, unit: RosterUnit) -> str:
    return unit.notes[:PROSE_LENGTH]


def _enhancement(choice: Choice, unit: RosterUnit) -> facts.Enhancement | None:
    if unit.enhancement is None:
        return None
    return facts.Enhancement(
        name=unit.enhancement.name,
        points=choice.enhancement_cost(unit) or 0,
        upgrade=unit.enhancement.upgrade,
    )


def _update(
    writer: Writer, force: OrderOfBattle, choice: Choice, unit: RosterUnit, card: Card
) -> list[matching.Offer]:
    """Take up the accepted offers for a known card. Gives the others."""
    offers = matching.offers(writer.state.forces[force.pk], unit, card)
    for offer in (offer for offer in offers if offer.kind in choice.accept):
        state = writer.preview().forces[force.pk]
        now = state.cards[card.id]
        points = matching.points_for(unit, now)
        if offer.kind == "reprice":
            cards.stage_price(writer, force.cards.get(pk=card.id), points)
        elif offer.kind == "correct":
            listed = {
                "models": unit.models,
                "points": points,
                "wargear": unit.wargear,
                "weapons": unit.weapons or now.profile.weapons,
            }
            writer.write(
                facts.UnitCorrected(
                    id=uuid4(),
                    force=force.pk,
                    card=card.id,
                    profile=now.profile.model_copy(update=listed),
                )
            )
        else:
            requisitions.stage(writer, force, state, matching.purchase(offer.kind, unit, now))
    return [offer for offer in offers if offer.kind not in choice.accept]


def enhancement_offers(state: Force, roster: Roster) -> dict[int, int]:
    """By unit index, the RP that would buy each Enhancement that can be bought on joining."""
    kind = "renowned-heroes"
    joining = {
        index: Card(uuid4(), unit.name, _profile(Choice(index), unit), state.rules)
        for index, unit in enumerate(roster.units)
        if unit.enhancement and not Choice(index).record(unit)
    }
    return {
        index: price(state, state.rules.requisition[kind], card)
        for index, card in joining.items()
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
    return cards.tidy_profile(
        {
            "datasheet": matching.datasheet_of(unit),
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
    others = {p.message: p for p in refusal.problems if p.rule != "over-supply"}
    return Refused([*over[:1], *others.values()])
