"""Crusade's part in showing, voiding, restoring and undoing facts."""

from collections.abc import Collection, Sequence
from uuid import UUID

from crusade.engine import facts, honours
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.services import fact_descriptions, forces
from crusade.services.battles import merge_restores
from crusade.services.ledger import Writer
from crusade.services.secrecy import Secrecy
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.flags import Flag
from warledger.ledger.game_facts import Subjects
from warledger.ledger.games import GameCorrections
from warledger.models import Campaign, Entry

CHOICES = ("honour-taken", "consequence-chosen")
# A half's flags that come from what a failed test cost one unit.
CONSEQUENCE_RULES = (
    "scar-limit",
    "unknown-scar",
    "duplicate-scar",
    "must-roll",
    "blow-needs-honour",
)


class CrusadeCorrections(GameCorrections):
    def subjects_of(self, story: Sequence[facts.CrusadeFact]) -> Subjects:
        if any(isinstance(fact, facts.HouseRulesSet | facts.ChapterBegun) for fact in story):
            return None
        battles = [battle_of(fact) for fact in story]
        sides = BattleSide.objects.filter(battle__in=filter(None, battles)).values_list(
            "force", flat=True
        )
        named = (
            side.force
            for fact in story
            if isinstance(fact, facts.BattleFought)
            for side in fact.sides
        )
        return {force for force in (*sides, *named, *(fact.subject for fact in story)) if force}

    def record_of(self, fact: facts.CrusadeFact) -> Collection[UUID]:
        if isinstance(fact, facts.Proposal):
            return [part.id for part in fact.facts]
        if (battle := battle_of(fact)) is None:
            return ()
        # From the ledger, since a battle that is undone and then called off loses its rows.
        headers = Entry.objects.filter(fact=battle).values_list("payload", flat=True)
        return {battle, *(UUID(side["id"]) for header in headers for side in header["sides"])}

    def describe(self, campaign: Campaign, story: Sequence[facts.CrusadeFact]) -> list[list[str]]:
        return fact_descriptions.facts_in_words(campaign, story)

    def as_seen_by(
        self, role: Role, story: Sequence[facts.CrusadeFact]
    ) -> Sequence[facts.CrusadeFact]:
        return list(map(Secrecy(role).fact, story))

    def complete_restore(self, writer: Writer) -> None:
        merge_restores.complete_restore(writer)

    def flags(self, campaign: Campaign) -> list[Flag]:
        flagged = campaign.forces.filter(void=False).values_list("name", "flags")
        found = [(name, flag) for name, flags in flagged for flag in flags]
        choices = campaign.entries.filter(
            fact__in={flag["fact"] for _, flag in found}, kind__in=CHOICES
        )
        picks = {str(fact) for fact in choices.values_list("fact", flat=True)}
        return [
            Flag(
                UUID(flag["fact"]),
                flag["rule"],
                flag["message"],
                f"{name} · {flag['occasion']}",
                UUID(flag["card"]) if flag["card"] else None,
                flag["fact"] in picks or (flag["rule"] in CONSEQUENCE_RULES and bool(flag["card"])),
            )
            for name, flag in found
        ]

    def void(self, writer: Writer, fact: facts.CrusadeFact, summary: str) -> None:
        _require_no_call_off([fact])
        if isinstance(fact, facts.ForceFounded):
            forces.require_no_battles(OrderOfBattle.objects.get(pk=fact.force))
        writer.void(fact.id, summary)
        parts = fact.facts if isinstance(fact, facts.Proposal) and fact.answer == "approved" else ()
        for part in parts:
            self.void(writer, part, "")
        if isinstance(fact, facts.UnitAdded):
            known = set(writer.state.problems)
            if any(
                p.rule == "unknown-card" and p not in known for p in writer.state_after().problems
            ):
                raise Refused.outright(
                    "card-in-use", f"Later records use {fact.name}: remove the unit instead."
                )

    def choose_again(
        self, writer: Writer, fact: facts.CrusadeFact, about: UUID | None, summary: str
    ) -> None:
        if not isinstance(fact, facts.HalfReported):
            writer.void(fact.id, summary)
            return
        units = (
            u.model_copy(update={"consequence": None}) if u.card == about else u for u in fact.units
        )
        writer.write(fact.model_copy(update={"units": tuple(units)}), summary)

    def undoable(
        self, writer: Writer, story: Sequence[facts.CrusadeFact], added: Collection[UUID]
    ) -> Sequence[facts.CrusadeFact]:
        _require_no_call_off(story)
        if not writer.role.is_officer and any(map(_bound_by_a_roll, story)):
            raise Refused.outright(
                "escapes-a-roll",
                "The dice have spoken, so this cannot be undone. Ask for a correction.",
            )
        for fact in story:
            if isinstance(fact, facts.ForceFounded):
                forces.require_no_battles(OrderOfBattle.objects.get(pk=fact.force))
        # An opponent's half or answer needs the battle, so then only one's own half is taken back.
        own = {fact.id for fact in story}
        told: tuple[facts.HalfReported | facts.ResultAnswered, ...] = (
            *writer.facts_of(facts.HalfReported),
            *writer.facts_of(facts.ResultAnswered),
        )
        shared = {fact.battle for fact in told if fact.id not in own}
        return [fact for fact in story if not (fact.id in added and fact.id in shared)]

    def after_undo(self, story: Sequence[facts.CrusadeFact]) -> None:
        battles = [fact.id for fact in story if isinstance(fact, facts.BattleFought)]
        Battle.objects.filter(pk__in=battles).update(recorded=False, void=False, settled=False)
        BattleSide.objects.filter(battle__in=battles).update(result="", victory_points=None)
        dice.release(battles)


def _require_no_call_off(story: Sequence[facts.CrusadeFact]) -> None:
    if any(isinstance(fact, facts.BattleCalledOff) for fact in story):
        message = "To play it after all, set it up again. Its record lists what had been counted."
        raise Refused.outright("called-off", message)


def battle_of(fact: facts.CrusadeFact) -> UUID | None:
    if isinstance(fact, facts.HalfReported):
        return fact.battle
    return fact.id if isinstance(fact, facts.BattleFought) else None


def _bound_by_a_roll(fact: facts.CrusadeFact) -> bool:
    match fact:
        case facts.HonourTaken():
            return honours.has_dice(fact.pick) and not fact.chosen
        case facts.ConsequenceChosen(consequence=facts.BattleScar(roll=roll)):
            return roll is not None
        case facts.HalfReported():
            return any(unit.test and not unit.test.passed for unit in fact.units)
    return False
