"""A book's war as a fold has it: its alliances and phases, and the verbs that its system uses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple
from uuid import UUID

from crusade.engine import facts
from crusade.engine.tables.wars import Explained, PhaseRules, Spoil, WarRules
from crusade.engine.war.board import Decision, Option, Question, Table
from warledger.core.facts import Problem, Severity
from warledger.core.names import by_id

# By the id of the fact that they take effect with, and the id of the force.
SpoilsDue = defaultdict[tuple[UUID, UUID], list[Spoil]]
CHOICE_NEEDED = "choice-needed"


@dataclass(eq=False)
class Alliance:
    id: str
    name: str
    # Its forces, in the order in which they joined.
    members: list[UUID] = field(default_factory=list)
    # By the score's id.
    scores: Counter[str] = field(default_factory=Counter)
    # What its members have for as long as the phase lasts.
    phase_spoils: list[Spoil] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name


class ScoreLine(NamedTuple):
    """One change to a score. An alliance's lines add up to its scores."""

    fact: UUID
    alliance: str
    score: str
    amount: int
    text: str


class Combatant(NamedTuple):
    """One force in one battle, and the alliance that it fought for."""

    header: facts.BattleFought
    side: facts.Side
    force: UUID
    alliance: Alliance
    # The alliances of its opponents. A guest, or a force with none, is None.
    against: list[Alliance | None]
    # What its half added to the counter that the rules name as `earned_in_battle`.
    earned: int

    @property
    def in_words(self) -> str:
        """Such as "Victory for the Iron Host against the Swarm"."""
        opponents = " and ".join(other.name for other in self.header.opponents_of(self.side))
        return f"{facts.RESULT_NAMES[self.side.result]} for {self.side.name} against {opponents}"


class Asked(NamedTuple):
    decision: Decision
    # None while it is open.
    answer: Option | None


class Chosen(NamedTuple):
    question: Question
    answer: Option | None


@dataclass
class Phase:
    number: int
    rules: PhaseRules
    # The fact that began it.
    opening: UUID
    begun_on: date
    # Those in which a force of some alliance fought.
    battle_ids: list[UUID] = field(default_factory=list)
    lines: list[ScoreLine] = field(default_factory=list)
    decisions: list[Asked] = field(default_factory=list)
    revealed: bool = False
    # The rest is set as it ends.
    ending: facts.PhaseEnded | None = None
    # How it was counted, in sentences, and the choices that the count called for.
    count: list[str] = field(default_factory=list)
    choices: list[Chosen] = field(default_factory=list)
    # Whether a ranking in its count had a tie, which its lots settled.
    has_a_tie: bool = False
    # Each alliance's scores, and the war's tables, before the next phase reset them.
    final_scores: dict[str, dict[str, int]] = field(default_factory=dict)
    final_tables: list[Table] = field(default_factory=list)

    def prize(self, position: int) -> int:
        """Positions count from 1."""
        prizes = self.rules.prizes
        return prizes[position - 1] if position <= len(prizes) else 0


