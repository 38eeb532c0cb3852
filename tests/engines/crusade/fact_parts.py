"""Turns what a test says in the club's words into the parts of facts."""

from crusade.engine import facts, muster, out_of_action
from crusade.engine.tables import NOT_SET, Tracked


def halves(state, header, sides):
    """The half of each force in a battle, from the `state` just before it."""
    totals = [_crusade_points(state, side) for side in sides]
    for own, side, total, opposing in zip(header.sides, sides, totals, totals[::-1], strict=True):
        if own.force is None:
            continue
        force = state.forces[own.force]
        in_header = ("result", "units", "victory_points", "team")
        details = {key: value for key, value in side.items() if key not in in_header}
        orders = facts.Orders(
            agendas=details.pop("agendas", ()),
            blessings=details.pop("blessings", ()),
            crusade_points=total,
            opponent_crusade_points=opposing,
        )
        units = [_unit_report(force, report) for report in side["units"]]
        yield facts.HalfReported(id=own.id, battle=header.id, units=units, orders=orders, **details)


def _crusade_points(state, side):
    if "force" not in side:
        return side["crusade_points"]
    force = state.forces[side["force"]]
    return muster.crusade_points(force, [force.cards[report["card"]] for report in side["units"]])


def _unit_report(force, report):
    fields = dict(report)
    choice = dict(fields.pop("out_of_action", {}))
    if choice:
        roll = choice.pop("roll")
        passed = out_of_action.passes(force, force.cards[report["card"]], roll)
        fields["test"] = facts.OutOfActionTest(roll=roll, passed=passed)
        fields["consequence"] = consequence_for(force.rules, **choice)
    return facts.UnitReport(**fields)


def consequence_for(rules, consequence=None, scar=None, scar_roll=None, honour=None):
    if scar or scar_roll:
        choice = facts.BattleScar(scar=scar, roll=scar_roll)
        return out_of_action.name_scar(rules, choice, rules.scars, None)
    if honour or consequence == "devastating-blow":
        return facts.DevastatingBlow(honour=honour)
    return None


def as_sent(answer):
    if isinstance(answer, list | tuple):
        return [as_sent(one) for one in answer]
    return str(answer.id) if hasattr(answer, "id") else answer


def tracked_value(tracker, value):
    if not value:
        return NOT_SET
    match tracker.kind:
        case "flag":
            return Tracked(flag=True)
        case "choice":
            return Tracked(options=[value])
        case "set":
            return Tracked(options=value)
        case "unit":
            return Tracked(unit=value.id)
    return Tracked(records=value)


def pick_for(rules, entry_id):
    if entry_id in rules.award:
        return facts.AwardChoice(award=entry_id)
    if entry_id in rules.relic:
        return facts.RelicChoice(relic=entry_id)
    table = next(table for table in rules.trait_tables if rules.trait[entry_id] in table.traits)
    return facts.Trait(table=table.id, roll=table.faces.index(rules.trait[entry_id]) + 1)
