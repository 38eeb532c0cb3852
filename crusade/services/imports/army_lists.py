"""Brings an army list into an Order of Battle: new units are added, known ones keep their cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.imports import opening_balances
from crusade.services.imports.listed_units import Choice
from crusade.services.imports.offers import Offer
from crusade.services.imports.plans import Plan, UnitPlan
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
    index: int
    card: CrusadeCard
    # Those that were not taken up, and those that were.
    offers: list[Offer]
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
        return Plan(writer, force, roster, choices, keep_standing, insist=False)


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
        plan = Plan(writer, force, roster, choices, keep_standing, insist=True)
        new = [unit for unit in plan.units if unit.is_new]
        known = [unit for unit in plan.units if not unit.is_new]
        if unsaid := [key for key, summary in writer.summaries.items() if not summary]:
            said = f"{force} imported an army list: {len(new)} new, {len(known)} known"
            writer.summaries[unsaid[0]] = said
        try:
            outcome = writer.commit()
        except Refused as refusal:
            raise _said_once(refusal, plan.excess) from None
        rows = outcome.row.cards
        joined = {rows[unit.card.id]: unit for unit in new if not unit.waits}
        for row, unit in joined.items():
            row.lore = unit.lore
        if not options.dry_run:
            CrusadeCard.objects.bulk_update([row for row in joined if row.lore], ["lore"])

    imported = Imported(
        cards=list(joined),
        unread=plan.unread,
        enhancements_left_off=[
            LeftOff(row, unit.listed.enhancement.name, unit.listed.enhancement_points)
            for row, unit in joined.items()
            if unit.listed.enhancement and unit.leaves_enhancement_off
        ],
        matched=[
            Matched(unit.index, rows[unit.card.id], unit.not_taken, unit.taken)
            for unit in known
            if not unit.waits
        ],
        declared_points=roster.points,
        listed_points=sum(unit.points for unit in roster.units),
        waiting=waiting(plan),
        differences=plan.differences,
        receipt=_receipt(plan, new, known),
    )
    shown = [[unit.card.name, unit.points, unit.record] for unit in plan.units]
    return outcome.map(lambda _: imported).showing(shown, imported.receipt)


def waiting(plan: Plan) -> list[str]:
    """What waits for the officer: all that this import asks, and what an earlier one asked."""
    asked = [proposal.summary for proposal in plan.proposals]
    if units := [unit.card.name for unit in plan.units if unit.waits]:
        asked.append(f"Past the present Supply Limit: {', '.join(units)}")
    earlier = [unit for unit in plan.units if unit.record_waits and not (unit.is_new or unit.waits)]
    if earlier:
        asked.append(f"Asked before: the record of {', '.join(u.card.name for u in earlier)}")
    return asked


def _receipt(plan: Plan, new: list[UnitPlan], known: list[UnitPlan]) -> list[str]:
    lines = []
    if joined := [unit for unit in new if not unit.waits]:
        lines.append(f"Units added: {len(joined)}.")
    if here := [unit for unit in known if not unit.waits]:
        lines.append(f"Already here: {len(here)}.")
    if plan.standing and plan.keeps_standing and not plan.proposals:
        lines.append(f"The force now has {opening_balances.force_in_words(plan.standing)}.")
    if records := [unit for unit in new if unit.record and not unit.record_waits]:
        lines.append(f"Records brought in: {len(records)}.")
    for unit in plan.units:
        # What waits is said once, below.
        lines += [f"{unit.card.name}: {replace(offer, waits='')}" for offer in unit.taken]
    left_off = [
        unit.listed.enhancement.name
        for unit in new
        if unit.listed.enhancement and unit.leaves_enhancement_off
    ]
    if left_off:
        lines.append(f"Enhancements left off: {', '.join(left_off)}.")
    if asked := waiting(plan):
        lines.append(f"Waiting for the officer: {'. '.join(asked)}.")
    if differences := plan.differences:
        lines.append(f"Differences from the rules, shown at the desk: {len(differences)}.")
    if not (new or plan.keeps_standing or any(unit.taken for unit in known)):
        lines.append("Nothing was changed.")
    return lines


def _said_once(refusal: Refused, excess: int) -> Refused:
    """Every unit past the limit is refused by itself, where the player needs to hear one figure."""
    message = f"These units go {excess:,} points over the Supply Limit. Leave some out."
    over = [replace(p, message=message) for p in refusal.problems if p.rule == "over-supply"]
    others = {p.message: p for p in refusal.problems if p.rule != "over-supply"}
    return Refused([*over[:1], *others.values()])
