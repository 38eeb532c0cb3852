"""Stages an import and says what it does. The preview and the write both come from here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.services import card_matches
from crusade.services.imports import approval, listed_units, offers, opening_balances
from crusade.services.imports.listed_units import Choice, Listed
from crusade.services.imports.offers import Change, Offer
from crusade.services.ledger import Writer, card_in
from warledger.core.facts import Refused, Severity
from warledger.models import PROSE_LENGTH
from warledger.rosters import Roster, RosterUnit

# Trying an offer copies every card, so a force larger than any real one is given fewer at a time.
MOST_OFFERS = 100
MOST_CARDS_COPIED = 10_000
TOO_MANY_OFFERS = "That is more changes than one import makes. Import again for the rest."


@dataclass
class UnitPlan:
    """What an import does about one unit of the list."""

    listed: Listed
    card: Card  # as it stood, or as it would join
    is_new: bool
    # The record that comes with it, in words.
    record: str = ""
    keeps_enhancement: bool = False
    # Whether the unit itself, or only its record, waits for the officer.
    waits: bool = False
    record_waits: bool = False
    taken: list[Offer] = field(default_factory=list)
    not_taken: list[Offer] = field(default_factory=list)

    @property
    def index(self) -> int:
        return self.listed.choice.index

    @property
    def offers(self) -> list[Offer]:
        return sorted(self.taken + self.not_taken, key=lambda o: offers.KINDS.index(o.kind))

    @property
    def accepted(self) -> set[str]:
        choice = self.listed.choice
        return {*choice.accept, *([offers.ENHANCE] if choice.buy_enhancement else [])}

    @property
    def leaves_enhancement_off(self) -> bool:
        kept = self.keeps_enhancement or any(o.kind == offers.ENHANCE for o in self.taken)
        return self.is_new and self.listed.enhancement is not None and not kept

    @property
    def points(self) -> int:
        """What a new unit costs once all of its record counts."""
        return self.card.points + self.keeps_enhancement * (self.listed.enhancement_points or 0)

    @property
    def lore(self) -> str:
        counters = self.listed.service.counters
        others = opening_balances.other_counters(self.card.rules, counters, "unit")
        also = f"Also on its Crusade card: {', '.join(others)}." if others else ""
        return "\n\n".join(filter(None, [self.listed.unit.notes, also]))[:PROSE_LENGTH]


class Plan:
    """Making one stages the import on the writer.

    1. Known cards take the changes that were accepted.
    2. New units arrive, with any records.
    3. New units buy the Enhancements that were accepted.
    4. Every other change is tried on top of all that, to see whether it can be offered.

    An accepted change that the rules hinder is left out, unless the player will `insist`
    and so be given the refusal.
    """

    def __init__(
        self,
        writer: Writer,
        force: OrderOfBattle,
        roster: Roster,
        choices: Sequence[Choice],
        keep_standing: bool | None,
        *,
        insist: bool,
    ) -> None:
        self._writer = writer
        self._force = force
        self._roster = roster
        self._insist = insist
        self._tried = 0
        self.before = writer.state.forces[force.pk]
        self.after = self.before
        self.units = self._match(*listed_units.read(force, roster, choices))
        self.standing = opening_balances.of_force(self.before, roster)
        # The record in a list that was imported before may be of battles fought in this campaign.
        is_first = all(unit.is_new for unit in self.units)
        wanted = is_first if keep_standing is None else keep_standing
        self.keeps_standing = bool(self.standing and wanted)

        known = [change for unit in self.units if not unit.is_new for change in self._changes(unit)]
        left = self._take_accepted(known)
        self._arrive()
        self._fold()
        new = [change for unit in self.units if unit.is_new for change in self._changes(unit)]
        left += self._take_accepted(new)
        for unit, change in left:
            unit.not_taken.append(self._offer(change))

    @property
    def proposals(self) -> list[facts.Proposal]:
        return [proposal for proposal in self.after.proposals if proposal.id in self._writer.staged]

    @property
    def differences(self) -> list[str]:
        """Where the list and the rules disagree, which the officer is shown."""
        flagged = [
            problem.message
            for _, problem in self.after.problems
            if problem.fact in self._writer.staged and problem.severity is Severity.FLAG
        ]
        held = [message for proposal in self.proposals for message in proposal.differences]
        excess = self.after.supply_used - self.after.supply_limit
        if excess > 0 and not self.excess and self.after.supply_used > self.before.supply_used:
            flagged.append(f"{self._force} is {excess:,} points over its Supply Limit.")
        return flagged + held

    @property
    def excess(self) -> int:
        """The points that have to be left out before the import can be made."""
        staged = self._writer.staged
        is_refused = any(
            problem.rule == "over-supply" and problem.rule not in staged[problem.fact].waived
            for _, problem in self.after.problems
            if problem.fact is not None and problem.fact in staged
        )
        return max(0, self.after.supply_used - self.after.supply_limit) if is_refused else 0

    @property
    def unread(self) -> list[str]:
        standing = self._roster.standing
        counters = standing.counters if standing else ()
        others = opening_balances.other_counters(self.before.rules, counters, "force")
        return [*self._roster.unread, *(f"Order of Battle: {other}" for other in others)]

    def _fold(self) -> None:
        self.after = self._writer.state_after().forces[self._force.pk]

    def _match(self, units: Sequence[RosterUnit], chosen: list[Listed]) -> list[UnitPlan]:
        waiting = approval.waiting(self.before)
        cards = {card.id: card for card in approval.expected_cards(self.before)}
        told = {c.choice.index: c.choice.card for c in chosen if c.choice.card != "match"}
        named = Counter(card for card in told.values() if card)
        if any(count > 1 for count in named.values()):
            message = "Two units of the list cannot be the same card."
            raise Refused.outright("card-matched-twice", message)
        free = [card for card in cards.values() if card.id not in named]
        wanted = [listed.choice.index for listed in chosen]
        pairs = card_matches.match(units, free, wanted, without=told) | told
        recorded = {fact.card for fact in waiting if isinstance(fact, facts.CardOpened)}

        plans = []
        for listed in chosen:
            card_id = pairs.get(listed.choice.index)
            if isinstance(card_id, UUID):
                card = cards.get(card_id) or card_in(self.before, card_id)
                plan = UnitPlan(listed, card, is_new=False)
                plan.waits = card_id not in self.before.cards
                plan.record_waits = card_id in recorded
            else:
                name = listed.choice.name or listed.unit.custom_name or listed.unit.name
                card = Card(uuid4(), name, listed.profile, self.before.rules)
                plan = UnitPlan(listed, card, is_new=True)
            plans.append(plan)
        return plans

    def _changes(self, unit: UnitPlan) -> list[tuple[UnitPlan, Change]]:
        """None for a card whose record waits, since approval puts that record before them."""
        if unit.waits or unit.record_waits:
            return []
        if unit.is_new:
            kinds = [offers.ENHANCE] if unit.leaves_enhancement_off else []
        else:
            kinds = offers.kinds_for(unit.listed, unit.card)
        return [(unit, Change(self._force, unit.listed, unit.card, kind)) for kind in kinds]

    def _take_accepted(
        self, changes: list[tuple[UnitPlan, Change]]
    ) -> list[tuple[UnitPlan, Change]]:
        """Gives the changes that were not accepted."""
        for unit, change in changes:
            if change.kind not in unit.accepted:
                continue
            offer = self._offer(change)
            if offer.hindrance == TOO_MANY_OFFERS and self._insist:
                raise Refused.outright("too-many-changes", TOO_MANY_OFFERS)
            if offer.hindrance and not self._insist:
                unit.not_taken.append(offer)
            else:
                change.stage(self._writer, self.after)
                self._fold()
                unit.taken.append(offer)
        return [(unit, change) for unit, change in changes if change.kind not in unit.accepted]

    def _offer(self, change: Change) -> Offer:
        self._tried += 1
        if self._tried > MOST_OFFERS or self._tried * len(self.after.cards) > MOST_CARDS_COPIED:
            return Offer(change.kind, change.text, hindrance=TOO_MANY_OFFERS)
        # While units have yet to be left out, nothing says that this change is the one too many.
        forgiven = "over-supply" if self.excess else ""
        return change.offer(self._writer, self.after, forgiven)

    def _arrive(self) -> None:
        arriving: list[facts.Proposed] = []
        if self.standing and self.keeps_standing:
            arriving.append(self.standing)
        state = self.after
        for unit in self.units:
            arriving += self._recruit(unit) if unit.is_new else self._late_record(unit, state)
        if not self._roster.is_crusade:
            for fact in arriving:
                self._writer.write(fact.model_copy(update={"lore": ""}))
            return
        summary = opening_balances.summary(state, arriving)
        proposal = approval.arrive(self._writer, self._force.pk, arriving, summary)
        held = {fact.id for fact in proposal.facts} if proposal else set()
        for unit in self.units:
            unit.waits |= unit.card.id in held
            unit.record_waits |= bool(held and unit.record)

    def _recruit(self, unit: UnitPlan) -> list[facts.Proposed]:
        listed = unit.listed
        # An Enhancement was paid for out of the record that comes with it.
        is_paid_for = listed.service.has_served or (
            self.keeps_standing and listed.choice.keep_record
        )
        unit.keeps_enhancement = is_paid_for and listed.enhancement is not None
        added = facts.UnitAdded(
            id=unit.card.id,
            force=self._force.pk,
            name=unit.card.name,
            profile=listed.profile.model_copy(update={"points": unit.points}),
            lore=unit.lore,
        )
        enhancement = listed.enhancement if unit.keeps_enhancement else None
        record = opening_balances.of_card(self._force.pk, unit.card, listed.service, enhancement)
        if not (listed.service.has_served or record.enhancement or record.counters):
            return [added]
        unit.record = opening_balances.card_in_words(unit.card, record)
        return [added, record]

    def _late_record(self, unit: UnitPlan, state: Force) -> list[facts.Proposed]:
        """A card that has nothing on it is offered the list's record. Any other keeps its own."""
        listed = unit.listed
        if (
            unit.waits
            or unit.record_waits
            or not (listed.service.has_served and unit.card.is_blank)
        ):
            return []
        card = state.cards[unit.card.id]
        enhancement = None if card.enhancement else listed.enhancement
        record = opening_balances.of_card(self._force.pk, card, listed.service, enhancement)
        words = opening_balances.card_in_words(card, record)
        waits = "" if self._writer.role.is_officer else "all of it"
        offer = Offer(offers.RECORD, f"Take the list’s record: {words}", waits=waits)
        if offers.RECORD not in unit.accepted:
            unit.not_taken.append(offer)
            return []
        unit.taken.append(offer)
        if enhancement is None:
            return [record]
        points = card.points + enhancement.points
        return [record, facts.UnitRepriced(id=uuid4(), force=state.id, card=card.id, points=points)]
