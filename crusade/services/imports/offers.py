"""What it would take to make a card agree with its unit in an army list."""

from dataclasses import dataclass
from uuid import uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.services import cards, requisitions
from crusade.services.imports.listed_units import ListedUnit
from crusade.services.ledger import Writer
from warledger.core.facts import Refused
from warledger.core.names import name_key, slugify

CORRECT = "correct"
REPRICE = "reprice"
SERVICE_RECORD = "record"
PROFILES = "profiles"
# These three are the ids of requisitions.
RECRUIT = "fresh-recruits"
REARM = "rearm-and-resupply"
ENHANCE = "renowned-heroes"
KINDS = (CORRECT, RECRUIT, REARM, REPRICE, ENHANCE, SERVICE_RECORD, PROFILES)


@dataclass(frozen=True)
class Offer:
    """A change to a card, with all that comes of it."""

    kind: str
    text: str
    price: int = 0
    # Why it would be refused.
    hindrance: str = ""
    # The honours that would go.
    losses: tuple[str, ...] = ()
    # The part of it that would count only once the officer approves it.
    waits: str = ""

    def __str__(self) -> str:
        losses = f"Loses {' and '.join(self.losses)}. " if self.losses else ""
        price = f"{self.price} RP" if self.price else "free"
        waits = f" Waits for the officer: {self.waits}." if self.waits else ""
        return f"{losses}{self.text} ({price}).{waits}"


def kinds_for(listed: ListedUnit, card: Card) -> list[str]:
    """The changes that a card needs, in the order in which they are made."""
    extra_models = listed.unit.models - card.profile.models
    is_rearmed = _is_rearmed(listed, card)
    is_repriced = _new_price(listed, card) != card.points

    kinds = []
    if card.has_fought or card.honours:
        if extra_models < 0:
            kinds.append(CORRECT)
        if extra_models > 0:
            kinds.append(RECRUIT)
        if is_rearmed:
            kinds.append(REARM)
        if is_repriced and not kinds:
            kinds.append(REPRICE)
    elif extra_models or is_rearmed or is_repriced:
        kinds.append(CORRECT)

    enhancement = listed.unit.enhancement
    if enhancement and enhancement.points is not None and card.enhancement is None:
        kinds.append(ENHANCE)
    return kinds


def _new_price(listed: ListedUnit, card: Card) -> int:
    """The list's price with the card's own Enhancement, if any, in place of the list's."""
    unit = listed.unit
    if unit.enhancement and card.enhancement:
        is_the_same = name_key(card.enhancement.name) == name_key(unit.enhancement.name)
        if is_the_same and not unit.enhancement_priced:
            return unit.points
    if listed.enhancement_points is None:
        is_resized = unit.models != card.profile.models
        return unit.points if card.enhancement or is_resized else card.points
    if card.enhancement:
        return listed.profile.points + card.enhancement.points
    return listed.profile.points


def _is_rearmed(listed: ListedUnit, card: Card) -> bool:
    return _has_other_weapons(listed, card) or _has_other_counts(listed, card)


def _has_other_counts(listed: ListedUnit, card: Card) -> bool:
    """Only counts that both the list and the card give, for a unit of the same size, can differ."""
    if listed.unit.models != card.profile.models:
        return False
    on_the_list = _counts_of_the_cards_weapons(listed, card)
    on_the_card = card.profile.weapon_counts
    return any(on_the_card.get(weapon, count) != count for weapon, count in on_the_list.items())


def _counts_of_the_cards_weapons(listed: ListedUnit, card: Card) -> dict[str, int]:
    """The list's counts, under the card's spelling of each weapon that it has."""
    counts = {slugify(weapon): count for weapon, count in listed.unit.weapon_counts}
    held = [weapon for weapon in card.profile.weapons if slugify(weapon) in counts]
    return {weapon: counts[slugify(weapon)] for weapon in held}


def _has_other_weapons(listed: ListedUnit, card: Card) -> bool:
    on_the_list = set(map(slugify, listed.unit.weapons))
    on_the_card = set(map(slugify, card.profile.weapons))
    if not (on_the_list and on_the_card):
        return False
    if card.profile.wargear:
        return on_the_list != on_the_card
    # A card made from a datasheet lists every weapon that the unit could have.
    return not on_the_list.issubset(on_the_card)


