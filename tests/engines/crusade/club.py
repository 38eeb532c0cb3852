"""A club that plays on the Crusade engine alone, in the words of `tests.crusade.club`.

    def test_a_victory_gives_xp(force):
        squad = force.add(xp=4)
        force.fight(squad.does(kills=3))
        assert (squad.xp, squad.rank) == (6, "blooded")

Each verb builds facts, and the fold judges them. A `Unit` or a `Force` has the attributes of the
engine's `Card` or `Force`. Every die is typed in, and whoever acts is an officer.

`Club(book=…, codexes=True)` plays published packs, and `force.answer` then answers their steps.
"""

from datetime import date
from functools import partial
from itertools import count
from uuid import uuid4

from pydantic import TypeAdapter

from crusade.engine import facts, histories, house_rules, requisitions
from crusade.engine.facts import effects
from crusade.engine.fold import Fold, fold
from crusade.engine.rules import book
from crusade.engine.tables import NOT_SET
from crusade.packs import catalogue, rework
from crusade.steps import answers, units
from tests.engines.crusade import fact_parts
from tests.engines.ledger import Ledger
from warledger import datasheets
from warledger.core.facts import Refused

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
CHARACTER = ["CHARACTER", "INFANTRY"]
PICK = TypeAdapter(facts.Pick)
PURCHASE = TypeAdapter(facts.Purchase)
CORE_RULES = book()
unit_numbers = count(1)


class Folded:
    """Every attribute is read from the latest fold."""

    def __getattr__(self, name):
        if name == "state":
            raise AttributeError(name)
        return getattr(self.state, name)

    def count(self, counter_id):
        assert counter_id in self.rules.counter
        return self.counters.get(counter_id, 0)

    def tracked(self, tracker_id):
        """A flag, an option's id, a list of them, a unit's id or the records, by its kind."""
        held = self.trackers.get(tracker_id, NOT_SET)
        by_kind = {
            "flag": held.flag,
            "choice": next(iter(held.options), None),
            "set": list(held.options),
            "unit": held.unit,
            "records": list(held.records),
        }
        return by_kind[self.rules.tracker[tracker_id].kind]

    def set(self, **values):
        """Set counters and trackers by hand, with an underscore for each hyphen of an id."""
        card = self.id if isinstance(self, Unit) else None
        changes = []
        for name, value in values.items():
            kept_id = name.replace("_", "-")
            if kept_id in self.rules.counter:
                amount = value - self.count(kept_id)
                changes.append(
                    effects.ChangeCounter(why="Set up", card=card, counter=kept_id, amount=amount)
                )
            else:
                held = fact_parts.tracked_value(self.rules.tracker[kept_id], value)
                changes.append(
                    effects.SetTracker(why="Set up", card=card, tracker=kept_id, value=held)
                )
        self._change_by_hand(*changes)

    def _change_by_hand(self, *changes):
        force = self.force if isinstance(self, Unit) else self
        force.write(facts.ChangedByHand, reason="Set up", effects=changes, by_officer=True)


class Unit(Folded):
    def __init__(self, force, card_id):
        self.force = force
        self.id = card_id

    @property
    def state(self):
        return self.force.state.cards[self.id]

    @property
    def rank(self):
        return self.state.rank.id

    @property
    def pending_tests(self):
        return len(self.failed_tests)

    @property
    def scar_slugs(self):
        return [scar.id for scar in self.scars]

    @property
    def honour_slugs(self):
        return ["-and-".join(honour.slugs) for honour in self.honours + self.abilities]

    @property
    def history(self):
        return histories.of(self.force.state, self.id)

    def be_given(self, *entry_ids):
        """Traits, relics, awards or scars, by their ids, whatever the rules say."""
        for entry_id in entry_ids:
            if entry_id in self.rules.scar:
                self._change_by_hand(effects.GiveScar(why="A gift", card=self.id, scar=entry_id))
            else:
                pick = fact_parts.pick_for(self.rules, entry_id)
                self._change_by_hand(
                    effects.GiveHonour(why="A gift", card=self.id, id=uuid4(), pick=pick)
                )

    def write(self, fact_type, **fields):
        self.force.write(fact_type, card=self.id, **fields)

    def does(self, **report):
        return {"card": self.id, **report}

    def falls(self, roll=1, **consequence):
        return self.does(destroyed=True, out_of_action={"roll": roll, **consequence})

    def adjust(self, **amounts):
        self.write(facts.Adjustment, reason="Set up", **amounts)

    def take(self, kind, replaces=None, chosen=False, **details):
        pick = PICK.validate_python({"kind": kind, **details})
        self.write(facts.HonourTaken, pick=pick, replaces=replaces, chosen=chosen)

    def trait(self, roll, table="infantry", **more):
        self.take("trait", table=table, roll=roll, **more)

    def be_given_trait(self, roll):
        """An officer's gift, whatever the rules say."""
        pick = facts.Trait(table="infantry", roll=roll)
        self.write(
            facts.HonourTaken, pick=pick, unearned=not self.pending_honours, override="A gift"
        )

    def decline(self):
        self.write(facts.HonourDeclined)

    def settle(self, **choice):
        if not self.failed_tests:
            raise Refused.outright("no-failed-test", "There is no battle for the fact to name.")
        battle = self.failed_tests[0].occasion.battle
        consequence = fact_parts.consequence_for(self.rules, **choice)
        self.write(facts.ConsequenceChosen, battle=battle, consequence=consequence)

    def remove(self):
        self.write(facts.UnitRemoved)


