"""The paperwork after a battle, in the book's order: Out of Action, XP, then the tally and RP."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from crusade.engine import experience, facts, muster, orders, out_of_action
from crusade.engine.experience import Award
from crusade.engine.rewards import gain_rp, grant
from crusade.engine.rules import Broken, Rules
from crusade.engine.state import Card, Force, Total
from crusade.engine.tables import Blessing, Effect
from warledger.core.facts import Problem, Severity

OPPOSITE: dict[facts.Result, facts.Result] = {"win": "loss", "draw": "draw", "loss": "win"}
Army = list[tuple[Card, facts.UnitReport]]


def result_problems(sides: Sequence[facts.Side]) -> Iterator[Problem]:
    teams: dict[object, set[facts.Result]] = {}
    for side in sides:
        team = side.id if side.team is None else side.team
        teams.setdefault(team, set()).add(side.result)
    if any(len(results) > 1 for results in teams.values()):
        yield Problem("results-disagree", "Allies share one result.", Severity.IMPOSSIBLE)
    elif len(teams) < 2:
        yield Problem("sides", "A battle needs two teams.", Severity.IMPOSSIBLE)
    elif not _someone_won_or_drew([side.result for side in sides]):
        message = "These results do not fit together. Give a winner and a loser, or a draw."
        yield Problem("results-disagree", message, Severity.IMPOSSIBLE)


def _someone_won_or_drew(results: list[facts.Result]) -> bool:
    drawn = "win" not in results and results.count("draw") > 1
    return drawn or set(results) == {"win", "loss"}


def bonuses(rules: Rules, mission_id: str, won: bool, blessings: Sequence[str]) -> list[Effect]:
    """What pays out for the army as a whole: the mission's victor bonus, and its Blessings."""
    effects: list[Effect] = []
    if won and mission_id in rules.mission:
        effects.append(rules.mission[mission_id])
    effects += orders.blessings_of(rules, blessings)
    return effects


def marks_allowed(force: Force) -> int:
    return force.rules.experience.marks_per_battle + force.extra_marks


def report(
    force: Force,
    header: facts.BattleFought,
    result: facts.Result,
    half: facts.HalfReported,
    later_choices: Mapping[UUID, facts.ConsequenceChosen],
) -> None:
    rules = force.rules
    army = _check_army(force, half)
    agendas = orders.agendas_of(rules, half.orders.agendas)
    force.add_problems(muster.problems(force, half, header.points_limit))
    force.add_problems(orders.problems(rules, half.orders))
    force.add_problems(orders.tally_problems(agendas, army))

    for bonus in bonuses(rules, header.mission_id, result == "win", half.orders.blessings):
        grant(force, _bonus_taker(army, half), bonus.reward, bonus.name)
    _use_marks(force, half)

    for card, unit in army:
        _report_unit(force, card, unit, half.orders, later_choices.get(card.id))

    force.results.append(result)
    force.halves[half.id] = half
    if half.enemy_broken:
        for blessing in orders.blessings_of(rules, half.orders.blessings):
            gain_rp(force, _rp_for_breaking(blessing, half.enemy_broken), blessing.name)
    gain_rp(force, rules.force.rp_per_battle, "Battle fought")


def _check_army(force: Force, half: facts.HalfReported) -> Army:
    """Each reported unit with its card. Adds a problem for any that is unknown or listed twice."""
    units = {unit.card: unit for unit in half.units}
    if len(units) < len(half.units):
        force.add_problem("unit-listed-twice", "A unit is listed twice.", Severity.IMPOSSIBLE)
    army = []
    for unit in units.values():
        if card := force.check_card(unit.card):
            army.append((card, unit))
    return army


def _bonus_taker(army: Army, half: facts.HalfReported) -> Card | None:
    """The unit named for it, or else the marked unit, the Warlord, or the first that can."""
    marked = {card.id for card, unit in army if unit.marked}

    def precedence(card: Card) -> tuple[bool, bool, bool]:
        return card.id == half.bonus_to, card.id in marked, card.id == half.warlord

    return max((card for card, _ in army if card.progresses), key=precedence, default=None)


def _use_marks(force: Force, half: facts.HalfReported) -> None:
    allowed = marks_allowed(force)
    if sum(unit.marked for unit in half.units) > allowed:
        force.add_problem("too-many-marks", f"This army can mark {allowed} for Greatness.")
    force.extra_marks = 0


def _rp_for_breaking(blessing: Blessing, broken: Broken) -> int:
    return blessing.rp_for_all_broken if broken == "all" else blessing.rp_for_half_broken


def _report_unit(
    force: Force,
    card: Card,
    unit: facts.UnitReport,
    chosen: facts.Orders,
    later_choice: facts.ConsequenceChosen | None,
) -> None:
    kills_before = card.kills
    could_be_marked = not experience.why_not_marked(card)
    force.post(card, Total.BATTLES_FOUGHT, 1, "Fielded")
    force.post(card, Total.BATTLES_SURVIVED, int(not unit.destroyed), "Survived")
    force.post(card, Total.KILLS, unit.kills, "Enemy units destroyed")

    if unit.destroyed:
        _go_out_of_action(force, card, unit, later_choice)

    rules = force.rules.experience
    agendas = orders.agendas_of(force.rules, chosen.agendas)
    awards = [
        Award(rules.per_battle, "Battle Experience"),
        Award(experience.dealers_of_death(kills_before, card.kills, rules), "Dealers of Death"),
    ]
    if unit.marked and _mark(force, card, unit, could_be_marked):
        awards.append(Award(rules.marked_for_greatness, "Marked for Greatness"))
    for agenda in agendas:
        awards.append(Award(orders.agenda_xp(card, unit, agenda), agenda.name))
    if not unit.destroyed:
        for blessing in orders.blessings_of(force.rules, chosen.blessings):
            awards.append(Award(blessing.survivor_xp, blessing.name))
    awards.append(Award(unit.bonus_xp, "Bonus XP"))
    experience.gain(force, card, awards)

    for agenda in agendas:
        for tally, times in orders.achieved(card, unit, agenda):
            grant(force, card, tally.reward, agenda.name, times)


def _go_out_of_action(
    force: Force, card: Card, unit: facts.UnitReport, later_choice: facts.ConsequenceChosen | None
) -> None:
    failed = out_of_action.take_test(force, card, unit.test)
    if not failed:
        return
    if later_choice and out_of_action.leaves_a_choice(card, unit.consequence):
        # Its lines belong to the battle, and any problem to the later choice.
        battle = force.occasion
        force.occasion = battle._replace(fact=later_choice.id)
        out_of_action.pay(force, card, later_choice.consequence)
        force.occasion = battle
    else:
        out_of_action.pay(force, card, unit.consequence)


def _mark(force: Force, card: Card, unit: facts.UnitReport, could_be_marked: bool) -> bool:
    """Mark a unit for Greatness, and say whether the mark stands."""
    reason = experience.why_not_marked(card)
    scar_was_known = isinstance(unit.consequence, facts.BattleScar) and not unit.consequence.by_app
    if reason and could_be_marked and not scar_was_known:
        # The scar came after the report was sent, so it is too late to refuse the mark.
        force.note(card, "The new scar costs it Marked for Greatness")
        return False
    if reason:
        force.add_problem("cannot-be-marked", reason)
    force.post(card, Total.TIMES_MARKED, 1, "Marked for Greatness")
    return True
