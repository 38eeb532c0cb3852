"""A seeded season with one pack, in which everything is chosen and answered at random."""

from contextlib import suppress
from functools import partial
from random import Random

from crusade.engine import facts, orders, picks, requisitions
from crusade.engine.fold import Fold, fold
from crusade.engine.tables import DIE_FACES
from crusade.packs import catalogue, rework
from crusade.steps import answers, units
from tests.engines.crusade.club import CORE_RULES, OPPOSITE, PICK, Club
from warledger import datasheets
from warledger.core.facts import Refused

UNITS = 8
PURCHASES_AFTER_A_BATTLE = 4
# A step that is still open after so many rounds of answers can never be finished.
MOST_ROUNDS = 300


class QuickClub(Club):
    """It keeps the state that working the steps out gives, as a real write does."""

    def worked_out(self, story):
        steps, state = rework.steps_for(Fold(CORE_RULES, self.story, self.state), story)
        self.fold = (lambda _: state) if state else partial(fold, CORE_RULES)
        return list({fact.id: fact for fact in [*story, *steps]}.values())

    def state_before(self, fact_id):
        self.fold = partial(fold, CORE_RULES)
        return super().state_before(fact_id)


class RandomSeason:
    """A book is played with no codex, and a codex with any book or the club tables."""

    def __init__(self, pack_id, seed):
        self.random = Random(f"{pack_id} {seed}")
        listed = catalogue.listed()[pack_id]
        is_book = listed.kind == "book"
        book = self.random.choice([None, *(book.id for book in catalogue.of_kind("book"))])
        self.club = QuickClub(book=pack_id if is_book else book, codexes=not is_book)
        self.faction = self.random.choice(datasheets.factions()) if is_book else listed.name
        self.force = self.club.force(faction=self.faction)
        self.force.adjust(supply_limit=20_000)
        self.battles = []
        self.answer_all()
        for _ in range(UNITS):
            self.recruit()
        self.give_a_head_start()

    def play(self, battles):
        for _ in range(battles):
            self.fight()
            self.do_paperwork()
            for _ in range(PURCHASES_AFTER_A_BATTLE):
                self.buy()
            if self.random.random() < 0.2:
                self.random.choice(self.units).remove()
                self.answer_all()
            while len(self.units) < UNITS:
                self.recruit()
        return self

    @property
    def units(self):
        return [self.force.unit(card) for card in self.force.serving]

    @property
    def steps(self):
        return [fact for fact in self.club.story if isinstance(fact, facts.StepTaken)]

    def recruit(self):
        """Half are CHARACTERS, since most rules are about them."""
        every = datasheets.find_faction(self.faction).codex.datasheets
        wants_character = self.random.random() < 0.5
        fitting = [sheet for sheet in every if ("CHARACTER" in sheet.keywords) == wants_character]
        profiles = units.profiles_of(self.force.state, self.random.choice(fitting or every))
        if profiles:
            self.force.add(**profiles[0].model_dump())
            self.answer_all()

    def give_a_head_start(self):
        """So that a short season meets the rules of a long one."""
        for unit in self.units:
            if unit.progresses:
                unit.adjust(xp=self.random.choice([0, 5, 14, 29, 49]))
                self.answer_all()
                self._give_one_of_the_packs_honours(unit)
        for counter in self.force.rules.counters:
            if counter.on == "force" and not counter.minor and self.random.random() < 0.5:
                self.force.set(**{counter.id: self.random.randint(0, counter.most or 55)})
        self.do_paperwork()

    def _give_one_of_the_packs_honours(self, unit):
        """Whatever it is for, since an officer's gift or an import can put any on any unit."""
        rules = self.force.rules
        entry_ids = [entry_id for _, entry_id in rules.honour]
        with_code = [
            one
            for one in entry_ids
            if any(one in system.entries for system in catalogue.systems_in(rules))
        ]
        by_step = [entry_id for (_, entry_id), entry in rules.honour.items() if entry.by_step]
        if with_code + by_step:
            unit.be_given(self.random.choice(with_code + by_step))
            self.answer_all()

    def fight(self):
        missions = [mission.name for mission in self.force.rules.missions] or [""]
        sides = self.sides()
        mission = self.random.choice(missions)
        battle = self.club.record(
            *sides, mission=mission, points_limit=3000, override="Anything goes"
        )
        self.battles.append((battle, sides))
        self.answer_all()

    def sides(self):
        force = self.force.state
        army = self.random.sample(force.serving, min(6, len(force.serving)))
        agendas = self._some(orders.agendas_for(force, army), 3)
        leaders = [card.id for card in army if card.has("CHARACTER")]
        own = self.force.side(
            *(self._report(card, agendas) for card in army),
            result=self.random.choice(["win", "win", "draw", "loss"]),
            warlord=next(iter(leaders), None),
            agendas=[agenda.id for agenda in agendas],
            blessings=[blessing.id for blessing in self._some(force.rules.blessings, 2)],
        )
        return [own, {"result": OPPOSITE[own["result"]], "crusade_points": 60}]

    def do_paperwork(self):
        for unit in self.units:
            while unit.pending_tests and not unit.removed:
                costs = unit.failed_tests[0]
                if costs.scars:
                    unit.settle(scar=self.random.choice(costs.scars).id)
                else:
                    unit.settle(honour=costs.honours[0].id)
                self.answer_all()
            for _ in range(unit.pending_honours):
                self._take_an_honour(unit)

    def buy(self):
        force = self.force.state
        self.force.set_rp(10)
        for requisition in self._some(list(force.rules.requisition.values()), 99):
            if requisition.id in facts.CARD_PURCHASES:
                continue
            is_for_a_unit = requisitions.is_for_a_unit(force.rules, requisition.id)
            for card in self._some(force.serving, 99) if is_for_a_unit else [None]:
                if any(requisitions.hindrances(force, requisition.id, card, mid_battle=False)):
                    continue
                if not rework.objection_to(self.force.state, requisition.id, card):
                    self.force.buy(requisition.id, card and self.force.unit(card))
                    self.answer_all()
                    return

    def answer_all(self):
        for _ in range(MOST_ROUNDS):
            if not self.force.open_steps:
                self._read_the_outlook()
                return
            step = self.force.open_steps[0]
            given = {question.key: self._answer(question) for question in step.questions}
            self.club.write(answers.answered(step, given, roll=None))
        raise AssertionError(f"The step never ends: {self.force.questions}")

    def _read_the_outlook(self):
        for system in catalogue.systems_in(self.force.rules):
            for sentences in system.outlooks:
                assert all(sentences(self.force.state))

    def _answer(self, question):
        values = [option.value for option in question.options]
        match question.kind:
            case "yes-no":
                return self.random.random() < 0.6
            case "number":
                return self.random.randint(question.min, min(question.max, question.min + 30))
            case "dice":
                return [self.random.randint(1, question.max) for _ in range(question.dice)]
        return self.random.sample(values, self.random.randint(question.min, question.max))

    def _some(self, things, most):
        return self.random.sample(list(things), min(most, len(things)))

    def _report(self, card, agendas):
        unit = self.force.unit(card)
        counts = {}
        for agenda in agendas:
            asked = orders.questions_for(self.force.state, card, agenda)
            counts[agenda.id] = {
                tally.id: self.random.randint(0, tally.most or 3) for tally in asked
            }
        report = unit.does(kills=self.random.randrange(4), agendas=counts)
        if self.random.random() < 0.3:
            report |= (
                unit.falls(self.random.randint(1, 2)) if card.progresses else {"destroyed": True}
            )
        return report

    def _take_an_honour(self, unit):
        """It is declined if none is found that the rules allow."""
        if not unit.pending_honours:
            return
        force = self.force.state
        options = [{"kind": "relic", "relic": relic_id} for relic_id in force.rules.relic]
        options += [
            {"kind": "award", "award": award.id} for award in force.rules.awards if award.for_rank
        ]
        for table in picks.tables_for(force, unit.state):
            options += [
                {"kind": "trait", "table": table.id, "roll": face + 1} for face in range(DIE_FACES)
            ]
        for option in self._some(options, 30):
            if not any(picks.pick_problems(force, unit.state, PICK.validate_python(option))):
                with suppress(Refused):
                    unit.take(**option)
                    self.answer_all()
                    return
        unit.decline()