@dataclass(frozen=True)
class CardChange:
    """One of the changes that a card needs."""

    force: OrderOfBattle
    listed: ListedUnit
    card: Card  # as the import found it
    kind: str

    def stage(self, writer: Writer, state: Force) -> None:
        """`state` is the force with what the writer has staged so far."""
        card = state.cards[self.card.id]
        points = _new_price(self.listed, card)
        if self.kind == REPRICE:
            row = self.force.cards.get(pk=card.id)
            cards.stage_price(writer, row, points, f"{card.name} was repriced to {points:,} points")
        elif self.kind == CORRECT:
            writer.write(self._correction(card, points), f"{card.name} had its details corrected")
        else:
            requisitions.stage(writer, self.force, state, self._purchase(card, points))

    def offer(self, writer: Writer, state: Force, ignored_rule: str = "") -> Offer:
        """Make the change on a fork of the write, so that the offer and the write must agree."""
        trial = writer.fork()
        try:
            self.stage(trial, state)
        except Refused as refusal:
            return Offer(self.kind, self.text, hindrance=str(refusal))

        after = trial.state_after().forces[self.force.pk]
        new_ids = trial.staged.keys() - writer.staged.keys()
        new_facts = [trial.staged[fact_id].fact for fact_id in new_ids]
        purchases = [fact for fact in new_facts if isinstance(fact, facts.RequisitionBought)]
        hindrances = (
            problem.message
            for _, problem in after.problems
            if problem.fact in new_ids and problem.stops_a_write and problem.rule != ignored_rule
        )
        honours_before = state.cards[self.card.id].honours
        honours_after = after.cards[self.card.id].honours
        proposals = [proposal for proposal in after.proposals if proposal.id in new_ids]
        return Offer(
            kind=self.kind,
            text=self.text,
            price=sum(purchase.price for purchase in purchases),
            hindrance=next(hindrances, ""),
            losses=tuple(honour.name for honour in honours_before if honour not in honours_after),
            waits=", ".join(proposal.summary for proposal in proposals),
        )

    @property
    def text(self) -> str:
        unit = self.listed.unit
        points = _new_price(self.listed, self.card)
        if self.kind == CORRECT:
            return f"Take the list’s size, wargear and price of {points} points"
        if self.kind == REPRICE:
            return f"Reprice it from {self.card.points} to {points} points"

        requisition = self.card.rules.requisition[self.kind].name
        if self.kind == RECRUIT:
            return f"{requisition}: {unit.models} models for {points} points"
        if self.kind == ENHANCE and (enhancement := self.listed.enhancement):
            return f"{requisition}: {enhancement.name}, for {enhancement.points} more points"
        weapons = list(unit.weapons)
        if _has_other_counts(self.listed, self.card):
            weapons = [f"{count}x {weapon}" for weapon, count in unit.weapon_counts]
        rearming = f"{requisition}: {', '.join(weapons)}"
        if points == self.card.points or self._is_resized:
            return rearming
        return f"{rearming}, for {points} points"

    @property
    def _is_resized(self) -> bool:
        return self.listed.unit.models != self.card.profile.models

    def _correction(self, card: Card, points: int) -> facts.UnitCorrected:
        unit = self.listed.unit
        from_the_list: dict[str, object] = {
            "models": unit.models,
            "points": points,
            "wargear": unit.wargear,
            "weapons": unit.weapons or card.profile.weapons,
        }
        if unit.weapons or self._is_resized:
            from_the_list["weapon_counts"] = dict(unit.weapon_counts)
        profile = card.profile.model_copy(update=from_the_list)
        return facts.UnitCorrected(id=uuid4(), force=self.force.pk, card=card.id, profile=profile)

    def _purchase(self, card: Card, points: int) -> facts.Purchase:
        unit = self.listed.unit
        if self.kind == RECRUIT:
            # Other weapons than the card's take a Rearm, which brings their counts.
            is_rearmed = _has_other_weapons(self.listed, card)
            counts = {} if is_rearmed else _counts_of_the_cards_weapons(self.listed, card)
            return facts.FreshRecruits(
                card=card.id, models=unit.models, points=points, weapon_counts=counts
            )
        if self.kind == ENHANCE and (enhancement := self.listed.enhancement):
            return facts.RenownedHeroes(card=card.id, enhancement=enhancement)
        # The list's price is for the list's size, and so comes with the change of size.
        return facts.RearmAndResupply(
            card=card.id,
            weapons=unit.weapons,
            weapon_counts=dict(unit.weapon_counts) if card.profile.models == unit.models else {},
            wargear=unit.wargear,
            points=card.points if self._is_resized else points,
        )
