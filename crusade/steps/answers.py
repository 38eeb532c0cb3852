"""Answers to the questions of a step: reading them as they are sent, and checking them."""

from collections.abc import Callable, Iterator, Mapping

from crusade.engine import dice
from crusade.engine.facts import Answer, Choosable, Question, StepTaken
from warledger.core.facts import Problem, Refused, Severity

# Rolls one die with so many faces.
Roller = Callable[[int], int]


def answered(step: StepTaken, given: Mapping[str, object], roll: Roller | None) -> StepTaken:
    """The step with answers to its open questions, by their keys.

    One that is left out takes its default. Dice that are left out are rolled, and only once the
    other answers are known to be good. With no `roll` they stay open.
    """
    typed = [question for question in step.questions if given.get(question.key) is not None]
    left_out = [question for question in step.questions if question not in typed]
    if problems := list(_problems(step, given, typed, left_out)):
        raise Refused(problems)

    new = {question.key: _read(question, given[question.key]) for question in typed}
    for question in left_out:
        if question.kind != "dice":
            new[question.key] = least_for(question)
        elif roll:
            faces = tuple(roll(question.max) for _ in range(question.dice))
            new[question.key] = _answer(question, numbers=faces, by_app=True)

    kept = [answer for answer in step.answers if answer.key not in new]
    in_order = [(question, new[question.key]) for question in step.questions if question.key in new]
    worded = [_with_words(question, answer) for question, answer in in_order]
    return step.model_copy(update={"answers": (*kept, *worded)})


def has_default(question: Question) -> bool:
    if question.kind == "choices":
        return question.min == 0
    return question.kind in ("yes-no", "number")


def least_for(question: Question) -> Answer:
    """Its default: no, the lowest number, or no options. For other kinds, the least that fits."""
    if question.options:
        return _answer(question, chosen=question.options[: question.min])
    return _answer(question, numbers=(question.min,) * (question.dice or 1))


def fault_in(answer: Answer, question: Question) -> str:
    """Why an answer does not fit a question, if it does not."""
    if question.options:
        chosen = [option.value for option in answer.chosen]
        offered = {option.value for option in question.options}
        are_options = len(offered.intersection(chosen)) == len(chosen)
        fits = are_options and question.min <= len(chosen) <= question.max and not answer.numbers
    else:
        in_range = all(question.min <= number <= question.max for number in answer.numbers)
        fits = in_range and len(answer.numbers) == (question.dice or 1)
    return "" if fits else _what_fits(question)


def dice_in_words(answer: Answer) -> str:
    return f"{dice.source(answer.by_app)} {' and '.join(map(str, answer.numbers))}"


def _problems(
    step: StepTaken, given: Mapping[str, object], typed: list[Question], left_out: list[Question]
) -> Iterator[Problem]:
    for key in sorted(given.keys() - {question.key for question in step.questions}):
        yield Problem("unknown-question", f"This step does not ask “{key}”.", Severity.IMPOSSIBLE)
    for question in typed:
        if fault := fault_in(_read(question, given[question.key]), question):
            yield bad_answer(question, fault)
    for question in left_out:
        if question.kind != "dice" and not has_default(question):
            yield bad_answer(question, _what_fits(question))


def bad_answer(question: Question, fault: str) -> Problem:
    message = f"{question.label.rstrip('?')}: {fault}"
    return Problem("bad-answer", message, Severity.IMPOSSIBLE, field=question.key)


def _read(question: Question, value: object) -> Answer:
    """A value of the wrong kind gives an answer that does not fit."""
    values = value if isinstance(value, list | tuple) else [value]
    if question.options:
        offered = {option.value: option for option in question.options}
        chosen = [offered.get(str(one), Choosable(label="")) for one in values]
        return _answer(question, chosen=chosen)
    wanted = bool if question.kind == "yes-no" else int
    if all(type(one) is wanted for one in values):
        return _answer(question, numbers=[int(one) for one in values if isinstance(one, int)])
    return _answer(question)


def _answer(question: Question, **parts: object) -> Answer:
    return Answer.model_validate({"name": question.name, "about": question.about, **parts})


def _what_fits(question: Question) -> str:
    bounds = f"from {question.min} to {question.max}"
    match question.kind:
        case "yes-no":
            return "Answer yes (true) or no (false)."
        case "number":
            return f"Give a whole number {bounds}."
        case "dice" if question.dice == 1:
            return f"Give one die, {bounds}."
        case "dice":
            return f"Give {question.dice} dice, each {bounds}."
        case _ if question.min == question.max:
            return f"Choose {question.min} of the options."
    return f"Choose {bounds} of the options."


def _with_words(question: Question, answer: Answer) -> Answer:
    match question.kind:
        case "yes-no":
            words = "yes" if answer.numbers[0] else "no"
        case "number":
            words = str(answer.numbers[0])
        case "dice":
            words = dice_in_words(answer)
        case _:
            words = ", ".join(option.label for option in answer.chosen) or "none"
    return answer.model_copy(update={"words": f"{question.label.rstrip('?')}: {words}"})
