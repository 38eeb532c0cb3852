"""Facts in words, so that every version in the ledger stays readable.

A fact's first line is the title of its record, which anyone may read. Its details follow.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from crusade.engine import facts, published
from crusade.engine.facts import effects
from crusade.engine.house_rules import KINDS
from crusade.engine.rules import Rules
from crusade.engine.settings import settings
from crusade.engine.tables import NOT_SET
from crusade.models import CrusadeCard, OrderOfBattle, rules_of
from crusade.services.war.descriptions import Described, WarDescriber
from warledger.core.facts import Value
from warledger.core.stats import StatBlock
from warledger.ledger.fact_details import details, plain, words
from warledger.models import Campaign


def describe_facts(campaign: Campaign, some_facts: Sequence[facts.CrusadeFact]) -> list[list[str]]:
    """Each fact is read by the rules of its own force."""
    force_ids = {fact.subject for fact in some_facts if fact.subject}
    forces = list(campaign.forces.filter(pk__in=force_ids).only("campaign", "name", "codex_digest"))
    names = _names_in(forces, some_facts)
    war = WarDescriber(campaign)
    by_force: dict[UUID | None, _Describer] = {
        force.pk: _Describer(force.rules, names, war) for force in forces
    }
    for_campaign = _Describer(rules_of(campaign), names, war)
    return [by_force.get(fact.subject, for_campaign).describe(fact) for fact in some_facts]


def headline(header: facts.BattleFought) -> str:
    def names(result: facts.Result) -> str:
        return " and ".join(side.name for side in header.sides if side.result == result)

    winners = names("win")
    verdict = f"{winners} beat {names('loss')}" if winners else f"{names('draw')} drew"
    return f"{verdict} at {header.points_limit:,} points"


def _names_in(
    forces: Sequence[OrderOfBattle], some_facts: Sequence[facts.CrusadeFact]
) -> dict[UUID, str]:
    """The name of each force and card that the facts can be about, by its id."""
    names = {force.pk: force.name for force in forces}
    names.update(CrusadeCard.objects.filter(force__in=forces).values_list("pk", "name"))
    for fact in some_facts:
        if isinstance(fact, facts.Proposal):
            # A unit that is only proposed has no card.
            units = [part for part in fact.facts if isinstance(part, facts.UnitAdded)]
            names |= {unit.id: unit.name for unit in units}
    return names


@dataclass(frozen=True)
class _Describer:
    rules: Rules
    names: dict[UUID, str]
    war: WarDescriber

    def describe(self, fact: facts.CrusadeFact) -> list[str]:
        if isinstance(fact, Described):
            return self.war.describe(fact, self.rules)
        match fact:
            case facts.BattleFought():
                return _header(fact) + self.war.fought_for(fact)
            case facts.HalfReported():
                return self._half(fact)
            case facts.HouseRulesSet():
                return _house_rules(fact)
            case facts.BookChosen():
                return [
                    f"The book {published.from_copy(fact.book).name}"
                    if fact.book
                    else "The club tables"
                ]
            case facts.CodexesSwitched():
                return ["Codexes are on" if fact.on else "Codexes are off"]
            case facts.FactionSet():
                codex = [f"The {published.from_copy(fact.codex).name} codex"] if fact.codex else []
                return [f"{self._name(fact.force)} plays {fact.faction or 'no faction'}", *codex]
            case facts.StepTaken():
                said = [answer.words for answer in fact.answers]
                return [f"{self._name(fact.force)}: {fact.title}", *said]
            case facts.Mustered():
                army = ", ".join(map(self._name, fact.units))
                return [f"{self._name(fact.force)} takes the field", army]
            case facts.ChangedByHand():
                title = f"{self._name(fact.force)}: a change by hand"
                return [title, *map(self._effect, fact.effects)]
            case facts.TrackersCarried():
                title = f"What {self._name(fact.force)} keeps from last season"
                return [title, *map(self._effect, fact.effects)]
            case facts.ChapterBegun():
                return [f"The chapter {fact.name}", *_details(fact, "name")]
            case facts.BattleCalledOff():
                return [f"Called off: {fact.title}", f"{fact.played_on:%d %B %Y}", *fact.counted]
            case facts.Proposal():
                answer = fact.answer or "waiting for the officer"
                parts = [line for part in fact.facts for line in self.describe(part)]
                return [f"{self._name(fact.force)}: {fact.summary} ({answer})", *parts]
            case facts.UnitAdded():
                return [f"{fact.name} joins {self._name(fact.force)}", *_details(fact.profile)]
            case facts.ForceOpened() | facts.CardOpened():
                title = f"The opening balance of {self._card_or_force(fact)}"
                return [title, *_details(fact, "imported", "veteran")]
            case facts.UnitCorrected():
                return [f"New details for {self._name(fact.card)}", *_details(fact.profile)]
            case facts.StatsEdited():
                return [f"New stats for {self._name(fact.card)}", *_stats(fact.stat_block)]
            case facts.HonourTaken():
                title = f"{self._name(fact.card)} takes {self._pick(fact.pick)}"
                return [title, *_details(fact.pick)]
            case facts.ConsequenceChosen():
                return [f"{self._name(fact.card)} takes {self._consequence(fact.consequence)}"]
            case facts.RequisitionBought():
                return self._requisition(fact)
        return [f"{self._card_or_force(fact)}: {words(fact.kind)}", *_details(fact, "battle")]

    def _name(self, force_or_card: UUID) -> str:
        return self.names.get(force_or_card, "A unit")

    def _card_or_force(self, fact: facts.ForceFact) -> str:
        card_id = getattr(fact, "card", None)
        return self.names[card_id] if card_id in self.names else self._name(fact.force)

    def _half(self, half: facts.HalfReported) -> list[str]:
        # The title names no Agenda, since they may still be secret.
        lines = [f"The report of {self._name(half.force)}"]
        if chosen := half.orders.agendas + half.orders.blessings:
            lines.append(f"With {', '.join(map(words, chosen))}")
        return lines + [self._unit(unit) for unit in half.units]

    def _unit(self, unit: facts.UnitReport) -> str:
        parts = [f"kills {unit.kills}"]
        if unit.marked:
            parts.append("Marked for Greatness")
        if unit.destroyed:
            parts.append("destroyed")
        if unit.test:
            verb = "passed" if unit.test.passed else "failed"
            parts.append(f"{verb} on {unit.test.roll}")
        if unit.consequence:
            parts.append(f"took {self._consequence(unit.consequence)}")
        if unit.bonus_xp:
            parts.append(f"bonus XP {unit.bonus_xp}")
        parts += [f"{words(agenda)}: {plain(counts)}" for agenda, counts in unit.agendas.items()]
        return f"{self._name(unit.card)}: {'; '.join(parts)}"

    def _effect(self, effect: effects.AnyEffect) -> str:
        card_id = getattr(effect, "card", None)
        whose = f"{self._name(card_id)}: " if card_id else ""
        return whose + self._what_it_does(effect)

    def _what_it_does(self, effect: effects.AnyEffect) -> str:
        match effect:
            case effects.ChangeCounter():
                return f"{self.rules.counter_name(effect.counter)} {effect.amount:+}"
            case effects.SetTracker():
                tracker = self.rules.tracker.get(effect.tracker)
                name = tracker.name if tracker else words(effect.tracker)
                return f"{name} is {'cleared' if effect.value == NOT_SET else 'set'}"
            case effects.GiveHonour():
                return f"Gains {self._pick(effect.pick)}"
        return effect.why

    def _pick(self, pick: facts.AnyPick) -> str:
        if isinstance(pick, facts.OwnHonour):
            return pick.name
        if isinstance(pick, facts.AwardChoice):
            award = self.rules.award.get(pick.award)
            return award.name if award else words(pick.award)
        if isinstance(pick, facts.Trait) and pick.roll and pick.table in self.rules.table:
            return self.rules.table[pick.table].faces[pick.roll - 1].name
        if isinstance(pick, facts.RelicChoice) and pick.relic in self.rules.relic:
            _, relic = self.rules.relic[pick.relic]
            return relic.name
        return f"a {words(pick.kind)}"

    def _consequence(self, consequence: facts.Consequence) -> str:
        if isinstance(consequence, facts.DevastatingBlow):
            return "a Devastating Blow"
        scar = self.rules.scar.get(consequence.scar or "")
        return f"the scar {scar.name if scar else consequence.scar}"

    def _requisition(self, fact: facts.RequisitionBought) -> list[str]:
        rule = self.rules.requisition.get(fact.requisition)
        name = rule.name if rule else words(fact.requisition)
        title = f"{name} for {self._card_or_force(fact)}"
        if fact.price or not (rule and (rule.is_action or rule.price)):
            title += f", at {fact.price} RP"
        return [title, *_details(fact.purchase, "requisition")]


def _header(header: facts.BattleFought) -> list[str]:
    scored = [side for side in header.sides if side.victory_points is not None]
    scores = [f"{side.name}: {side.victory_points} VP" for side in scored]
    return [headline(header), f"{header.played_on:%d %B %Y} {header.mission}", *scores]


def _house_rules(fact: facts.HouseRulesSet) -> list[str]:
    known = settings()
    changed = [
        f"{known[key].label}: {plain(value)}"
        for key, value in fact.pack.settings.items()
        if key in known
    ]
    added = [entry.name for kind in KINDS for entry in getattr(fact.pack, kind)]
    return ["House rules", *changed, *added]


def _stats(block: StatBlock | None) -> list[str]:
    if block is None:
        return ["Those of its datasheet"]
    rows = [", ".join(details(row)) for row in (*block.stats, *block.weapon_profiles)]
    library_only = ("standard_weapons", "wargear_abilities")
    return [*rows, *details(block, "source", "stats", "weapon_profiles", *library_only)]


def _details(value: Value, *leave_out: str) -> list[str]:
    return details(value, "force", "card", *leave_out)
