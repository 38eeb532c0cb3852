"""A long season that seeks out the rules which a short one seldom meets."""

from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from crusade.engine import eligibility, facts, orders, requisitions
from crusade.packs import catalogue, rework
from crusade.steps import answers, runner, units
from crusade.steps.runner import work_out
from tests.engines.crusade.club import OPPOSITE
from tests.engines.crusade.packs import by_hand
from tests.engines.crusade.packs.random_play import MOST_ROUNDS, RandomSeason
from warledger.core.facts import Refused

# How many ways each step is answered. The season goes on from the last.
REHEARSALS = 4
MOST_UNITS = 12


def play_long_season(pack_id, seed, battles):
    season = LongSeason(pack_id, seed)
    with patch.object(runner, "work_out", season.answer_at_once):
        for _ in range(battles):
            season.prepare()
            season.play(1)
    return season


class LongSeason(RandomSeason):
    """It prefers whatever it has tried least, and arranges by hand what that needs."""

    def __init__(self, pack_id, seed):
        self.tries = Counter()
        self.chance_of_yes = 0.6
        self.luck = "any"
        super().__init__(pack_id, seed)

    def answer_at_once(self, rules, force, cause, moment, stored):
        """Answering inside the fold spares a fold of the whole story for each page of a step."""
        opened = work_out(rules, force, cause, moment, stored)
        if not (opened and opened.questions):
            return opened
        endings = [self._rehearse(rules, force, opened) for _ in range(REHEARSALS)]
        return endings[-1]

    def _rehearse(self, rules, force, step):
        self.chance_of_yes = self.random.choice([0.1, 0.5, 0.9])
        self.luck = self.random.choice(["low", "any", "any", "high"])
        for _ in range(MOST_ROUNDS):
            given = {question.key: self._answer(question) for question in step.questions}
            answered = answers.answered(step, given, roll=None)
            step = work_out(rules, force, step.cause, step.moment, answered)
            if not step.questions:
                return step
        raise AssertionError(f"The step never ends: {step.questions}")

    def _answer(self, question):
        if question.kind == "yes-no":
            return self.random.random() < self.chance_of_yes
        is_extreme = self.luck != "any" and self.random.random() < 0.7
        if is_extreme and question.kind in ("dice", "number"):
            extreme = question.min if self.luck == "low" else question.max
            return [extreme] * (question.dice or 1)
        return super()._answer(question)

    def _least_tried(self, entries, most):
        shuffled = self._some(entries, len(entries))
        chosen = sorted(shuffled, key=lambda entry: self.tries[type(entry), entry.id])[:most]
        self.tries.update((type(entry), entry.id) for entry in chosen)
        return chosen

    def prepare(self):
        """Between battles: change values by hand, give honours, a scar and XP, and shop."""
        for unit in self.units[MOST_UNITS:]:
            unit.remove()
        if self.random.random() < 0.5:
            by_hand.scramble(self, chance=self.random.choice([0.1, 0.4]), typed_records=False)
        for entry in self._least_tried(self._honours_with_a_rule(), 2):
            self._unit_for(entry.needs).be_given(entry.id)
        for scar in self._least_tried(self.force.rules.scar.values(), 1):
            self._unit_for(scar.needs).be_given(scar.id)
        unit = self.random.choice(self.units)
        if unit.progresses:
            unit.adjust(xp=self.random.choice([6, 16, 51]))
        self.answer_all()
        self.do_paperwork()
        self.buy()

    def _honours_with_a_rule(self):
        rules = self.force.rules
        systems = catalogue.systems_in(rules)
        with_code = {entry_id for system in systems for entry_id in system.entries}
        return [entry for entry in rules.honour.values() if entry.by_step or entry.id in with_code]

    def _unit_for(self, needs):
        """One with the keywords, which is recruited if need be. Failing that, any unit."""
        force = self.force.state
        keywords = needs.model_dump(include={"all_of", "any_of", "none_of", "datasheets"})
        wanted = type(needs)(**keywords)

        def fits(card):
            return eligibility.allows(force, wanted, card)

        if fitting := [card for card in force.serving if fits(card)]:
            return self.force.unit(self.random.choice(fitting))
        for datasheet in self._some(units.datasheets_where(force, fits), 1):
            for profile in units.profiles_of(force, datasheet)[:1]:
                return self.force.add(**profile.model_dump())
        return self.random.choice(self.units)

    def buy(self):
        every = self.force.rules.requisition.values()
        for_sale = [entry for entry in every if entry.id not in facts.CARD_PURCHASES]
        for requisition in self._least_tried(for_sale, 2):
            unit = self._unit_for(requisition.needs)
            if self.random.random() < 0.7:
                by_hand.provide(self, unit, requisition.needs, requisition.price)
            self.force.set_rp(10)
            self._buy_if_allowed(requisition, unit)

    def _buy_if_allowed(self, requisition, first_choice):
        force = self.force.state
        cards = [None]
        if requisitions.is_for_a_unit(force.rules, requisition.id):
            cards = sorted(force.serving, key=lambda card: card.id != first_choice.id)
        for card in cards:
            if any(requisitions.hindrances(force, requisition.id, card, mid_battle=False)):
                continue
            if not rework.objection_to(force, requisition.id, card):
                # An answer can still lead to an objection.
                with suppress(Refused):
                    self.force.buy(requisition.id, card and self.force.unit(card))
                return

    def fight(self):
        missions = self._least_tried(self.force.rules.missions, 1)
        mission = missions[0].name if missions else ""
        points_limit = self.random.choice([1000, 2000, 3000])
        for agenda in self._least_tried(self.force.rules.agendas, 2):
            by_hand.provide(self, self._unit_for(agenda.needs), agenda.needs, price={})
        if self.random.random() < 0.7:
            self.force.muster(
                *self.units, warlord=self._warlord(), points_limit=points_limit, mission=mission
            )
        self.club.record(
            *self.sides(), mission=mission, points_limit=points_limit, override="Anything goes"
        )
        self.answer_all()

    def _warlord(self):
        characters = [unit for unit in self.units if unit.has("CHARACTER")]
        return self.random.choice(characters or [None])

    def sides(self):
        force = self.force.state
        agendas = self._some(orders.agendas_for(force, force.serving), 6)
        reports = [self._report(card, agendas) for card in force.serving]
        self.random.choice(reports)["marked"] = True
        warlord = self._warlord()
        own = self.force.side(
            *reports,
            result=self.random.choice(["win", "win", "draw", "loss"]),
            warlord=warlord and warlord.id,
            agendas=[agenda.id for agenda in agendas],
            blessings=[blessing.id for blessing in self._least_tried(force.rules.blessings, 2)],
        )
        opposing_points = self.random.choice([0, 200])
        return [own, {"result": OPPOSITE[own["result"]], "crusade_points": opposing_points}]
