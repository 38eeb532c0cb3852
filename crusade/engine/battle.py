"""The paperwork after a battle, in the book's order: Out of Action, XP, then the tally and RP."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from crusade.engine import experience, facts, muster, orders, out_of_action
from crusade.engine.rewards import gain_rp, grant
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Total
from crusade.engine.tables import Effect
from warledger.core.facts import Problem, Severity
from warledger.core.names import slugify

OPPOSITE: dict[facts.Result, facts.Result] = {"win": "loss", "draw": "draw", "loss": "win"}


def result_problems(sides: Sequence[facts.Side]) -> Iterator[Problem]:
    teams: dict[object, set[facts.Result]] = {}
    for side in sides:
        teams.setdefault(side.id if side.team is None else side.team, set()).add(side.result)
    if any(len(results) > 1 for results in teams.values()):
        yield Problem("results-disagree", "Allies share one result.", Severity.IMPOSSIBLE)
    elif len(teams) < 2:
        yield Problem("sides", "A battle needs two teams.", Severity.IMPOSSIBLE)
    elif not _someone_won_or_drew([side.result for side in sides]):
        message = "A battle has a winner and a loser, or is drawn by those who did not lose."
        yield Problem("results-disagree", message, Severity.IMPOSSIBLE)


def _someone_won_or_drew(results: list[facts.Result]) -> bool:
    drawn = "win" not in results and results.count("draw") > 1
    return drawn or set(results) == {"win", "loss"}


def bonuses(rules: Rules, mission: str, won: bool, blessings: Sequence[str]) -> list[Effect]:
    """What pays out for the army as a whole: the mission's victor bonus, and its Blessings."""
    played = rules.mission.get(slugify(mission)) if won else None
    return [*([played] if played else []), *orders.blessings_of(rules, blessings)]


def marks_allowed(force: Force) -> int:
    return force.rules.experience.marks_per_battle + force.extra_marks


def report(
    force: Force,
    header: facts.BattleFought,
    result: facts.Result,
    half: facts.HalfReported,
    chosen_later: Mapping[UUID, facts.ConsequenceChosen],
) -> None:
    rules = force.rules
    army = _army(force, half)
    force.add_problems(muster.problems(force, half, header.points_limit))
    force.add_problems(orders.problems(rules, half.orders))
    force.add_problems(orders.tally_problems(orders.agendas_of(rules, half.orders.agendas), army))

    for bonus in bonuses(rules, header.mission, result == "win", half.orders.blessings):
        grant(force, _takes_the_bonus(army, half), bonus.reward, bonus.name)
    if sum(unit.marked for unit in half.units) > (marks := marks_allowed(force)):
        force.add_problem("too-many-marks", f"This army can mark {marks} for Greatness.")
    force.extra_marks = 0

    for card, unit in army:
        _report_unit(force, card, unit, half.orders, chosen_later.get(card.id))

    force.results.append(result)
    force.halves[half.id] = half
    for blessing in orders.blessings_of(rules, half.orders.blessings):
        if half.enemy_broken:
            gain_rp(force, getattr(blessing, f"rp_for_{half.enemy_broken}_broken"), blessing.name)
    gain_rp(force, rules.force.rp_per_battle, "Battle fought")


def _takes_the_bonus(
    army: list[tuple[Card, facts.UnitReport]], half: facts.HalfReported
) -> Card | None:
    """The unit named for it, or else the marked unit, the Warlord, or the first that can."""
    able = [(card, unit) for card, unit in army if card.progresses]
    able.sort(key=lambda u: (u[0].id != half.bonus_to, not u[1].marked, u[0].id != half.warlord))
    return able[0][0] if able else None


def _army(force: Force, half: facts.HalfReported) -> list[tuple[Card, facts.UnitReport]]:
    units = {unit.card: unit for unit in half.units}
    if len(units) < len(half.units):
        force.add_problem("unit-listed-twice", "A unit is listed twice.", Severity.IMPOSSIBLE)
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
        if later and out_of_action.leaves_a_choice(card, unit.consequence):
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
    for agenda in orders.agendas_of(force.rules, chosen.agendas):
        for tally, times in orders.achieved(card, unit, agenda):
            grant(force, card, tally.reward, agenda.name, times)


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
        force.add_problem("cannot-be-marked", reason)
    force.post(card, Total.TIMES_MARKED, 1, "Marked for Greatness")
    return True