class Force(Folded):
    def __init__(self, club, name):
        self.club = club
        self.name = name
        self.id = uuid4()

    @property
    def state(self):
        return self.club.state.forces[self.id]

    @property
    def history(self):
        return histories.of(self.state, None)

    @property
    def rules_flagged(self):
        flags = self.club.flags
        return [problem.rule for _, problem in self.problems if problem in flags]

    def write(self, fact_type, override="", **fields):
        fact = fact_type(id=uuid4(), force=self.id, **fields)
        self.club.write(fact, override=override)
        return fact

    def adjust(self, **amounts):
        self.write(facts.Adjustment, reason="Set up", **amounts)

    def take_up(self, faction):
        codex = catalogue.codex_for(faction) if self.club.state.codexes else None
        copy = catalogue.copy_of(codex.id) if codex else ""
        self.write(facts.FactionSet, faction=faction, codex=copy)

    def set_rp(self, rp):
        self.adjust(requisition_points=rp - self.requisition_points)

    def add(self, name="", xp=0, kills=0, traits=(), owed=False, **details):
        """A unit that has already used the honours of its ranks, unless they are `owed`."""
        name = name or f"Unit {next(unit_numbers)}"
        profile = {"datasheet": name, "points": 50, "keywords": ["INFANTRY"]} | details
        unit = Unit(self, self.write(facts.UnitAdded, name=name, profile=profile).id)
        if xp or kills:
            unit.adjust(xp=xp, kills=kills)
        for roll in traits:
            unit.trait(roll)
        if not owed:
            for _ in range(unit.pending_honours):
                unit.decline()
        return unit

    def recruit(self, datasheet, name="", **career):
        """A unit at its datasheet's smallest size. `career` is as for `add`."""
        listed = datasheets.find(datasheet, self.faction or "") or datasheets.find(datasheet)
        profile = units.profiles_of(self.state, listed)[0]
        return self.add(name or listed.name, **career, **profile.model_dump())

    def unit(self, card):
        """The `Unit` of a card that a step has added."""
        return Unit(self, card.id)

    @property
    def questions(self):
        """Those of its first open step."""
        return self.open_steps[0].questions if self.open_steps else ()

    @property
    def asked(self):
        return [question.name for question in self.questions]

    def answer(self, **given):
        """Answer open steps, by the questions' names with underscores, until all are used.

        A question that is left out takes its default. A unit or an honour stands for its option.
        A question that is put for several units takes a dict of answers, by the unit.
        """
        left = {}
        for name, value in given.items():
            by_unit = value if isinstance(value, dict) else {None: value}
            for unit, answer in by_unit.items():
                left[name.replace("_", "-"), unit and unit.id] = fact_parts.as_sent(answer)
        while self.open_steps:
            step = self.open_steps[0]
            sent = {}
            for question in step.questions:
                for key in ((question.name, question.about), (question.name, None)):
                    if key in left:
                        sent[question.key] = left.pop(key)
                        break
            if not sent and not any(map(answers.has_default, step.questions)):
                break
            self.club.write(answers.answered(step, sent, roll=None))
            for question in self.questions:
                if question.fault:
                    raise Refused([answers.bad_answer(question, question.fault)])
        assert not left, f"Never asked: {list(left)}. Open: {self.asked}"

    def muster(self, *army, warlord=None, points_limit=1000, mission=""):
        """Take the field. The force's next `fight` is this battle."""
        self.club.next_battle = uuid4()
        self.write(
            facts.Mustered,
            battle=self.club.next_battle,
            units=[unit.id for unit in army],
            warlord=warlord and warlord.id,
            points_limit=points_limit,
            mission_id=self.rules.mission_id_for(mission),
        )

    def side(self, *units, result="win", **more):
        """Each of `units` is a `Unit`, or what one `does`, or how it `falls`."""
        reports = [unit.does() if isinstance(unit, Unit) else unit for unit in units]
        return {"force": self.id, "result": result, "units": reports, **more}

    def fight(self, *units, mission="", guest_points=None, points_limit=1000, **side):
        """A battle against a guest. Gives this force's half."""
        own = self.side(*units, **side)
        guest = {"result": OPPOSITE[own["result"]], "crusade_points": guest_points}
        battle = self.club.record(own, guest, mission=mission, points_limit=points_limit)
        return self.halves[battle.sides[0].id]

    def buy(self, kind, unit=None, **details):
        """Buy a requisition at its price. `details` are the other fields of its purchase."""
        requisition = self.rules.requisition[kind]
        purchase = {"kind": kind, **details}
        if kind not in ("increase-supply-limit", *facts.CARD_PURCHASES):
            purchase = {"kind": "house", "requisition": kind}
        elif kind == "renowned-heroes":
            purchase["enhancement"] = {
                "name": details["enhancement"],
                "points": purchase.pop("points"),
            }
            purchase["in_place_of_honour"] = unit.pending_honours > 0
        if unit:
            purchase["card"] = unit.id
        price = requisitions.price(self.state, requisition, unit.state if unit else None)
        return self.write(
            facts.RequisitionBought, purchase=PURCHASE.validate_python(purchase), price=price
        )


