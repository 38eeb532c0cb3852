"""Crusade's part in showing, voiding, restoring and undoing facts. See `GameCorrections`."""

from collections.abc import Collection, Sequence
from uuid import UUID

from crusade.engine import facts, picks
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.services import fact_descriptions, forces, shared_links
from crusade.services.battles import merge_restores
from crusade.services.ledger import Writer, read_fact
from crusade.services.secrecy import Secrecy
from crusade.services.war import corrections as war_corrections
from crusade.subjects import THE_WAR
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.flags import Flag
from warledger.ledger.game_facts import Subjects
from warledger.ledger.games import GameCorrections
from warledger.models import Campaign, Entry

Facts = Sequence[facts.CrusadeFact]

# The kinds of fact that are a player's choice, and so can be made again.
CHOICE_KINDS = ("honour-taken", "consequence-chosen")
# A half holds a choice too: what each failed test cost. These rules flag that choice.
CONSEQUENCE_RULES = (
    "scar-limit",
    "unknown-scar",
    "duplicate-scar",
    "must-roll",
    "blow-needs-honour",
)


class CrusadeCorrections(GameCorrections):
    def subjects_of(self, some_facts: Facts) -> Subjects:
        if any(isinstance(fact, facts.CampaignWide) for fact in some_facts):
            return None
        battle_ids = {battle_of(fact) for fact in some_facts} - {None}
        sides = BattleSide.objects.filter(battle__in=battle_ids)
        force_ids: set[UUID | None] = set(sides.values_list("force", flat=True))
        for fact in some_facts:
            force_ids.add(fact.subject)
            if isinstance(fact, facts.BattleFought):
                force_ids.update(side.force for side in fact.sides)
            if isinstance(fact, facts.WarOnly):
                force_ids.add(THE_WAR)
        return {force_id for force_id in force_ids if force_id}

    def record_of(self, fact: facts.CrusadeFact) -> Collection[UUID]:
        if isinstance(fact, facts.Proposal):
            return [part.id for part in fact.facts]
        if isinstance(fact, war_corrections.Milestone):
            return [fact.chapter]
        battle_id = battle_of(fact)
        if battle_id is None:
            return ()
        # The sides come from the ledger, since a battle that is undone and called off has no rows.
        fact_ids = {battle_id}
        for payload, format in Entry.objects.filter(fact=battle_id).values_list(
            "payload", "format"
        ):
            header = read_fact(facts.BattleFought, payload, format)
            fact_ids.update(side.id for side in header.sides)
        return fact_ids

    def describe(self, campaign: Campaign, some_facts: Facts) -> list[list[str]]:
        return fact_descriptions.describe_facts(campaign, some_facts)

    def as_seen_by(self, role: Role, some_facts: Facts) -> Facts:
        secrecy = Secrecy(role)
        return [secrecy.fact(fact) for fact in some_facts]

    def complete_restore(self, writer: Writer) -> None:
        for version in writer.staged.values():
            war_corrections.require_own_doing(version.fact)
        restored = [version.fact for version in writer.staged.values() if not version.void]
        war_corrections.require_no_early_reveal(writer, restored)
        merge_restores.complete_restore(writer)
        shared_links.forget_those_of_void_forces(writer)

    def flags(self, campaign: Campaign) -> list[Flag]:
        forces = campaign.forces.filter(void=False).only("campaign", "seat", "name", "flags")
        stored = [(force, flag) for force in forces for flag in force.flags]
        flagged_ids = {flag["fact"] for _, flag in stored}
        choices = campaign.entries.filter(fact__in=flagged_ids, kind__in=CHOICE_KINDS)
        choice_ids = set(choices.values_list("fact", flat=True))

        flags = []
        for force, flag in stored:
            fact_id = UUID(flag["fact"])
            card_id = UUID(flag["card"]) if flag["card"] else None
            is_consequence = card_id is not None and flag["rule"] in CONSEQUENCE_RULES
            flags.append(
                Flag(
                    fact=fact_id,
                    rule=flag["rule"],
                    message=flag["message"],
                    where=f"{force} · {flag['occasion']}",
                    about=card_id,
                    may_choose_again=fact_id in choice_ids or is_consequence,
                    seat_id=force.seat_id,
                )
            )
        return flags + war_corrections.flags(campaign)

    def void(self, writer: Writer, fact: facts.CrusadeFact, summary: str) -> None:
        _require_no_call_off([fact])
        _require_no_force_with_battles([fact])
        if isinstance(fact, facts.StepTaken):
            message = (
                "A step follows from its battle, purchase or unit, so it cannot be voided. "
                "Have it asked again, or correct what it follows from."
            )
            raise Refused.outright("worked-out", message)
        war_corrections.require_own_doing(fact)
        writer.void(fact.id, summary)
        if isinstance(fact, war_corrections.Milestone):
            war_corrections.void_phase(writer, fact)
        if isinstance(fact, facts.Proposal) and fact.answer == "approved":
            for part in fact.facts:
                self.void(writer, part, "")
        if isinstance(fact, facts.UnitAdded):
            _require_card_unused(writer, fact)

    def choose_again(
        self, writer: Writer, fact: facts.CrusadeFact, about: UUID | None, summary: str
    ) -> None:
        if not isinstance(fact, facts.HalfReported):
            writer.void(fact.id, summary)
            return
        units = tuple(
            unit.model_copy(update={"consequence": None}) if unit.card == about else unit
            for unit in fact.units
        )
        writer.write(fact.model_copy(update={"units": units}), summary)

    def undoable(self, writer: Writer, some_facts: Facts, added: Collection[UUID]) -> Facts:
        _require_no_call_off(some_facts)
        war_corrections.require_uncounted(writer, some_facts)
        new = [fact for fact in some_facts if fact.id in added]
        war_corrections.require_not_fought_for(writer, new)
        restored = [fact for fact in some_facts if writer.versions[fact.id].void]
        war_corrections.require_no_early_reveal(writer, restored)
        # What was worked out from them follows by itself.
        some_facts = [fact for fact in some_facts if not fact.is_worked_out]
        for fact in some_facts:
            war_corrections.require_own_doing(fact)
        escapes_a_roll = (_undo_escapes_a_roll(writer, fact) for fact in some_facts)
        if not writer.role.is_officer and any(escapes_a_roll):
            message = "The app rolled dice for this, so you cannot undo it. Ask for a correction."
            raise Refused.outright("escapes-a-roll", message)
        _require_no_force_with_battles(some_facts)

        # A header that an opponent's half or answer depends on stays, and only the rest is undone.
        undone_ids = {fact.id for fact in some_facts}
        dependants: list[facts.HalfReported | facts.ResultAnswered] = [
            *writer.facts_of(facts.HalfReported),
            *writer.facts_of(facts.ResultAnswered),
        ]
        needed_headers = {fact.battle for fact in dependants if fact.id not in undone_ids}
        staying = needed_headers.intersection(added)
        return [fact for fact in some_facts if fact.id not in staying]

    def after_undo(self, some_facts: Facts) -> None:
        """A battle whose header is undone is under way again, and its dice wait for it."""
        battle_ids = [fact.id for fact in some_facts if isinstance(fact, facts.BattleFought)]
        Battle.objects.filter(pk__in=battle_ids).update(recorded=False, void=False, settled=False)
        BattleSide.objects.filter(battle__in=battle_ids).update(result="", victory_points=None)
        dice.release(battle_ids)


