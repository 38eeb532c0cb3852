"""The war's facts in words. A first line is a title that anyone may read, so it holds no secret."""

from dataclasses import dataclass
from functools import cached_property
from typing import assert_never
from uuid import UUID

from crusade.engine import facts
from crusade.engine.rules import Rules
from crusade.engine.tables.territories import Income, TerritoryDetails
from warledger.ledger.fact_details import details, words
from warledger.models import Campaign

Described = (
    facts.WarOnly
    | facts.WarDeclared
    | facts.PhaseEnded
    | facts.TeamJoined
    | facts.SpoilsGiven
    | facts.ArchiveDownloaded
)
PAID = {"taken": "once taken", "battle": "after each battle", "chapter": "as a chapter begins"}


def income_in_words(rules: Rules, income: Income | None) -> str:
    reward = rules.describe_reward(income.reward) if income else ""
    return f"{reward} {PAID[income.when]}" if income and reward else ""


@dataclass(frozen=True)
class WarDescriber:
    campaign: Campaign

    def describe(self, fact: Described, rules: Rules) -> list[str]:
        match fact:
            case facts.TeamJoined():
                return [f"{self._name(fact.force)} is in {fact.team or 'no team'}"]
            case facts.WarDeclared():
                return [f"The war: {fact.rules.name}", ", ".join(map(words, fact.alliances))]
            case facts.SecretsRevealed():
                return [f"The secrets of phase {fact.phase} are revealed"]
            case facts.PhaseEnded():
                return _ending(fact)
            case facts.Decided():
                title = f"{words(fact.alliance)}, phase {fact.phase}: {words(fact.name)}"
                return [title, words(fact.option) if fact.option else "A secret"]
            case facts.ScoreAdjusted(secret_in_phase=int()):
                change = f"{fact.amount:+} {words(fact.score)}" if fact.amount else "A secret"
                return [f"{words(fact.alliance)}: a change to a secret score", change, fact.reason]
            case facts.ScoreAdjusted():
                return [f"{words(fact.alliance)}: {fact.amount:+} {words(fact.score)}", fact.reason]
            case facts.SpoilsGiven():
                given = [f"{one.name}: {rules.describe_reward(one.reward)}" for one in fact.spoils]
                lines = [line.removesuffix(": ") for line in given]
                return [f"What the war gives {self._name(fact.force)}", *lines]
            case facts.PointsCounted():
                return [f"{self._name(fact.force)} counts {fact.points} for its alliance"]
            case facts.ArchiveDownloaded():
                return ["The archive was downloaded"]
            case _:
                return self._of_the_map(fact, rules)

    def fought_for(self, header: facts.BattleFought) -> list[str]:
        return [f"For {self._name(header.territory)}"] if header.territory else []

    def _of_the_map(self, fact: facts.MapFact, rules: Rules) -> list[str]:
        match fact:
            case facts.MapSet():
                pays = income_in_words(rules, fact.settings.income)
                return ["The map’s settings", *details(fact.settings, "income"), pays]
            case facts.TerritoryAdded():
                return [f"The territory {fact.details.name}", *self._details(fact.details, rules)]
            case facts.TerritoryChanged():
                return [f"New details for {fact.details.name}", *self._details(fact.details, rules)]
            case facts.TerritoryGiven():
                title = f"{self._name(fact.territory)} is held by {self._name(fact.holder)}"
                home = [f"The home ground of {self._name(fact.home_of)}"] if fact.home_of else []
                return [title, *home]
            case facts.TerritoryRemoved():
                return [f"{self._name(fact.territory)} leaves the map"]
            case _:
                assert_never(fact)

    def _details(self, territory: TerritoryDetails, rules: Rules) -> list[str]:
        neighbours = ", ".join(map(self._name, territory.neighbours))
        lines = [
            f"Next to {neighbours}" if neighbours else "",
            *details(territory, "name", "neighbours", "income"),
            income_in_words(rules, territory.income),
        ]
        return [line for line in lines if line]

    def _name(self, force_or_territory: UUID | None) -> str:
        return self._names.get(force_or_territory, "nobody")

    @cached_property
    def _names(self) -> dict[UUID | None, str]:
        forces = self.campaign.forces.values_list("pk", "name")
        return dict([*forces, *self.campaign.territories.values_list("pk", "name")])


def _ending(fact: facts.PhaseEnded) -> list[str]:
    choices = [
        f"{words(name)}: {words(option)}".capitalize() for name, option in fact.choices.items()
    ]
    lots = f"Any tie by lot goes in this order: {', '.join(map(words, fact.lots))}"
    return [f"The end of phase {fact.phase}", f"{fact.ended_on:%d %B %Y}", *choices, lots]