class Club(Ledger):
    refusal = Refused

    def __init__(self, book=None, codexes=False):
        super().__init__(partial(fold, CORE_RULES))
        self.names = {}
        self.next_battle = None
        if book:
            self.write(facts.BookChosen(id=uuid4(), book=catalogue.copy_of(book)))
        if codexes:
            self.write(facts.CodexesSwitched(id=uuid4(), on=True))

    def worked_out(self, story):
        steps, _ = rework.steps_for(Fold(CORE_RULES, self.story, self.state), story)
        return list({fact.id: fact for fact in [*story, *steps]}.values())

    def force(self, name="A force", faction=None):
        force = Force(self, name)
        self.names[force.id] = name
        self.write(facts.ForceFounded(id=force.id, force=force.id))
        if faction:
            force.take_up(faction)
        return force

    def record(self, *sides, points_limit=1000, mission="", territory=None, override=""):
        """Record a battle, and give its header. A side with no force is a guest's."""
        header = facts.BattleFought(
            id=self.next_battle or uuid4(),
            points_limit=points_limit,
            mission=mission,
            mission_id=self.state.rules.mission_id_for(mission),
            played_on=date(2026, 1, 1),
            territory=territory,
            sides=[self._side(uuid4(), side) for side in sides],
        )
        self.write(header, *fact_parts.halves(self.state, header, sides), override=override)
        self.next_battle = None
        return header

    def correct(self, battle, *sides, override=""):
        stored = zip(battle.sides, sides, strict=True)
        corrected = tuple(self._side(earlier.id, side) for earlier, side in stored)
        header = battle.model_copy(update={"sides": corrected})
        self.write(
            header,
            *fact_parts.halves(self.state_before(battle.id), header, sides),
            override=override,
        )

    def house(self, **entries):
        """Add house rules to those in force."""
        in_force = self.state.pack
        pack = in_force.plus(house_rules.read_addition(entries, CORE_RULES, in_force))
        self.write(facts.HouseRulesSet(id=uuid4(), pack=pack))

    def set(self, **settings):
        """Change settings, with a double underscore for each dot of a key."""
        self.house(settings={key.replace("__", "."): value for key, value in settings.items()})

    def begin_chapter(self, name, base_supply=0):
        self.write(facts.ChapterBegun(id=uuid4(), name=name, base_supply=base_supply))

    def _side(self, side_id, side):
        force_id = side.get("force")
        name = self.names.get(force_id, "A guest")
        score = side.get("victory_points")
        return facts.Side(
            id=side_id,
            force=force_id,
            name=name,
            result=side["result"],
            victory_points=score,
            team=side.get("team"),
        )
