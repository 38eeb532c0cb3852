"""A war that was corrected equals one that was entered right, for every book."""

from random import Random

import pytest

from crusade.models import CrusadeCard
from crusade.packs import wars
from crusade.services.war import decisions, phases, territories
from crusade.services.war.ledger import read_war
from tests.crusade.war import WarClub
from warledger.ledger.writes import WriteOptions

FORCES = 3
BATTLES_A_PHASE = 2
PHASES_ENDED = 2
INCOMES = [
    {"when": "battle", "reward": {"xp": 1}},
    {"when": "taken", "reward": {"supply": 10}},
    {"when": "chapter", "reward": {"supply": 100}},
]
FORCE_COLUMNS = (
    "team", "requisition_points", "supply_limit", "score", "territory_points", "counters",
    "trackers", "perks", "steps_open",
)  # fmt: skip
WAR_COLUMNS = ("phase", "alliances", "tables", "flags")


class Season:
    """Whatever is asked gets an answer that depends only on the question."""

    def __init__(self, book):
        self.club = club = WarClub(book)
        alliances = wars.rules_of(book).alliances
        self.forces = club.enlist(*(alliance.name for alliance in alliances))
        club.declare()
        territories.change_settings(**club.as_officer, changes={"campaign_points": 1})
        self.places = [club.territory(str(income), income=income) for income in INCOMES]
        self.battles = []

    def play(self, script):
        for number, (first, second, result, place) in enumerate(script, start=1):
            forces = (self.forces[first], self.forces[second])
            self.settle()
            self.battles.append(self.club.battle(*forces, result, territory=self.places[place]))
            self.settle()
            if number % BATTLES_A_PHASE == 0 and self.club.war.phase <= PHASES_ENDED:
                self.club.end_phase(choices=self._choices(self.club.war.phase), lots=self._lots())
        self.settle()

    def settle(self):
        while self._answer_a_step() or self._make_a_decision() or self._mend_an_ending():
            pass

    def _lots(self):
        return [alliance["slug"] for alliance in self.club.war.alliances]

    def _answer_a_step(self):
        for force in self.forces:
            for step in force.open_steps[:1]:
                answers = {}
                for question in step["questions"]:
                    values = [option["value"] for option in question["options"]]
                    if question["kind"] == "dice":
                        answers[question["name"]] = [question["max"]] * question["dice"]
                    elif values:
                        answers[question["name"]] = values[: question["min"]]
                return force.api.post(f"steps/{step['id']}/", answers=answers)
        return None

    def _make_a_decision(self):
        war = read_war(self.club.campaign).book
        for phase in war.phases:
            for decision, answer in phase.decisions:
                wanted = _favourite(decision, f"{decision.phase} {decision.alliance}")
                if answer != wanted:
                    choices = {decisions.id_of(self.club.campaign, decision): wanted.id}
                    options = WriteOptions(reason="As it should be")
                    return decisions.make(**self.club.as_officer, choices=choices, options=options)
        return None

    def _choices(self, number, corrects=None):
        choices = {}
        while True:
            counted = phases.count(
                **self.club.as_officer, phase=number, choices=choices, corrects=corrects
            )
            wanted = {asked.name: _favourite(asked, "").id for asked, _ in counted.phase.choices}
            if wanted.items() <= choices.items():
                return choices
            choices |= wanted

    def _mend_an_ending(self):
        for phase in read_war(self.club.campaign).book.phases:
            if any(answer != _favourite(asked, "") for asked, answer in phase.choices):
                options = WriteOptions(corrects=phase.ending.id, reason="As it should be")
                choices = self._choices(phase.number, phase.ending.id)
                return phases.end(
                    **self.club.as_officer, phase=phase.number, choices=choices, options=options
                )
        return None

    def rows(self):
        campaign = self.club.campaign
        cards = CrusadeCard.objects.filter(force__campaign=campaign).order_by("force__created")
        return {
            "forces": list(campaign.forces.values(*FORCE_COLUMNS)),
            "flags": [force.rules_flagged for force in self.forces],
            "cards": list(cards.values("xp", "crusade_points", "pending_honours")),
            "holders": list(campaign.territories.values_list("holder__team")),
            "war": {column: getattr(self.club.war, column) for column in WAR_COLUMNS},
        }


def _favourite(question, whose):
    return min(question.options, key=lambda option: Random(f"{whose} {option.id}").random())


def script_of(seed):
    random = Random(seed)
    return [
        (*random.sample(range(FORCES), 2), "win", random.randrange(len(INCOMES)))
        for _ in range(BATTLES_A_PHASE * PHASES_ENDED + 1)
    ]


@pytest.mark.parametrize("book", sorted(wars.books()))
def test_a_corrected_war_equals_one_that_was_entered_right(db, book):
    (first, second, _, place), *rest = script_of(book)
    right = Season(book)
    right.play([(first, second, "loss", place), *rest])

    corrected = Season(book)
    corrected.play([(first, second, "win", place), *rest])
    assert corrected.rows() != right.rows()
    corrected.club.reverse(corrected.battles[0], corrected.forces[first], corrected.forces[second])
    corrected.settle()

    assert corrected.rows() == right.rows()
    assert corrected.club.differences() == []