@dataclass
class BookWar:
    declared: facts.WarDeclared
    alliances: list[Alliance]
    # These three are shared with the whole war.
    spoils: SpoilsDue
    problems: list[Problem]
    # What the forces have earned or held, by the id of the cause and of the force.
    points: Mapping[tuple[UUID, UUID], int]
    answers: Mapping[tuple[int, str, str, UUID | None], facts.Decided]
    # The fact being folded.
    occasion: UUID
    phases: list[Phase] = field(default_factory=list)
    # Set by the last phase's end. With no winner, or with several, the war is drawn.
    winners: list[Alliance] | None = None
    tables: list[Table] = field(default_factory=list)

    @property
    def rules(self) -> WarRules:
        return self.declared.rules

    @property
    def phase(self) -> Phase:
        return self.phases[-1]

    @property
    def is_last_phase(self) -> bool:
        return len(self.phases) == len(self.rules.phases)

    @property
    def is_over(self) -> bool:
        return self.winners is not None

    def alliance(self, alliance_id: str) -> Alliance | None:
        return next((alliance for alliance in self.alliances if alliance.id == alliance_id), None)

    def rivals_of(self, own: Alliance) -> list[Alliance]:
        return [alliance for alliance in self.alliances if alliance is not own]

    def post(self, alliance: Alliance, score: str, amount: int, text: str) -> None:
        """Change a score. Nothing else does, so its lines always add up to it."""
        if amount:
            alliance.scores[score] += amount
            self.phase.lines.append(ScoreLine(self.occasion, alliance.id, score, amount, text))

    def give(self, alliance: Alliance, spoil: Spoil) -> None:
        """As a phase begins or ends. One that is `for_the_phase` also goes to later members."""
        for force_id in alliance.members:
            self.give_to_force(force_id, spoil)
        if spoil.for_the_phase:
            alliance.phase_spoils.append(spoil)

    def revise(self, alliance: Alliance, spoil: Spoil) -> None:
        """Replace the alliance's spoil of this id for the phase, as if it had always been so."""
        given = by_id(alliance.phase_spoils)[spoil.id]
        for spoils in (alliance.phase_spoils, *self.spoils.values()):
            spoils[:] = [spoil if other is given else other for other in spoils]

    def give_to_force(self, force_id: UUID, spoil: Spoil) -> None:
        self.spoils[self.occasion, force_id].append(_plain(spoil))

    def give_for_battle(self, combatant: Combatant, spoil: Spoil) -> None:
        """It reaches the force with its half, where its system finds it in `battle.spoils`."""
        self.spoils[combatant.side.id, combatant.force].append(_plain(spoil))

    def decide(
        self,
        alliance: Alliance,
        name: str,
        label: str,
        entries: Iterable[Explained],
        *,
        about: Combatant | None = None,
        secret: bool = False,
    ) -> str | None:
        """Put a decision to an alliance. Gives the id that it has chosen, or None until it has."""
        decision = Decision(
            name=name,
            label=label,
            options=_options(entries),
            phase=self.phase.number,
            alliance=alliance.id,
            side=about.side.id if about else None,
            force=about.force if about else None,
            secret=secret,
        )
        decided = self.answers.get(decision.key)
        answer = decision.option(decided.option) if decided else None
        if decided and not answer:
            message = f"What the {alliance} chose is not on offer. {label}"
            self.problems.append(Problem("not-on-offer", message, Severity.IMPOSSIBLE, decided.id))
        self.phase.decisions.append(Asked(decision, answer))
        return answer.id if answer else None

    def explain(self, sentence: str) -> None:
        """Add to the account of how the phase was counted."""
        self.phase.count.append(sentence)

    def choose(self, name: str, label: str, entries: Iterable[Explained]) -> str | None:
        """A choice in the count, which comes with the phase's ending. A sole option is not asked.

        None if there is nothing to choose from, or if the ending lacks the choice.
        """
        question = Question(name=name, label=label, options=_options(entries))
        if len(question.options) < 2:
            return next((option.id for option in question.options), None)
        ending = self.phase.ending
        answer = question.option(ending.choices.get(name) if ending else None)
        self.phase.choices.append(Chosen(question, answer))
        if answer is None:
            message = f"The ending of phase {self.phase.number} needs a choice. {label}"
            problem = Problem(
                CHOICE_NEEDED, message, Severity.IMPOSSIBLE, self.occasion, field=f"choices.{name}"
            )
            self.problems.append(problem)
        return answer.id if answer else None

    def held_by(self, alliance: Alliance) -> int:
        """As a phase ends: its members' total of the counter that is `held_at_the_end`."""
        return sum(self.points.get((self.occasion, force_id), 0) for force_id in alliance.members)

    def best(self, score: Callable[[Alliance], Any]) -> list[Alliance]:
        """The alliance with the highest score, or all those that share it."""
        highest = max(map(score, self.alliances))
        return [alliance for alliance in self.alliances if score(alliance) == highest]

    def ranked(self, score: Callable[[Alliance], Any]) -> list[Alliance]:
        """As a phase ends: the highest score first, with any tie settled by lot."""
        lots = self.phase.ending.lots if self.phase.ending else ()
        if self.phase.ending:
            pairs = combinations(map(score, self.alliances), 2)
            self.phase.has_a_tie |= any(first == second for first, second in pairs)
        drawn = {alliance_id: position for position, alliance_id in enumerate(lots)}
        by_lot = sorted(self.alliances, key=lambda alliance: drawn.get(alliance.id, len(drawn)))
        return sorted(by_lot, key=score, reverse=True)


def the(alliances: Iterable[Alliance]) -> str:
    """For a sentence, such as "the Defenders and the Raiders"."""
    names = [f"the {alliance}" for alliance in alliances]
    if len(names) < 3:
        return " and ".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _options(entries: Iterable[Explained]) -> tuple[Option, ...]:
    return tuple(_option(entry.id, entry.name, entry.effect) for entry in entries)


@lru_cache(maxsize=256)
def _option(option_id: str, name: str, effect: str) -> Option:
    """A war can offer the same few options after every battle."""
    return Option(id=option_id, name=name, effect=effect)


def _plain(spoil: Spoil) -> Spoil:
    """An upgrade is a spoil with more fields, which a force's fact does not hold."""
    if type(spoil) is Spoil:
        return spoil
    return Spoil(**{name: getattr(spoil, name) for name in Spoil.model_fields})
