"""Dominatus's part in showing, voiding, restoring and undoing facts."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import deck
from dominatus.engine.facts import DominatusFact
from dominatus.engine.phases import the_alliances
from dominatus.engine.state import Dominatus
from dominatus.services import draws, flags, results, rounds
from dominatus.services.ledger import Writer
from warledger.core.facts import Refused
from warledger.ledger.fact_details import details, words
from warledger.ledger.flags import Flag
from warledger.ledger.game_facts import Subjects
from warledger.ledger.games import GameCorrections
from warledger.models import Campaign

# The problems of a fact that rests on a void one.
ORPHANED = ("no-such-game", "phase-not-ended", "phase-ended")


class DominatusCorrections(GameCorrections):
    def subjects_of(self, some_facts: Sequence[DominatusFact]) -> Subjects:
        return None

    def record_of(self, fact: DominatusFact) -> Collection[UUID]:
        return ()

    def describe(self, campaign: Campaign, some_facts: Sequence[DominatusFact]) -> list[list[str]]:
        names = dict(campaign.seats.values_list("pk", "name"))
        return [_describe(fact, names) for fact in some_facts]

    def flags(self, campaign: Campaign) -> list[Flag]:
        return flags.open_in(campaign)

    def void(self, writer: Writer, fact: DominatusFact, summary: str) -> None:
        writer.void(fact.id, summary)
        new_problems = set(writer.state_after().problems) - set(writer.state.problems)
        if any(problem.rule in ORPHANED for problem in new_problems):
            message = (
                "Results or later phases depend on this. Edit it instead, or void those first."
            )
            raise Refused.outright("built-upon", message)

    def complete_restore(self, writer: Writer) -> None:
        rounds.hand_over_byes(writer)

    def choose_again(
        self, writer: Writer, fact: DominatusFact, about: UUID | None, summary: str
    ) -> None:
        writer.void(fact.id, summary)

    def undoable(
        self, writer: Writer, some_facts: Sequence[DominatusFact], added: Collection[UUID]
    ) -> Sequence[DominatusFact]:
        if not writer.role.is_officer:
            _require_a_player_may_undo(writer.state, some_facts)
        # Cards that were dealt stay dealt, so that doing it again finds the same ones.
        return [fact for fact in some_facts if not isinstance(fact, facts.Dealt)]


def _require_a_player_may_undo(state: Dominatus, some_facts: Sequence[DominatusFact]) -> None:
    kinds = {type(fact) for fact in some_facts}
    if facts.Kept in kinds and facts.Dealt in kinds:
        message = (
            "The next cards have been revealed, so you cannot undo this. Ask for a correction."
        )
        raise Refused.outright("escapes-a-roll", message)
    for fact in some_facts:
        if isinstance(fact, facts.ResultReported) and fact.game in state.games:
            phase = state.phases[state.games[fact.game].paired.phase]
            if phase.ended:
                raise Refused.outright("built-upon", "That phase has ended. Ask for a correction.")


def _describe(fact: DominatusFact, names: Mapping[UUID, str]) -> list[str]:
    match fact:
        case facts.ResultReported():
            sides = [_describe_side(side, names[side.seat]) for side in fact.sides]
            return [results.headline(fact, names), *sides]
        case facts.Kept():
            return [draws.describe(names[fact.seat], fact.draw, fact.card)]
        case facts.PhaseBegun():
            return [f"A phase at {deck().location[fact.location].name}", *details(fact, "location")]
        case facts.PhaseEnded():
            return [
                f"A phase ends with {the_alliances([fact.control])} in control",
                f"In ascendancy: {the_alliances(fact.ascendant)}",
            ]
        case facts.RoundPaired():
            return ["A round", *(f"Bye: {names[seat]}" for seat in fact.byes)]
        case facts.GamePaired():
            return [" v ".join(names[seat] for seat in fact.seats)]
        case facts.SeatFact():
            return [f"{names[fact.seat]}: {words(fact.kind)}", *details(fact, "seat", "source")]
    return [words(fact.kind).capitalize(), *details(fact, "phase")]


def _describe_side(side: facts.Side, name: str) -> str:
    return f"{name}: {'; '.join(details(side, 'seat'))}"
