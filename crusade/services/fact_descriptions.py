"""Facts in words, so that every version in the ledger stays readable."""

from collections.abc import Sequence
from uuid import UUID

from crusade.engine import facts
from crusade.engine.house_rules import KINDS
from crusade.engine.rules import Rules
from crusade.engine.settings import settings
from crusade.models import CrusadeCard, rules_of
from warledger.core.facts import Value
from warledger.ledger.fact_details import details, plain, words
from warledger.models import Campaign


def facts_in_words(campaign: Campaign, story: Sequence[facts.CrusadeFact]) -> list[list[str]]:
    forces = {fact.subject for fact in story if fact.subject}
    cards = CrusadeCard.objects.filter(force__in=forces).values_list("pk", "name")
    names = dict([*campaign.forces.filter(pk__in=forces).values_list("pk", "name"), *cards])
    proposed = (part for fact in story if isinstance(fact, facts.Proposal) for part in fact.facts)
    names |= {part.id: part.name for part in proposed if isinstance(part, facts.UnitAdded)}
    teller = _Teller(rules_of(campaign), names)
    return [teller.tell(fact) for fact in story]


def _details(value: Value, *leaving: str) -> list[str]:
    return details(value, "force", "card", *leaving)


class _Teller:
    def __init__(self, rules: Rules, names: dict[UUID, str]) -> None:
        self.rules, self.names = rules, names

    def name(self, *ids: UUID | None) -> str:
        return next((self.names[key] for key in ids if key in self.names), "A unit")

    def tell(self, fact: facts.CrusadeFact) -> list[str]:
        match fact:
            case facts.BattleFought():
                scores = [
                    f"{s.name}: {s.victory_points} VP"
                    for s in fact.sides
                    if s.victory_points is not None
                ]
                return [headline(fact), f"{fact.played_on:%d %B %Y} {fact.mission}", *scores]
            case facts.HalfReported():
                chosen = ", ".join(map(words, (*fact.orders.agendas, *fact.orders.blessings)))
                # The first line is the record's title, which anyone reads, so it holds no Agenda.
                return [
                    f"The half of {self.name(fact.force)}",
                    *([f"With {chosen}"] if chosen else []),
                    *map(self.unit, fact.units),
                ]
            case facts.HouseRulesSet():
                changed = [
                    f"{settings()[k].label}: {plain(v)}"
                    for k, v in fact.pack.settings.items()
                    if k in settings()
                ]
                return [
                    "House rules",
                    *changed,
                    *(thing.name for kind in KINDS for thing in getattr(fact.pack, kind)),
                ]
            case facts.ChapterBegun():
                return [f"The chapter {fact.name}", *_details(fact, "name")]
            case facts.BattleCalledOff():
                return [f"Called off: {fact.title}", f"{fact.played_on:%d %B %Y}", *fact.counted]
            case facts.Proposal():
                answer = fact.answer or "waiting for the officer"
                parts = [line for part in fact.facts for line in self.tell(part)]
                return [f"{self.name(fact.force)}: {fact.summary} ({answer})", *parts]
            case facts.UnitAdded():
                return [f"{fact.name} joins {self.name(fact.force)}", *_details(fact.profile)]
            case facts.ForceOpened() | facts.CardOpened():
                whose = self.name(getattr(fact, "card", None), fact.force)
                return [f"The opening balance of {whose}", *_details(fact, "imported", "veteran")]
            case facts.UnitCorrected():
                return [f"New details for {self.name(fact.card)}", *_details(fact.profile)]
            case facts.HonourTaken():
                return [
                    f"{self.name(fact.card)} takes {self.pick(fact.pick)}",
                    *_details(fact.pick),
                ]
            case facts.ConsequenceChosen():
                return [f"{self.name(fact.card)} takes {self.consequence(fact.consequence)}"]
            case facts.RequisitionBought():
                rule = self.rules.requisition.get(fact.requisition)
                bought = (
                    f"{rule.name if rule else words(fact.requisition)} for "
                    f"{self.name(fact.card, fact.force)}"
                )
                return [f"{bought}, at {fact.price} RP", *_details(fact.purchase, "requisition")]
        whose = self.name(getattr(fact, "card", None), fact.force)
        return [f"{whose}: {words(fact.kind)}", *_details(fact, "battle")]

    def pick(self, pick: facts.Pick) -> str:
        match pick:
            case facts.Trait(roll=int(roll)) if table := self.rules.table.get(pick.table):
                return table.faces[roll - 1].name
            case facts.RelicChoice() if pick.relic in self.rules.relic:
                return self.rules.relic[pick.relic][1].name
        return f"a {words(pick.kind)}"

    def consequence(self, consequence: facts.Consequence) -> str:
        if isinstance(consequence, facts.DevastatingBlow):
            return "a Devastating Blow"
        scar = self.rules.scar.get(consequence.scar or "")
        return f"the scar {scar.name if scar else consequence.scar}"

    def unit(self, unit: facts.UnitReport) -> str:
        tallies = [f"{words(agenda)}: {plain(counts)}" for agenda, counts in unit.agendas.items()]
        parts = [
            f"kills {unit.kills}",
            "Marked for Greatness" if unit.marked else "",
            "destroyed" if unit.destroyed else "",
            f"{'passed' if unit.test.passed else 'failed'} on {unit.test.roll}"
            if unit.test
            else "",
            f"took {self.consequence(unit.consequence)}" if unit.consequence else "",
            f"bonus XP {unit.bonus_xp}" if unit.bonus_xp else "",
        ]
        return f"{self.name(unit.card)}: {'; '.join(filter(None, [*parts, *tallies]))}"


def headline(header: facts.BattleFought) -> str:
    def named(*results: str) -> str:
        return " and ".join(side.name for side in header.sides if side.result in results)

    outcome = f"{named('win')} beat {named('loss')}" if named("win") else f"{named('draw')} drew"
    return f"{outcome} at {header.points_limit:,} points"
