"""The paperwork after a battle, in the book's order: Out of Action, XP, then the tally and RP."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from crusade.engine import experience, facts, muster, orders, out_of_action
from crusade.engine.order_of_battle import gain_rp
from crusade.engine.state import Card, Force, Total
from warledger.facts import Problem, Severity

OPPOSITE: dict[facts.Result, facts.Result] = {"win": "loss", "draw": "draw", "loss": "win"}
RESULT_NAMES: dict[facts.Result, str] = {"win": "Victory", "draw": "Draw", "loss": "Defeat"}


def result_problems(results: Sequence[facts.Result]) -> Iterator[Problem]:
    if set(results) not in ({"draw"}, {"win", "loss"}):
        message = "A battle has a winner and a loser, or is drawn by both."
        yield Problem("results-disagree", message, Severity.IMPOSSIBLE)


def report(
    force: Force,
    header: facts.BattleFought,
    half: facts.HalfReported,
    chosen_later: Mapping[UUID, facts.ConsequenceChosen],
) -> None:
    rules = force.rules
    army = _army(force, half)
    force.object_to(muster.problems(force, half.units, half.warlord, header.points_limit))
    force.object_to(orders.problems(rules, half.orders))
    force.object_to(orders.tally_problems(orders.agendas_of(rules, half.orders.agendas), army))
    if sum(unit.marked for unit in half.units) > (marks := rules.experience.marks_per_battle):
        force.object("too-many-marks", f"Only {marks} unit can be Marked for Greatness.")

    for card, unit in army:
        _report_unit(force, card, unit, half.orders, chosen_later.get(card.id))

    result = next(side.result for side in header.sides if side.id == half.id)
    force.results.append(result)
    force.halves[half.id] = half
    for blessing in orders.blessings_of(rules, half.orders.blessings):
        if half.enemy_broken:
            gain_rp(force, blessing.rp_for_enemy_broken.get(half.enemy_broken, 0), blessing.name)
    gain_rp(force, rules.force.rp_per_battle, f"Battle fought: {RESULT_NAMES[result].lower()}")


def _army(force: Force, half: facts.HalfReported) -> list[tuple[Card, facts.UnitReport]]:
    units = {unit.card: unit for unit in half.units}
    if len(units) < len(half.units):
        force.object("unit-listed-twice", "A unit is listed twice.", Severity.IMPOSSIBLE)
    return [(card, unit) for unit in units.values() if (card := force.card(unit.card))]


def _report_unit(
    force: Force,
    card: Card,
    unit: facts.UnitReport,
    chosen: facts.Orders,
    later: facts.ConsequenceChosen | None,
) -> None:
    kills_before, markable = card.kills, not experience.why_not_marked(card)
    force.post(card, Total.BATTLES_FOUGHT, 1, "Fielded")
    force.post(card, Total.BATTLES_SURVIVED, int(not unit.destroyed), "Survived")
    force.post(card, Total.KILLS, unit.kills, "Enemy units destroyed")

    if unit.destroyed and out_of_action.take_test(force, card, unit.test):
        if later and unit.consequence is None:
            _pay_later(force, card, later)
        else:
            out_of_action.pay(force, card, unit.consequence)

    rules = force.rules.experience
    awards = [
        (rules.per_battle, "Battle Experience"),
        (experience.dealers_of_death(kills_before, card.kills, rules), "Dealers of Death"),
    ]
    if unit.marked and _mark(force, card, unit, markable):
        awards.append((rules.marked_for_greatness, "Marked for Greatness"))
    for agenda in orders.agendas_of(force.rules, chosen.agendas):
        awards.append((orders.agenda_xp(card, unit, agenda), agenda.name))
    for blessing in orders.blessings_of(force.rules, chosen.blessings):
        awards.append((0 if unit.destroyed else blessing.survivor_xp, blessing.name))
    experience.gain(force, card, [*awards, (unit.bonus_xp, "Bonus XP")])


def _pay_later(force: Force, card: Card, later: facts.ConsequenceChosen) -> None:
    """Its lines belong to the battle, but any objection is to the later choice."""
    occasion = force.occasion
    force.occasion = occasion._replace(fact=later.id)
    out_of_action.pay(force, card, later.consequence)
    force.occasion = occasion


def _mark(force: Force, card: Card, unit: facts.UnitReport, was_markable: bool) -> bool:
    reason = experience.why_not_marked(card)
    foreseen = isinstance(unit.consequence, facts.BattleScar) and not unit.consequence.by_app
    if reason and was_markable and not foreseen:
        # The scar came after the report was sent, so it is too late to refuse the mark.
        force.note(card, "The new scar costs it Marked for Greatness")
        return False
    if reason:
        force.object("cannot-be-marked", reason)
    force.post(card, Total.TIMES_MARKED, 1, "Marked for Greatness")
    return True