def battle_of(fact: facts.CrusadeFact) -> UUID | None:
    if isinstance(fact, facts.HalfReported):
        return fact.battle
    if isinstance(fact, facts.BattleFought):
        return fact.id
    return None


def _require_no_call_off(some_facts: Facts) -> None:
    if any(isinstance(fact, facts.BattleCalledOff) for fact in some_facts):
        message = (
            "This battle was called off. To play it, set up a new one. The log has its tallies."
        )
        raise Refused.outright("called-off", message)


def _require_no_force_with_battles(some_facts: Facts) -> None:
    for fact in some_facts:
        if isinstance(fact, facts.ForceFounded):
            forces.require_no_battles(OrderOfBattle.objects.get(pk=fact.force))


def _require_card_unused(writer: Writer, voided: facts.UnitAdded) -> None:
    new_problems = set(writer.state_after().problems) - set(writer.state.problems)
    if any(problem.rule == "unknown-card" for problem in new_problems):
        message = f"{voided.name} is used later in the campaign. Remove the unit instead."
        raise Refused.outright("card-in-use", message)


def _undo_escapes_a_roll(writer: Writer, fact: facts.CrusadeFact) -> bool:
    match fact:
        case facts.HonourTaken():
            return picks.has_dice(fact.pick) and not fact.chosen
        case facts.ConsequenceChosen(consequence=facts.BattleScar(roll=roll)):
            return roll is not None
        case facts.StepTaken():
            return any(answer.by_app for answer in _latest_answers(writer, fact))
        case facts.HalfReported():
            return any(unit.test and not unit.test.passed for unit in fact.units)
    return False


def _latest_answers(writer: Writer, step: facts.StepTaken) -> list[facts.Answer]:
    """Those that the step's version before this one lacks."""
    previous = writer.campaign.entries.filter(fact=step.id).order_by("-sequence")[1:].first()
    if previous is None:
        return list(step.answers)
    earlier = read_fact(facts.StepTaken, previous.payload, previous.format)
    return [answer for answer in step.answers if answer not in earlier.answers]
