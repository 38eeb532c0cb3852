"""Sums and conditions written as data, so that the server and a phone work from the same ones.

A sheet is a spreadsheet. Its marks are numbers by name, and a formula is one of:

    15                              a number
    "0.2.primary"                   a mark or another formula, by name; an unknown name is 0
    ("least", "0.2.primary", 15)    an operator and its operands

An action changes marks, or refuses to. While one runs it may have variables: "round" is then a
number, and "0.{round}.primary" is a name. `static/js/formulas.js` is this module's twin, and the
two must change together. Neither knows any game.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import eq, lt, sub
from typing import Any

from warledger.core.facts import Refused

Formula = int | str | tuple[Any, ...]
Action = tuple[Any, ...]
Marks = dict[str, int]
Variables = Mapping[str, int | str]


def _words(*parts: int | str) -> str:
    return "".join(part if isinstance(part, str) else str(part).replace("-", "−") for part in parts)


def _either(condition: int, one: Any, other: Any) -> Any:
    return one if condition else other


def _pick(index: int, options: Sequence[Any]) -> Any:
    return options[index % len(options)]


OPERATORS: dict[str, Callable[..., Any]] = {
    "total": lambda *values: sum(values),
    "minus": sub,
    "times": lambda *values: math.prod(values),
    "least": lambda *values: min(values),
    "most": lambda *values: max(values),
    "all": lambda *values: int(all(values)),
    "any": lambda *values: int(any(values)),
    "equal": lambda *pair: int(eq(*pair)),
    "below": lambda *pair: int(lt(*pair)),
    "either": _either,
    "pick": _pick,
    "words": _words,
}


def _operator(name: str) -> Callable[..., Formula]:
    return lambda *operands: (name, *operands)


total = _operator("total")
minus = _operator("minus")
times = _operator("times")
least = _operator("least")
most = _operator("most")
all_of = _operator("all")
any_of = _operator("any")
equal = _operator("equal")
below = _operator("below")
either = _operator("either")
pick = _operator("pick")
words = _operator("words")


def no(formula: Formula) -> Formula:
    return equal(formula, 0)


def quote(text_or_list: str | Sequence[Any]) -> Formula:
    """Taken as it is, and never as a name."""
    return ("quote", text_or_list)


def put(name: str, value: Formula) -> Action:
    return ("put", name, value)


def when(condition: Formula, *actions: Action) -> Action:
    return repeat(any_of(condition), *actions)


def repeat(count: Formula, *actions: Action) -> Action:
    return ("repeat", count, actions)


def first(variable: str, among: Formula, where: Formula, *actions: Action) -> Action:
    """Act on the first item of a list that meets a condition, if any does."""
    return ("first", variable, among, where, actions)


def refuse(condition: Formula, rule: str, message: Formula) -> Action:
    return when(condition, ("refuse", rule, message))


def do(procedure: str) -> Action:
    return ("do", procedure)


@dataclass
class Spreadsheet:
    formulas: Mapping[str, Formula]
    procedures: Mapping[str, Sequence[Action]]
    marks: Marks
    _known: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        if name not in self.formulas:
            return self.marks.get(name, 0)
        if name not in self._known:
            self._known[name] = self.value(self.formulas[name], {})
        return self._known[name]

    def value(self, formula: Formula, variables: Variables) -> Any:
        if isinstance(formula, int):
            return formula
        if isinstance(formula, str):
            if formula in variables:
                return variables[formula]
            return self[formula.format_map(variables)]
        operator, *operands = formula
        if operator == "quote":
            return operands[0]
        return OPERATORS[operator](*[self.value(operand, variables) for operand in operands])

    def run(self, actions: Sequence[Action], variables: Variables) -> None:
        for action in actions:
            match action:
                case ("put", name, value):
                    self._put(name.format_map(variables), self.value(value, variables))
                case ("repeat", count, steps):
                    for _ in range(self.value(count, variables)):
                        self.run(steps, variables)
                case ("first", variable, among, where, steps):
                    for item in self.value(among, variables):
                        if self.value(where, with_item := {**variables, variable: item}):
                            self.run(steps, with_item)
                            break
                case ("refuse", rule, message):
                    raise Refused.outright(rule, self.value(message, variables))
                case ("do", procedure):
                    self.run(self.procedures[procedure], variables)

    def _put(self, name: str, value: int) -> None:
        self._known.clear()
        if value:
            self.marks[name] = value
        else:
            self.marks.pop(name, None)
