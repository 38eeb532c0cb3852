"""A moment of one system's own, at which a pack that extends it can add rules."""

from collections import defaultdict
from collections.abc import Callable

from crusade.packs import catalogue
from crusade.steps import Ask, Effects, Force, System
from crusade.steps.system import ForceRule


class Event:
    def __init__(self) -> None:
        self._rules: defaultdict[System, list[Callable[[Force, Ask], Effects]]] = defaultdict(list)

    def rule_of(self, system: System) -> Callable[[ForceRule], ForceRule]:
        """A decorator. The rule runs only for a force that plays this system."""

        def register(rule: ForceRule) -> ForceRule:
            self._rules[system].append(rule)
            return rule

        return register

    def announce(self, force: Force, ask: Ask) -> Effects:
        """Run its rules, inside the current step."""
        for system in catalogue.systems_in(force.rules):
            for rule in self._rules.get(system, ()):
                yield from rule(force, ask)
