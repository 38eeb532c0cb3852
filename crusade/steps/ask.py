"""How a system asks about the tabletop.

A question that has a stored answer gives it at once. One that has none ends the run, and the step
stays open. So that a player answers as many as possible in one go, the run first goes on past any
question that has a default (no, 0, none), and collects those that follow.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn, TypeVar

from crusade.engine.facts import Answer, Choosable, Question
from crusade.engine.state import Card, Honour
from crusade.steps import answers
from warledger.core.names import RuleEntry, slugify

E = TypeVar("E", bound=RuleEntry)
Held = TypeVar("Held", Card, Honour)

# Such as `D6`, `2D3` or `D3+3`.
DICE = re.compile(r"(?P<count>\d*)D(?P<faces>\d+)(?P<bonus>[+-]\d+)?")
# A system that asks more than this in one step is in an endless loop.
MOST_QUESTIONS = 2000
# A bound for a question that counts kills or the like.
MOST_KILLS = 99
AGAIN = ", rolled again"


class Unanswered(Exception):
    """The run can go no further until `Ask.open` is answered."""


class NotAllowed(Exception):
    """A purchase cannot be made, for the reason given. At any other moment it ends one rule."""


class Roll(NamedTuple):
    dice: tuple[int, ...]
    total: int

    @property
    def is_double(self) -> bool:
        return len(self.dice) > len(set(self.dice))


class Ask:
    """A question's `name` is its key for good. One that is asked again in a step is numbered.

    A question that is put for each of several units gives the unit as `about`.
    """

    def __init__(self, stored: Iterable[Answer], note: Callable[[str], None]) -> None:
        self.open: list[Question] = []
        self._stored = {answer.key: answer for answer in stored}
        self._note = note
        self._asked: Counter[str] = Counter()
        # The last question, or all those of the `together` block that is under way.
        self._page: list[Question] = []
        self._together = False

    def yes_no(self, name: str, label: str, about: Card | None = None) -> bool:
        return bool(self._answer(name, about, kind="yes-no", label=label).numbers[0])

    def number(
        self, name: str, label: str, most: int, least: int = 0, about: Card | None = None
    ) -> int:
        if most <= least:
            return least
        return self._answer(name, about, kind="number", label=label, min=least, max=most).numbers[0]

    def dice(self, name: str, label: str, dice: str, about: Card | None = None) -> Roll:
        """Typed, or rolled by the app. The roll is noted in the history."""
        parts = DICE.fullmatch(dice)
        if parts is None:
            raise ValueError(f"{dice} is not a roll")
        answer = self._answer(
            name,
            about,
            kind="dice",
            label=f"{label} ({dice})",
            min=1,
            max=int(parts["faces"]),
            dice=int(parts["count"] or 1),
        )
        self._note(f"{label} ({dice}): {answers.dice_in_words(answer)}")
        return Roll(answer.numbers, sum(answer.numbers) + int(parts["bonus"] or 0))

    def roll(self, name: str, label: str, dice: str = "D6", about: Card | None = None) -> int:
        return self.dice(name, label, dice, about).total

    def roll_among(
        self, name: str, label: str, faces: Collection[int], about: Card | None = None
    ) -> int:
        """A D6, rolled again until it shows one of these faces."""
        if not faces:
            raise NotAllowed(f"{label}: no result is left.")
        while (face := self.roll(name, label, about=about)) not in faces:
            label = label.removesuffix(AGAIN) + AGAIN
        return face

    def at_random(self, name: str, label: str, names: Sequence[str]) -> int:
        """The position of one of these names, by a die with a face for each."""
        if len(names) == 1:
            return 0
        faces = "; ".join(f"{face}, {text}" for face, text in enumerate(names, 1))
        return self.roll(name, f"{label}: {faces}", f"D{len(names)}") - 1

    def choice(
        self, name: str, label: str, options: Mapping[str, str], about: Card | None = None
    ) -> str:
        """`options` are labels, by the values that are given back. A sole one is not asked."""
        offered = [Choosable(label=text, slug=slug) for slug, text in options.items()]
        return self._one(name, label, offered, about).slug

    def choices(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        most: int,
        least: int = 0,
        about: Card | None = None,
    ) -> list[str]:
        offered = [Choosable(label=text, slug=slug) for slug, text in options.items()]
        return [option.slug for option in self._some(name, label, offered, least, most, about)]

    def entry(self, name: str, label: str, entries: Sequence[E], about: Card | None = None) -> E:
        chosen = self.choice(name, label, {entry.id: entry.name for entry in entries}, about)
        return next(entry for entry in entries if entry.id == chosen)

    def name(self, name: str, label: str, names: Sequence[str], about: Card | None = None) -> str:
        """One of some things that have only a name, such as weapons."""
        options = {slugify(text): text for text in names}
        return options[self.choice(name, label, options, about)]

    def one(self, name: str, label: str, among: Sequence[Held], about: Card | None = None) -> Held:
        """One of some units, or of some honours."""
        chosen = self._one(name, label, _offered(among), about)
        return next(held for held in among if held.id == chosen.id)

    def some(
        self,
        name: str,
        label: str,
        among: Sequence[Held],
        most: int,
        least: int = 0,
        about: Card | None = None,
    ) -> list[Held]:
        chosen = self._some(name, label, _offered(among), least, most, about)
        return [held for held in among if held.id in {option.id for option in chosen}]

    def units_by_points(self, name: str, label: str, among: Sequence[Card]) -> list[Card]:
        """Any number of some units, each offered with its points."""
        offered = [
            Choosable(label=f"{card.name}, {card.points} points", id=card.id) for card in among
        ]
        chosen = self._some(name, label, offered, 0, len(among), None)
        return [card for card in among if card.id in {option.id for option in chosen}]

    def one_or_none(
        self, name: str, label: str, among: Sequence[Held], about: Card | None = None
    ) -> Held | None:
        return next(iter(self.some(name, label, among, 1, about=about)), None)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Put several questions on one page. None may depend on the answer to another."""
        self._together = True
        self._page = []
        yield
        self._together = False
        if self.open:
            raise Unanswered

    def reject(self, fault: str) -> NoReturn:
        """The last answer will not do, so ask again. Inside `together`, ask the whole page."""
        if not self.open:
            self.open += [question.model_copy(update={"fault": fault}) for question in self._page]
        raise Unanswered

    def _one(
        self, name: str, label: str, options: list[Choosable], about: Card | None
    ) -> Choosable:
        if not options:
            raise NotAllowed(f"{label.rstrip('?')}: there is none to choose.")
        if len(options) == 1:
            return options[0]
        answer = self._answer(name, about, kind="choice", label=label, min=1, options=options)
        return answer.chosen[0]

    def _some(
        self,
        name: str,
        label: str,
        options: list[Choosable],
        least: int,
        most: int,
        about: Card | None,
    ) -> Sequence[Choosable]:
        if most <= 0:
            return []
        if len(options) <= least:
            return options
        bounds = {"min": least, "max": min(most, len(options))}
        return self._answer(
            name, about, kind="choices", label=label, options=options, **bounds
        ).chosen

    def _answer(self, name: str, about: Card | None, **details: object) -> Answer:
        question = self._numbered(name, about, details)
        self._page = [*self._page, question] if self._together else [question]
        stored = self._stored.get(question.key)
        if stored and not answers.fault_in(stored, question):
            return stored

        can_go_on = self._together or answers.has_default(question)
        # A choice may turn out not to be needed, and unlike dice it cannot be left out.
        if can_go_on or question.kind == "dice" or not self.open:
            self.open.append(question)
        if not can_go_on:
            raise Unanswered
        return answers.least_for(question)

    def _numbered(self, name: str, about: Card | None, details: Mapping[str, object]) -> Question:
        question = Question.model_validate({"name": name, "about": about and about.id, **details})
        self._asked[question.key] += 1
        if self._asked.total() > MOST_QUESTIONS:
            raise RecursionError(f"“{name}” is asked without end")
        times = self._asked[question.key]
        return question if times == 1 else question.model_copy(update={"name": f"{name}-{times}"})


def _offered(among: Sequence[Held]) -> list[Choosable]:
    return [Choosable(label=held.name, id=held.id) for held in among]
