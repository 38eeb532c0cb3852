"""Stages an import and says what it does. The preview and the write both come from here."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services.imports import (
    approval,
    listed_units,
    offers,
    opening_balances,
    profile_updates,
)
from crusade.services.imports.listed_units import Choice
from crusade.services.imports.offers import CardChange, Offer
from crusade.services.imports.unit_plans import UnitPlan, plan_units
from crusade.services.ledger import Writer
from warledger.core.facts import Refused, Severity
from warledger.core.stats import StatBlock
from warledger.rosters import Roster

# Trying an offer copies every card, so a force larger than any real one is given fewer at a time.
MOST_OFFERS = 100
MOST_CARDS_COPIED = 10_000
TOO_MANY_OFFERS = "That is more changes than one import makes. Import again for the rest."

UnitChanges = list[tuple[UnitPlan, CardChange]]


class Plan:
    """One import of an army list. Call `stage`, and then read what it does from the properties.

    A preview `skips_hindered` changes: those that the player accepts but the rules would refuse.
    A write stages them, so that the player is given the refusal.
    """

    def __init__(
        self,
        writer: Writer,
        force: OrderOfBattle,
        roster: Roster,
        choices: Sequence[Choice],
        keep_standing: bool | None,
        *,
        skips_hindered: bool,
    ) -> None:
        self._writer = writer
        self._force = force
        self._roster = roster
        self._skips_hindered = skips_hindered
        self._offers_tried = 0
        self.before = writer.state.forces[force.pk]
        self.after = self.before

        all_units, chosen = listed_units.read(force, roster, choices)
        self.units = plan_units(self.before, all_units, chosen)
        self.new_units = [unit for unit in self.units if unit.is_new]
        self.known_units = [unit for unit in self.units if not unit.is_new]

        self.standing = opening_balances.force_balance(self.before, roster)
        if keep_standing is None:
            # The totals in a list that was imported before may count this campaign's own battles.
            keep_standing = not self.known_units
        self.keeps_standing = bool(self.standing and keep_standing)

    def stage(self) -> None:
        """Stage the import on the writer.

        1. Known cards take the changes that were accepted, and the file's profiles likewise.
        2. New units join, with any service records.
        3. New units buy the Enhancements that were accepted.
        4. Every other change is tried on top of all that, to see whether it can be offered.
        """
        to_known_cards = self._changes_for(self.known_units)
        self._stage_accepted(to_known_cards)
        self._offer_profiles()

        self._stage_units_and_balances()

        to_new_cards = self._changes_for(self.new_units)
        self._stage_accepted(to_new_cards)

        for unit, change in to_known_cards + to_new_cards:
            if change.kind not in unit.accepted_kinds:
                unit.not_taken.append(self._try(change))

    @property
    def joining_units(self) -> list[UnitPlan]:
        return [unit for unit in self.new_units if not unit.waits]

    @property
    def new_stat_blocks(self) -> dict[UUID, tuple[facts.Profile, StatBlock]]:
        """The file's own for each new unit, whether it joins or waits, by its card."""
        return {
            unit.card.id: (unit.card.profile, unit.listed.unit.stat_block)
            for unit in self.new_units
            if unit.listed.unit.stat_block
        }

    @property
    def proposals(self) -> list[facts.Proposal]:
        return [proposal for proposal in self.after.proposals if proposal.id in self._writer.staged]

    @property
    def waiting(self) -> list[str]:
        """What waits for the officer: all that this import asks, and what an earlier one asked."""
        past_the_limit = [unit.card.name for unit in self.units if unit.waits]
        asked_before = [
            unit.card.name
            for unit in self.known_units
            if unit.service_record_waits and not unit.waits
        ]
        sentences = [proposal.summary for proposal in self.proposals]
        if past_the_limit:
            sentences.append(f"Over the Supply Limit: {', '.join(past_the_limit)}")
        if asked_before:
            sentences.append(f"Asked before: the record of {', '.join(asked_before)}")
        return sentences

    @property
    def differences(self) -> list[str]:
        """Where the list and the rules disagree, which the officer is shown."""
        sentences = [
            problem.message
            for _, problem in self.after.problems
            if problem.fact in self._writer.staged and problem.severity is Severity.FLAG
        ]
        over_limit = self.after.supply_used - self.after.supply_limit
        uses_more_supply = self.after.supply_used > self.before.supply_used
        if over_limit > 0 and uses_more_supply and not self.excess:
            sentences.append(f"{self._force} is {over_limit:,} points over its Supply Limit.")
        for proposal in self.proposals:
            sentences += proposal.differences
        return sentences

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
        counts = standing.counters if standing else ()
        unknown = opening_balances.unknown_counters(self.before.rules, counts, "force")
        return [*self._roster.unread, *(f"Order of Battle: {counter}" for counter in unknown)]

    def _fold(self) -> None:
        self.after = self._writer.state_after().forces[self._force.pk]

    def _changes_for(self, units: Sequence[UnitPlan]) -> UnitChanges:
        return [
            (unit, CardChange(self._force, unit.listed, unit.card, kind))
            for unit in units
            for kind in _kinds_of_change(unit)
        ]

    def _stage_accepted(self, changes: UnitChanges) -> None:
        for unit, change in changes:
            if change.kind not in unit.accepted_kinds:
                continue
            offer = self._try(change)
            if offer.hindrance and self._skips_hindered:
                unit.not_taken.append(offer)
                continue
            if offer.hindrance == TOO_MANY_OFFERS:
                raise Refused.outright("too-many-changes", TOO_MANY_OFFERS)
            change.stage(self._writer, self.after)
            self._fold()
            unit.taken.append(offer)

    def _try(self, change: CardChange) -> Offer:
        self._offers_tried += 1
        cards_copied = self._offers_tried * len(self.after.cards)
        if self._offers_tried > MOST_OFFERS or cards_copied > MOST_CARDS_COPIED:
            return Offer(change.kind, change.text, hindrance=TOO_MANY_OFFERS)
        # While the units alone are over the limit, no change can be blamed for that.
        ignored_rule = "over-supply" if self.excess else ""
        return change.offer(self._writer, self.after, ignored_rule)

    def _offer_profiles(self) -> None:
        """No rule can refuse these, so they need no trial."""
        for update in profile_updates.needed(self._force, self.known_units):
            if offers.PROFILES in update.unit.accepted_kinds:
                update.stage(self._writer, self._force)
                update.unit.taken.append(update.offer)
            else:
                update.unit.not_taken.append(update.offer)

    def _stage_units_and_balances(self) -> None:
        imported: list[facts.Proposed] = []
        if self.standing and self.keeps_standing:
            imported.append(self.standing)
        for unit in self.units:
            imported += self._recruit(unit) if unit.is_new else self._offer_service_record(unit)

        if self._roster.is_crusade:
            self._stage_for_approval(imported)
        else:
            for fact in imported:
                self._writer.write(fact.model_copy(update={"lore": ""}))
        self._fold()

    def _stage_for_approval(self, imported: Sequence[facts.Proposed]) -> None:
        summary = opening_balances.summary(self.after, imported)
        proposal = approval.stage_or_propose(self._writer, self._force.pk, imported, summary)
        if proposal is None:
            return
        held_back = {fact.id for fact in proposal.facts}
        for unit in self.units:
            if unit.card.id in held_back:
                unit.waits = True
            if unit.service_record:
                unit.service_record_waits = True

    def _recruit(self, unit: UnitPlan) -> list[facts.Proposed]:
        """The facts that add a new unit. Notes on its plan what comes with it."""
        listed = unit.listed
        # In a Crusade export, the Enhancement was bought with RP that the export has counted.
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
        balance = opening_balances.card_balance(
            self._force.pk, unit.card, listed.service, enhancement
        )
        if not (listed.service.has_served or balance.enhancement or balance.counters):
            return [added]
        unit.service_record = opening_balances.describe_card_balance(unit.card, balance)
        return [added, balance]

    def _offer_service_record(self, unit: UnitPlan) -> list[facts.Proposed]:
        """Offer a blank card the list's service record. Returns its facts, if it is accepted."""
        listed = unit.listed
        if unit.waits or unit.service_record_waits:
            return []
        if not (listed.service.has_served and unit.card.is_blank):
            return []

        card = self.after.cards[unit.card.id]
        enhancement = None if card.enhancement else listed.enhancement
        balance = opening_balances.card_balance(self._force.pk, card, listed.service, enhancement)
        offer = Offer(
            offers.SERVICE_RECORD,
            f"Take the list’s record: {opening_balances.describe_card_balance(card, balance)}",
            waits="" if self._writer.role.is_officer else "all of it",
        )
        if offers.SERVICE_RECORD not in unit.accepted_kinds:
            unit.not_taken.append(offer)
            return []

        unit.taken.append(offer)
        if enhancement is None:
            return [balance]
        points = card.points + enhancement.points
        repriced = facts.UnitRepriced(id=uuid4(), force=self._force.pk, card=card.id, points=points)
        return [balance, repriced]


def _kinds_of_change(unit: UnitPlan) -> list[str]:
    # Once approved, what waits would come before any change made now.
    if unit.waits or unit.service_record_waits:
        return []
    if not unit.is_new:
        return offers.kinds_for(unit.listed, unit.card)
    return [offers.ENHANCE] if unit.leaves_enhancement_off else []
