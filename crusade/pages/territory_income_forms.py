"""What a territory's form shares with that of the map's settings: an income."""

from typing import Any

from django import forms
from pydantic import ValidationError

from crusade.engine.rules import Rules
from crusade.engine.tables import Reward
from crusade.engine.tables.territories import Income
from crusade.pages.house_rule_forms import NOT_ASKED
from crusade.services.war.descriptions import PAID
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.core.faults import plain_words
from warledger.web import value_forms
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.value_forms import Group

REWARD = "reward-"
# The parts of a reward that are picked from the campaign's own lists.
PICKED = ("Reward.counter", "Reward.counter_change", "Reward.tracker", "Reward.option")
NEVER = "never"


class MapForm(ActionForm):
    def refuse(self, refusal: Refused, role: Role | None) -> None:
        """A refusal that is about one field stands beside it."""
        if all(problem.field in self.fields for problem in refusal.problems):
            for problem in refusal.problems:
                self.add_error(problem.field, problem.message)
        else:
            super().refuse(refusal, role)


class IncomeForm(MapForm, ChangesForm):
    """Asks when something is paid, in the field `income`, and what, in the fields of a reward."""

    layout: list[Any]

    def add_income(
        self, rules: Rules, stored: Income | None, unpaid: list[tuple[str, str]]
    ) -> list[Any]:
        """`unpaid` are the choices that need no reward. Gives the fields' layout."""
        self.stored_reward = stored.reward if stored else Reward()
        self.stored_when = ""
        if stored:
            is_never_paid = stored.reward == Reward() and NEVER in dict(unpaid)
            self.stored_when = NEVER if is_never_paid else stored.when
        self.fields["income"] = forms.ChoiceField(
            label="Pays its holder",
            choices=[*unpaid, *((when, words.capitalize()) for when, words in PAID.items())],
            initial=self.stored_when,
            required=False,
            help_text="What is for a unit goes to the one that takes the battle’s other bonuses.",
        )
        parts = value_forms.lay_out(self, Reward, self.stored_reward, NOT_ASKED + PICKED, REWARD)
        picked = _picked_fields(rules, self.stored_reward)
        self.fields |= picked
        amounts = [part for part in parts if not isinstance(part, Group)]
        perks = [part for part in parts if isinstance(part, Group)]
        effects = [*amounts, *(self[name] for name in picked), *perks]
        is_in_use = self["income"].value() in PAID
        return [self["income"], Group("What it pays", effects, starts_open=is_in_use)]

    def add_from_the_start(self, label: str, help_text: str) -> forms.BoundField:
        self.fields["from_the_start"] = forms.BooleanField(
            required=False, label=label, help_text=help_text
        )
        self.previews = "from_the_start" in self.data
        return self["from_the_start"]

    def clean(self) -> None:
        """What its user left alone is taken from the income that is stored."""
        if self.errors or not self._changes_income:
            return
        # With no income stored, as when another tab has just cleared it, the whole form counts.
        changes = super().changes if self.stored_when in PAID else self.cleaned_data
        when = changes.get("income", self.stored_when)
        typed = value_forms.TypedValue(changes, Reward, self.stored_reward, NOT_ASKED, REWARD)
        try:
            reward = Reward.model_validate(typed.data)
        except ValidationError as error:
            for fault in error.errors():
                field = value_forms.source_of(fault["loc"], typed.sources)
                self.add_error(field if field in self.fields else None, f"{plain_words(fault)}.")
            return

        if when in PAID:
            self.income: Income | None = Income(when=when, reward=reward)
            if reward == Reward():
                self.add_error("income", "Say what it pays, below.")
        else:
            self.income = Income() if when == NEVER else None
            if reward != Reward() and "income" not in self.changed_data:
                self.add_error("income", "Say when it pays what you have filled in below.")

    @property
    def changes(self) -> dict[str, Any]:
        """As the services take them."""
        typed = super().changes
        typed.pop("from_the_start", None)
        changes = {name: value for name, value in typed.items() if not name.startswith(REWARD)}
        if self._changes_income:
            changes["income"] = self.income
        return changes

    @property
    def _changes_income(self) -> bool:
        return any(name == "income" or name.startswith(REWARD) for name in self.changed_data)

    @property
    def from_the_start(self) -> bool:
        return bool(self.cleaned_data.get("from_the_start"))


def _picked_fields(rules: Rules, reward: Reward) -> dict[str, forms.Field]:
    def choice(label: str, choices: list[Any], initial: str | None) -> forms.Field:
        return forms.ChoiceField(
            label=label, choices=[("", "None"), *choices], initial=initial, required=False
        )

    fields = {}
    if counters := [(counter.id, counter.name) for counter in rules.counters]:
        fields["counter"] = choice("A counter", counters, reward.counter)
        fields["counter_change"] = value_forms.field_for(
            Reward.model_fields["counter_change"], "Change to that counter", reward.counter_change
        )
    if trackers := [(tracker.id, tracker.name) for tracker in rules.trackers]:
        options = [
            (tracker.name, [(option.id, option.name) for option in tracker.options])
            for tracker in rules.trackers
            if tracker.options
        ]
        fields["tracker"] = choice("A tracker to set", trackers, reward.tracker)
        fields["option"] = choice("Its option", options, reward.option)
    return {REWARD + name: field for name, field in fields.items()}
