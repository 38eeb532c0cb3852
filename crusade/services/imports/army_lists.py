"""Brings an army list into an Order of Battle: new units are added, known ones keep their cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import stat_blocks
from crusade.services.imports.listed_units import Choice
from crusade.services.imports.offers import Offer
from crusade.services.imports.opening_balances import describe_force_balance
from crusade.services.imports.plans import Plan
from crusade.services.ledger import writing_for
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, PREVIEW, WriteOptions, WriteResult
from warledger.rosters import Roster


@dataclass(frozen=True)
class LeftOff:
    """An Enhancement that was not bought. With unknown points, the unit keeps the list's price."""

    card: CrusadeCard
    name: str
    points: int | None


@dataclass(frozen=True)
class Matched:
    """A unit of the list that already had a card."""

    index: int
    card: CrusadeCard
    offers: list[Offer]  # those that were not taken
    taken: list[Offer]


@dataclass(frozen=True)
class Imported:
    cards: list[CrusadeCard]
    unread: Sequence[str]
    enhancements_left_off: Sequence[LeftOff] = ()
    matched: Sequence[Matched] = ()
    declared_points: int | None = None
    listed_points: int | None = None
    # What counts only once the officer approves it, from this import or an earlier one of the list.
    waiting: Sequence[str] = ()
    # Where the list and the rules disagree.
    differences: Sequence[str] = ()
    # All that was done, a sentence at a time.
    receipt: Sequence[str] = ()


def preview(
    *,
    actor: Actor,
    force: OrderOfBattle,
    roster: Roster,
    choices: Sequence[Choice],
    keep_standing: bool | None = None,
    options: WriteOptions = PREVIEW,
) -> Plan:
    """What `add_units` would do, even if it would be refused as it stands."""
    with writing_for(actor, force, replace(options, dry_run=True)) as (writer, _):
        plan = Plan(writer, force, roster, choices, keep_standing, skips_hindered=True)
        plan.stage()
        return plan


def add_units(
    *,
    actor: Actor,
    force: OrderOfBattle,
    roster: Roster,
    choices: Sequence[Choice],
    keep_standing: bool | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[Imported]:
    if not choices:
        raise Refused.outright("no-units", "Choose at least one unit.")
    with writing_for(actor, force, options) as (writer, _):
        plan = Plan(writer, force, roster, choices, keep_standing, skips_hindered=False)
        plan.stage()
        writer.summarise(
            f"{force} imported an army list: "
            f"{len(plan.new_units)} new, {len(plan.known_units)} known"
        )
        try:
            result = writer.commit()
        except Refused as refusal:
            raise _without_repeats(refusal, plan.excess) from None

        cards = result.row.cards
        for unit in plan.joining_units:
            cards[unit.card.id].lore = unit.lore
        if not options.dry_run:
            with_lore = [cards[unit.card.id] for unit in plan.joining_units if unit.lore]
            CrusadeCard.objects.bulk_update(with_lore, ["lore"])
            stat_blocks.store_listed(force, plan.new_stat_blocks)

    imported = _imported(plan, roster, cards)
    shown = [[unit.card.name, unit.points, unit.service_record] for unit in plan.units]
    return result.map(lambda _: imported).showing(shown, imported.receipt)


def _without_repeats(refusal: Refused, excess: int) -> Refused:
    """The engine refuses each unit past the Supply Limit, but the player needs just one figure."""
    message = f"These units go {excess:,} points over the Supply Limit. Leave some out."
    over_supply = []
    others_by_message = {}
    for problem in refusal.problems:
        if problem.rule == "over-supply":
            over_supply.append(replace(problem, message=message))
        else:
            others_by_message[problem.message] = problem
    return Refused([*over_supply[:1], *others_by_message.values()])


def _imported(plan: Plan, roster: Roster, cards: Mapping[UUID, CrusadeCard]) -> Imported:
    left_off = [
        LeftOff(cards[unit.card.id], unit.listed.enhancement.name, unit.listed.enhancement_points)
        for unit in plan.joining_units
        if unit.listed.enhancement and unit.leaves_enhancement_off
    ]
    matched = [
        Matched(unit.index, cards[unit.card.id], unit.not_taken, unit.taken)
        for unit in plan.known_units
        if not unit.waits
    ]
    return Imported(
        cards=[cards[unit.card.id] for unit in plan.joining_units],
        unread=plan.unread,
        enhancements_left_off=left_off,
        matched=matched,
        declared_points=roster.points,
        listed_points=sum(unit.points for unit in roster.units),
        waiting=plan.waiting,
        differences=plan.differences,
        receipt=_receipt(plan),
    )


def _receipt(plan: Plan) -> list[str]:
    already_here = [unit for unit in plan.known_units if not unit.waits]
    veterans = [
        unit for unit in plan.new_units if unit.service_record and not unit.service_record_waits
    ]
    left_off = [
        unit.listed.enhancement.name
        for unit in plan.new_units
        if unit.listed.enhancement and unit.leaves_enhancement_off
    ]
    changes_a_card = any(unit.taken for unit in plan.known_units)

    lines = []
    if plan.joining_units:
        lines.append(f"Units added: {len(plan.joining_units)}.")
    if already_here:
        lines.append(f"Already here: {len(already_here)}.")
    if plan.standing and plan.keeps_standing and not plan.proposals:
        lines.append(f"The force now has {describe_force_balance(plan.standing)}.")
    if veterans:
        lines.append(f"Units with XP or honours imported: {len(veterans)}.")
    for unit in plan.units:
        # All that waits has one line of its own, below.
        lines += [f"{unit.card.name}: {replace(offer, waits='')}" for offer in unit.taken]
    if left_off:
        lines.append(f"Enhancements left off: {', '.join(left_off)}.")
    if plan.waiting:
        lines.append(f"Waiting for the officer: {'. '.join(plan.waiting)}.")
    if plan.differences:
        lines.append(f"Differences from the rules, shown at the desk: {len(plan.differences)}.")
    if not (plan.new_units or plan.keeps_standing or changes_a_card):
        lines.append("Nothing was changed.")
    return lines
