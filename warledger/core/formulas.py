"""Sums and actions written as data, so that the server and a phone work from the same ones.

A sheet has marks, which are stored numbers, and formulas, which are worked out from them:

    sums = Sums({"vp": least(times("kills", 5), 15)}, procedures={}, marks={"kills": 2})
    sums["vp"]                       # 10
    sums.run([put("kills", 4)], {})
    sums["vp"]                       # 15

A formula is one of:

    15                        a number
    "kills"                   the name of a mark or of another formula; an unknown name is 0
    ("times", "kills", 5)     an operator and its operands, which is what `times` builds

An action changes marks, or refuses to. It can run with variables: if "round" is 2, the formula
"round" is 2, and the name "kills.{round}" is "kills.2".

`static/js/formulas.js` does the same on the phone, so the two must change together. Neither knows
any game.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import sub
from typing import Any

from warledger.core.facts import Refused

Formula = int | str | tuple[Any, ...]
Action = tuple[Any, ...]
Marks = dict[str, int]
Variables = Mapping[str, int | str]


def as_text(value: int | str) -> str:
    """A negative number is written with a true minus sign."""
    return value if isinstance(value, str) else str(value).replace("-", "−")


def _words(*parts: int | str) -> str:
    return "".join(map(as_text, parts))


def _equal(left: object, right: object) -> int:
    return int(left == right)


def _below(left: int, right: int) -> int:
    return int(left < right)


def _either(condition: int, if_true: Any, if_false: Any) -> Any:
    return if_true if condition else if_false


def _pick(index: int, options: Sequence[Any]) -> Any:
    """An index past the end wraps round to the start."""
    return options[index % len(options)]


OPERATORS: dict[str, Callable[..., Any]] = {
    "total": lambda *values: sum(values),
    "minus": sub,
    "times": lambda *values: math.prod(values),
    "least": lambda *values: min(values),
    "most": lambda *values: max(values),
    "all": lambda *values: int(all(values)),
    "any": lambda *values: int(any(values)),
    "equal": _equal,
    "below": _below,
    "either": _either,
    "pick": _pick,
    "words": _words,
}


def _operator(name: str) -> Callable[..., Formula]:
    """A function that builds formulas with this operator."""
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
    """Literal text or a literal list. Unquoted text would be read as a name."""
    return ("quote", text_or_list)


def variable(name: str) -> str:
    """The part of a name that is filled in with a variable's value when an action runs."""
    return "{" + name + "}"


def put(name: str, value: Formula) -> Action:
    return ("put", name, value)


def when(condition: Formula, *actions: Action) -> Action:
    return repeat(any_of(condition), *actions)


def repeat(count: Formula, *actions: Action) -> Action:
    return ("repeat", count, actions)


def first(item: str, among: Formula, where: Formula, *actions: Action) -> Action:
    """Run actions with the variable `item` set to the first of a list to meet a condition."""
    return ("first", item, among, where, actions)


def refuse(condition: Formula, rule: str, message: Formula) -> Action:
    return when(condition, ("refuse", rule, message))


def do(procedure: str) -> Action:
    return ("do", procedure)


@dataclass
class Sums:
    """Works out formulas over some marks. Running an action changes those marks."""

    formulas: Mapping[str, Formula]
    procedures: Mapping[str, Sequence[Action]]
    marks: Marks
    _worked_out: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        if name not in self.formulas:
            return self.marks.get(name, 0)
        if name not in self._worked_out:
            self._worked_out[name] = self.value(self.formulas[name], {})
        return self._worked_out[name]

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
                case ("repeat", count, inner):
                    for _ in range(self.value(count, variables)):
                        self.run(inner, variables)
                case ("first", item, among, where, inner):
                    for candidate in self.value(among, variables):
                        with_item = {**variables, item: candidate}
                        if self.value(where, with_item):
                            self.run(inner, with_item)
                            break
                case ("refuse", rule, message):
                    raise Refused.outright(rule, self.value(message, variables))
                case ("do", procedure):
                    self.run(self.procedures[procedure], variables)

    def _put(self, name: str, value: int) -> None:
        """A mark of 0 is not stored."""
        self._worked_out.clear()
        if value:
            self.marks[name] = value
        else:
            self.marks.pop(name, None)
