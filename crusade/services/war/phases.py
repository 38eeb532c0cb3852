"""Revealing a phase's secrets, counting it and ending it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import Q

from crusade.engine import facts
from crusade.engine.war.alliances import BookWar, Phase
from crusade.engine.war.phases import verdict
from crusade.models import BattleSide, OpenStep, War
from crusade.services.ledger import Writer, writing
from crusade.services.war import exchange
from crusade.services.war.ledger import book_war_in, row_in, writing_war
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Actor
from warledger.core.facts import Problem, Refused, parsed
from warledger.ledger import dice
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign

LAST_CHAPTER = "After the war"


class Count(NamedTuple):
    """A phase as its ending leaves it."""

    war: BookWar
    phase: Phase
    # Reasons to wait, which an officer can override.
    objections: list[Problem]


def stage_chapter(writer: Writer, name: str) -> UUID:
    """Each phase is a chapter, which dates its battles and heads it in the chronicle."""
    chapter = facts.ChapterBegun(id=uuid4(), name=name)
    writer.write(chapter)
    return chapter.id


def reveal(
    *, actor: Actor, campaign: Campaign, phase: int, options: WriteOptions = COMMIT
) -> WriteResult[War]:
    """Show everyone the phase's secrets. Its players can then decide nothing more."""
    with writing_war(actor, campaign, options) as writer:
        writer.role.require_officer()
        war = _require_under_way(writer, phase)
        if war.phase.revealed or not war.rules.has_secrets:
            raise Refused.outright("no-secrets", f"Phase {phase} has no secrets left to reveal.")
        _require_no_objections(writer, list(_objections(writer, war.phase)))
        fact = facts.SecretsRevealed(id=uuid4(), phase=phase)
        writer.write(fact, f"The secrets of phase {phase} were revealed")
        result = writer.commit().map(row_in)
        if options.dry_run:
            # The row of a dry run would give the secrets away, with no line in the log.
            return WriteResult(War.objects.get(pk=campaign.pk), log_lines=result.log_lines)
        return result


def count(
    *,
    actor: Actor,
    campaign: Campaign,
    phase: int,
    choices: Mapping[str, str] | None = None,
    lots: Collection[str] = (),
    corrects: UUID | None = None,
) -> Count:
    """How a phase would end, even if its ending would be refused, or still lacks a choice."""
    options = WriteOptions(dry_run=True, corrects=corrects)
    with writing(actor, campaign.pk, None, options) as writer:
        objections = _stage_ending(writer, phase, choices or {}, lots)
        exchange.work_out(writer)
        return _count_after(writer, phase, objections)


def end(
    *,
    actor: Actor,
    campaign: Campaign,
    phase: int,
    choices: Mapping[str, str] | None = None,
    lots: Collection[str] = (),
    options: WriteOptions = COMMIT,
) -> WriteResult[Count]:
    """End a phase, and begin the next. `lots` are the alliances in the order of a roll-off."""
    with writing(actor, campaign.pk, None, options) as writer:
        objections = _stage_ending(writer, phase, choices or {}, lots)
        _require_no_objections(writer, objections)
        result = writer.commit()
        counted = _count_after(writer, phase, objections)
        shown = (counted.phase.count, counted.phase.final_scores, choices, verdict(counted.war))
        return result.map(lambda _: counted).showing(*shown)


def _count_after(writer: Writer, number: int, objections: list[Problem]) -> Count:
    war = book_war_in(writer.state_after())
    return Count(war, war.phases[number - 1], objections)


def _stage_ending(
    writer: Writer, number: int, choices: Mapping[str, str], lots: Collection[str]
) -> list[Problem]:
    """Gives the objections to it. A correction changes only its choices and its lots."""
    writer.role.require_officer()
    war = book_war_in(writer.state)
    if lots and writer.campaign.app_dice_only:
        raise Refused.outright("app-dice-only", "In this campaign the app draws the lots.", "lots")
    if lots and sorted(lots) != sorted(war.declared.alliances):
        message = f"Give each of {', '.join(war.declared.alliances)} once."
        raise Refused.outright("unknown-alliance", message, "lots")

    if writer.options.corrects:
        endings = (phase.ending for phase in war.phases if phase.number == number)
        earlier = next(endings, None)
        if earlier is None or earlier.id != writer.options.corrects:
            raise Refused.outright("unknown-fact", "That is not this phase’s ending.")
        changes = {"choices": {**earlier.choices, **choices}, "lots": tuple(lots) or earlier.lots}
        writer.write(parsed(facts.PhaseEnded, dict(earlier) | changes), f"Phase {number} ended")
        return []

    _require_under_way(writer, number)
    WarSecrecy.of(writer.role).require_all_known()
    ending = {
        "id": uuid4(),
        "phase": number,
        "ended_on": writer.campaign.today(),
        "chapter": stage_chapter(
            writer, LAST_CHAPTER if war.is_last_phase else f"Phase {number + 1}"
        ),
        "lots": lots or dice.lots(writer.campaign, f"phase {number}", war.declared.alliances),
        "choices": choices,
    }
    writer.write(parsed(facts.PhaseEnded, ending), f"Phase {number} ended")
    return list(_objections(writer, war.phase))


def _require_under_way(writer: Writer, number: int) -> BookWar:
    war = book_war_in(writer.state)
    if war.is_over:
        raise Refused.outright("war-over", f"The war is over. {verdict(war)}")
    if number != war.phase.number:
        message = f"Phase {number} is not under way. This is phase {war.phase.number}."
        raise Refused.outright("wrong-phase", message)
    return war


def _objections(writer: Writer, phase: Phase) -> Iterator[Problem]:
    campaign = writer.campaign
    if not phase.battle_ids:
        yield Problem("no-battles", f"No battle has been fought in phase {phase.number}.")
    # A battle that nobody has reported is not in the ledger, and so in no phase yet.
    under_way = campaign.battles.filter(
        recorded=False, void=False, played_on__range=(phase.begun_on, campaign.today())
    )
    sides = BattleSide.objects.filter(
        Q(battle__in=phase.battle_ids) | Q(battle__in=under_way),
        void=False,
        force__seat__removed=False,
    )
    if names := _names(sides.filter(reported=False).values_list("name", flat=True)):
        yield Problem("battle-unreported", f"A battle is still to be reported by {names}.")
    if sides.filter(agrees=False, battle__settled=False).exists():
        yield Problem("battle-disputed", "A result is disputed. Rule on it at the desk.")
    asked = OpenStep.objects.filter(force__campaign=campaign, void=False)
    asked = asked.filter(battle_id__in=phase.battle_ids, force__seat__removed=False)
    if names := _names(asked.values_list("force__name", flat=True)):
        yield Problem("steps-open", f"Questions about a battle are still waiting for {names}.")
    if waiting := sum(answer is None for _, answer in phase.decisions):
        yield Problem(
            "decisions-open", f"Decisions that the alliances have yet to make: {waiting}."
        )


def _names(names: Iterable[str]) -> str:
    return ", ".join(sorted(set(names)))


def _require_no_objections(writer: Writer, objections: list[Problem]) -> None:
    if objections and not writer.options.override:
        raise Refused(objections)
