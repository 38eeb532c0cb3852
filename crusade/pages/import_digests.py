"""A digest for each thing that the preview of an army list says.

The page says what each tick would do, so the player may change the ticks and confirm without a
new preview. An import goes ahead if everything that it does is among what was shown.
"""

from crusade.services.imports.offers import Offer
from crusade.services.imports.opening_balances import describe_force_balance
from crusade.services.imports.plans import Plan
from crusade.services.imports.unit_plans import UnitPlan
from warledger.ledger.writes import WriteResult

DIGEST_LENGTH = 16


def of_what_is_shown(plan: Plan) -> set[str]:
    digests = _of_force_and_units(plan)
    for unit in plan.units:
        digests |= {_of_offer(unit, offer) for offer in unit.offers if not offer.hindrance}
    return digests


def of_what_is_done(plan: Plan) -> set[str]:
    """An accepted offer that has gone, or is now hindered, gives a digest that was never shown."""
    digests = _of_force_and_units(plan)
    for unit in plan.units:
        offers = {offer.kind: offer for offer in unit.offers}
        digests |= {_of_offer(unit, offers.get(kind)) for kind in unit.accepted_kinds}
    return digests


def _of_force_and_units(plan: Plan) -> set[str]:
    force = plan.before
    standing = describe_force_balance(plan.standing) if plan.standing else None
    of_force = _digest(force.supply_used, force.supply_limit, force.requisition_points, standing)
    return {of_force, *map(_of_unit, plan.units)}


def _of_unit(unit: UnitPlan) -> str:
    return _digest(
        unit.index,
        _card_number(unit),
        unit.listed.suggested_points,
        unit.waits,
        unit.service_record_waits,
        unit.service_record,
    )


def _of_offer(unit: UnitPlan, offer: Offer | None) -> str:
    return _digest(unit.index, _card_number(unit), offer, offer.hindrance if offer else None)


def _card_number(unit: UnitPlan) -> int | None:
    """The card's id as a number, because a digest leaves out whatever looks like an id."""
    return None if unit.is_new else unit.card.id.int


def _digest(*values: object) -> str:
    return WriteResult(None).showing(*values).digest[:DIGEST_LENGTH]
