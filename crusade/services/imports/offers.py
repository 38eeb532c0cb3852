"""What it would take to make a card agree with its unit in an army list."""

from copy import copy
from dataclasses import dataclass
from uuid import uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.services import cards, requisitions
from crusade.services.imports.listed_units import Listed
from crusade.services.ledger import Writer
from warledger.core.facts import Refused
from warledger.core.names import name_key, slugify

CORRECT = "correct"
REPRICE = "reprice"
RECORD = "record"
RECRUIT = "fresh-recruits"
REARM = "rearm-and-resupply"
ENHANCE = "renowned-heroes"
KINDS = (CORRECT, RECRUIT, REARM, REPRICE, ENHANCE, RECORD)


@dataclass(frozen=True)
class Offer:
    """A change to a card, with all that comes of it."""

    kind: str
    text: str
    price: int = 0
    hindrance: str = ""
    # The honours that would go.
    losses: tuple[str, ...] = ()
    # The part of it that would count only once the officer approves it.
    waits: str = ""

    def __str__(self) -> str:
        lost = f"Loses {' and '.join(self.losses)}. " if self.losses else ""
        price = f"{self.price} RP" if self.price else "free"
        waits = f" Waits for the officer: {self.waits}." if self.waits else ""
        return f"{lost}{self.text} ({price}).{waits}"


def kinds_for(listed: Listed, card: Card) -> list[str]:
    """The changes that a card needs, in the order in which they are made."""
    grown = listed.unit.models - card.profile.models
    rearmed = _is_rearmed(listed, card)
    repriced = points_for(listed, card) != card.points
    if not (card.has_fought or card.honours):
        needed = {CORRECT: bool(grown or rearmed or repriced)}
    else:
        needed = {
            CORRECT: grown < 0,
            RECRUIT: grown > 0,
            REARM: rearmed,
            REPRICE: repriced and not (grown or rearmed),
        }
    enhancement = listed.unit.enhancement
    is_priced = enhancement is not None and enhancement.points is not None
    needed[ENHANCE] = is_priced and card.enhancement is None
    return [kind for kind, is_needed in needed.items() if is_needed]


def points_for(listed: Listed, card: Card) -> int:
    """The list's price with the card's own Enhancement, if any, in place of the list's."""
    unit, held = listed.unit, card.enhancement
    if unit.enhancement and held:
        is_the_same = name_key(held.name) == name_key(unit.enhancement.name)
        if is_the_same and not unit.enhancement_priced:
            return unit.points
    if listed.enhancement_points is None:
        return unit.points if held or unit.models != card.profile.models else card.points
    return listed.profile.points + (held.points if held else 0)


def _is_rearmed(listed: Listed, card: Card) -> bool:
    wanted = set(map(slugify, listed.unit.weapons))
    held = set(map(slugify, card.profile.weapons))
    if not (wanted and held):
        return False
    # A card made from a datasheet lists every weapon that the unit could have.
    return wanted != held if card.profile.wargear else not wanted <= held


@dataclass(frozen=True)
class Change:
    """One of the changes that a card needs."""

    force: OrderOfBattle
    listed: Listed
    card: Card  # as the import found it
    kind: str

    def stage(self, writer: Writer, state: Force) -> None:
        """`state` is the force with what the writer has staged so far."""
        card = state.cards[self.card.id]
        points = points_for(self.listed, card)
        if self.kind == REPRICE:
            row = self.force.cards.get(pk=card.id)
            cards.stage_price(writer, row, points, f"{card.name} was repriced to {points:,} points")
        elif self.kind == CORRECT:
            writer.write(self._correction(card, points), f"{card.name} had its details corrected")
        else:
            requisitions.stage(writer, self.force, state, self._purchase(card, points))

    def offer(self, writer: Writer, state: Force, forgiven: str = "") -> Offer:
        """Found by making the change on a copy of the write, so that the two cannot disagree."""
        trial = copy(writer)
        trial.staged = dict(writer.staged)
        trial.summaries = dict(writer.summaries)
        try:
            self.stage(trial, state)
        except Refused as refusal:
            return Offer(self.kind, self.text, hindrance=str(refusal))
        after = trial.state_after().forces[self.force.pk]
        tried = {key: v.fact for key, v in trial.staged.items() if key not in writer.staged}
        hindrances = (
            problem.message
            for _, problem in after.problems
            if problem.fact in tried and problem.stops_a_write and problem.rule != forgiven
        )
        kept = after.cards[self.card.id].honours
        return Offer(
            kind=self.kind,
            text=self.text,
            price=sum(f.price for f in tried.values() if isinstance(f, facts.RequisitionBought)),
            hindrance=next(hindrances, ""),
            losses=tuple(h.name for h in state.cards[self.card.id].honours if h not in kept),
            waits=", ".join(p.summary for p in after.proposals if p.id in tried),
        )

    @property
    def text(self) -> str:
        unit, was = self.listed.unit, self.card.points
        points = points_for(self.listed, self.card)
        if self.kind == CORRECT:
            return f"Take the list’s size, wargear and price of {points} points"
        if self.kind == REPRICE:
            return f"Reprice it from {was} to {points} points"
        name = self.card.rules.requisition[self.kind].name
        if self.kind == RECRUIT:
            return f"{name}: {unit.models} models for {points} points"
        if self.kind == ENHANCE and (enhancement := self.listed.enhancement):
            return f"{name}: {enhancement.name}, for {enhancement.points} more points"
        repriced = f", for {points} points" if points != was and not self._is_resized else ""
        return f"{name}: {', '.join(unit.weapons)}{repriced}"

    @property
    def _is_resized(self) -> bool:
        return self.listed.unit.models != self.card.profile.models

    def _correction(self, card: Card, points: int) -> facts.UnitCorrected:
        unit = self.listed.unit
        listed = {
            "models": unit.models,
            "points": points,
            "wargear": unit.wargear,
            "weapons": unit.weapons or card.profile.weapons,
        }
        profile = card.profile.model_copy(update=listed)
        return facts.UnitCorrected(id=uuid4(), force=self.force.pk, card=card.id, profile=profile)

    def _purchase(self, card: Card, points: int) -> facts.Purchase:
        unit = self.listed.unit
        if self.kind == RECRUIT:
            return facts.FreshRecruits(card=card.id, models=unit.models, points=points)
        if self.kind == ENHANCE and (enhancement := self.listed.enhancement):
            return facts.RenownedHeroes(card=card.id, enhancement=enhancement)
        # The list's price is for the list's size, and so comes with the change of size.
        return facts.RearmAndResupply(
            card=card.id,
            weapons=unit.weapons,
            wargear=unit.wargear,
            points=card.points if self._is_resized else points,
        )
