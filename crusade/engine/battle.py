"""The paperwork after a battle, in the book's order: Out of Action, XP, then the tally and RP."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from crusade.engine import experience, facts, muster, orders, out_of_action, perks, spoils, trackers
from crusade.engine.experience import Gain
from crusade.engine.moments import Steps
from crusade.engine.rewards import cap_rp, gain_rp, grant
from crusade.engine.rules import Broken, Rules
from crusade.engine.state import Card, Force, Fought, Total
from crusade.engine.tables import Blessing, CoreNumber, Rewarding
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


def bonuses(rules: Rules, mission_id: str, won: bool, blessings: Sequence[str]) -> list[Rewarding]:
    """What pays out for the army as a whole: the mission's victor bonus, and its Blessings."""
    effects: list[Rewarding] = []
    if won and mission_id in rules.mission:
        effects.append(rules.mission[mission_id])
    effects += orders.blessings_of(rules, blessings)
    return effects


def marks_allowed(force: Force, army: Sequence[Card], chosen: facts.Orders | None) -> int:
    usual = force.rules.experience.marks_per_battle + force.extra_marks
    entries = orders.chosen_by(force.rules, chosen) if chosen else []
    return perks.value(force, "marks", usual, army, chosen=entries)


@dataclass
class Paperwork:
    """One force's half of a battle, as the fold works through it."""

    force: Force
    header: facts.BattleFought
    result: facts.Result
    half: facts.HalfReported
    # By the id of the card.
    later_choices: Mapping[UUID, facts.ConsequenceChosen]
    steps: Steps

    def __post_init__(self) -> None:
        self.army = _check_army(self.force, self.half)
        self.cards = [card for card, _ in self.army]
        self.agendas = orders.agendas_of(self.force.rules, self.half.orders.agendas)
        self.blessings = orders.blessings_of(self.force.rules, self.half.orders.blessings)
        self.chosen = orders.chosen_by(self.force.rules, self.half.orders)

    def do(self) -> None:
        force = self.force
        self._take_the_field()
        self._check()
        fought = Fought(
            self.header,
            self.half,
            self.result,
            frozenset(card.id for card in self.cards),
            len(force.lines),
            len(force.requisitions),
            spoils=self.steps.spoils_for(force, self.half.id),
        )
        force.last_battle = fought
        force.spared = {}
        self._take_step("battle-ends")
        # That step may have left units out of the battle.
        fought = force.last_battle
        taking_part = {unit.card for unit in fought.half.units}
        self.army = [(card, unit) for card, unit in self.army if card.id in taking_part]

        perks_in_force = list(force.perks)
        victor_bonuses = self._with_perks("victor-bonuses", int(self.result == "win"))
        force.last_battle = fought._replace(victor_bonuses=victor_bonuses)
        self._pay_bonuses(victor_bonuses)
        self._use_marks()
        for card, unit in self.army:
            self._report_unit(card, unit)
        self._pay_agenda_bonuses()

        force.results.append(self.result)
        force.halves[self.half.id] = self.half
        self._pay_rp()
        if fought.spoils:
            spoils.pay(force, fought.spoils, _bonus_taker(self.army, self.half))
        perks.count_a_battle(force, perks_in_force)
        if force.takes_steps:
            force.moments.append(facts.Moment(kind="after-battle", battle=self.header.id))

    def _take_step(self, kind: facts.MomentKind, card: Card | None = None) -> None:
        if self.force.takes_steps:
            moment = facts.Moment(kind=kind, card=card.id if card else None, battle=self.header.id)
            self.steps.take(self.force, self.half.id, moment)

    def _take_the_field(self) -> None:
        """A battle that was entered whole has had no muster, so its first step is taken here."""
        force = self.force
        if force.mustered:
            trackers.turn_to_battle(force, self.header.id)
        if force.takes_steps and self.header.id not in force.mustered:
            force.mustered[self.header.id] = facts.Mustered(
                id=self.half.id,
                force=force.id,
                battle=self.header.id,
                units=tuple(card.id for card in self.cards),
                warlord=self.half.warlord,
                points_limit=self.header.points_limit,
                mission_id=self.header.mission_id,
            )
            self._take_step("before-battle")
        force.mustered.pop(self.header.id, None)

    def _check(self) -> None:
        force = self.force
        force.add_problems(muster.problems(force, self.half, self.header.points_limit))
        force.add_problems(orders.problems(force, self.cards, self.half.orders))
        force.add_problems(orders.tally_problems(force, self.agendas, self.army))

    def _with_perks(self, number: CoreNumber, base: int) -> int:
        return perks.value(self.force, number, base, self.cards, chosen=self.chosen)

    def _pay_bonuses(self, victor_bonuses: int) -> None:
        taker = _bonus_taker(self.army, self.half)
        if mission := self.force.rules.mission.get(self.header.mission_id):
            grant(self.force, taker, mission.reward, mission.name, victor_bonuses)
        for blessing in self.blessings:
            grant(self.force, taker, blessing.reward, blessing.name)

    def _use_marks(self) -> None:
        allowed = marks_allowed(self.force, self.cards, self.half.orders)
        if sum(unit.marked for unit in self.half.units) > allowed:
            self.force.add_problem("too-many-marks", f"This army can mark {allowed} for Greatness.")
        self.force.extra_marks = 0

    def _pay_agenda_bonuses(self) -> None:
        for agenda in self.agendas:
            for bonus in agenda.bonuses:
                if orders.earns(self.force, self.army, agenda, bonus):
                    grant(self.force, _bonus_taker(self.army, self.half), bonus.reward, agenda.name)

    def _pay_rp(self) -> None:
        force = self.force
        if self.half.enemy_broken:
            for blessing in self.blessings:
                gain_rp(force, _rp_for_breaking(blessing, self.half.enemy_broken), blessing.name)
        rp = force.rules.force.rp_per_battle
        force.post(None, Total.REQUISITION_POINTS, rp, "Battle fought")
        for share in perks.shares(force, "rp-per-battle", rp, self.cards, chosen=self.chosen):
            force.post(None, Total.REQUISITION_POINTS, share.amount, share.source)
        cap_rp(force)

    def _report_unit(self, card: Card, unit: facts.UnitReport) -> None:
        force = self.force
        kills_before = card.kills
        could_be_marked = not experience.why_not_marked(card)
        force.post(card, Total.BATTLES_FOUGHT, 1, "Fielded")
        force.post(card, Total.BATTLES_SURVIVED, int(not unit.destroyed), "Survived")
        force.post(card, Total.KILLS, unit.kills, "Enemy units destroyed")

        if unit.destroyed:
            self._go_out_of_action(card, unit)

        rules = force.rules.experience
        for_fighting = Gain(rules.per_battle, "Battle Experience")
        for_kills = Gain(
            experience.dealers_of_death(kills_before, card.kills, rules), "Dealers of Death"
        )
        gains = experience.with_perks(force, card, "battle-xp", for_fighting, self.chosen)
        if for_kills.xp:
            gains += experience.with_perks(force, card, "kill-xp", for_kills, self.chosen)
        if unit.marked and _mark_stands(force, card, unit, could_be_marked):
            gains += experience.mark(force, card, "Marked for Greatness", self.chosen)
        for agenda in self.agendas:
            gains.append(Gain(orders.agenda_xp(force, card, unit, agenda), agenda.name))
        if not unit.destroyed:
            gains += [Gain(blessing.survivor_xp, blessing.name) for blessing in self.blessings]
        gains.append(Gain(unit.bonus_xp, "Bonus XP"))
        experience.gain(force, card, gains)

        for agenda in self.agendas:
            for tally, times in orders.achieved(force, card, unit, agenda):
                grant(force, card, tally.reward, agenda.name, times)

    def _go_out_of_action(self, card: Card, unit: facts.UnitReport) -> None:
        force = self.force
        if not out_of_action.take_test(force, card, unit.test):
            return
        self._take_step("failed-test", card)
        if card.id in force.spared:
            return
        later_choice = self.later_choices.get(card.id)
        if later_choice and out_of_action.leaves_a_choice(card, unit.consequence):
            # Its lines belong to the battle, and any problem to the later choice.
            battle = force.occasion
            force.occasion = battle._replace(fact=later_choice.id)
            out_of_action.pay(force, card, later_choice.consequence)
            force.occasion = battle
        else:
            out_of_action.pay(force, card, unit.consequence)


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


def _rp_for_breaking(blessing: Blessing, broken: Broken) -> int:
    return blessing.rp_for_all_broken if broken == "all" else blessing.rp_for_half_broken


def _mark_stands(force: Force, card: Card, unit: facts.UnitReport, could_be_marked: bool) -> bool:
    reason = experience.why_not_marked(card)
    scar_was_known = isinstance(unit.consequence, facts.BattleScar) and not unit.consequence.by_app
    if reason and could_be_marked and not scar_was_known:
        # The scar came after the report was sent, so it is too late to refuse the mark.
        force.note(card, "The new scar costs it Marked for Greatness")
        return False
    if reason:
        force.add_problem("cannot-be-marked", reason)
    return True
