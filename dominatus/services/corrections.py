"""Dominatus's part in showing, voiding, restoring and undoing facts."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from dominatus.engine import facts
from dominatus.engine.cards import deck
from dominatus.engine.phases import named
from dominatus.services import draws, flags, results, rounds
from dominatus.services.ledger import Writer
from warledger.core.facts import Refused
from warledger.ledger.fact_details import details, words
from warledger.ledger.flags import Flag
from warledger.ledger.game_facts import Subjects
from warledger.ledger.games import GameCorrections
from warledger.models import Campaign


class DominatusCorrections(GameCorrections):
    def subjects_of(self, story: Sequence[facts.DominatusFact]) -> Subjects:
        return None

    def record_of(self, fact: facts.DominatusFact) -> Collection[UUID]:
        return ()

    def describe(self, campaign: Campaign, story: Sequence[facts.DominatusFact]) -> list[list[str]]:
        names = dict(campaign.seats.values_list("pk", "name"))
        return [_describe(fact, names) for fact in story]

    def flags(self, campaign: Campaign) -> list[Flag]:
        return flags.open_in(campaign)

    def void(self, writer: Writer, fact: facts.DominatusFact, summary: str) -> None:
        writer.void(fact.id, summary)
        known = set(writer.state.problems)
        orphaned = ("no-such-game", "phase-not-ended", "phase-ended")
        if any(p.rule in orphaned and p not in known for p in writer.state_after().problems):
            raise Refused.outright(
                "built-upon", "Results or later phases rest on this. Edit it, or void those first."
            )

    def complete_restore(self, writer: Writer) -> None:
        rounds.hand_over_byes(writer)

    def choose_again(
        self, writer: Writer, fact: facts.DominatusFact, about: UUID | None, summary: str
    ) -> None:
        writer.void(fact.id, summary)

    def undoable(
        self, writer: Writer, story: Sequence[facts.DominatusFact], added: Collection[UUID]
    ) -> Sequence[facts.DominatusFact]:
        kinds = {type(fact) for fact in story}
        if {facts.Kept, facts.Dealt} <= kinds and not writer.role.is_officer:
            raise Refused.outright(
                "escapes-a-roll", "The next cards have been seen. Ask for a correction."
            )
        ended = {phase.begun.id for phase in writer.state.phases.values() if phase.ended}
        results = (
            writer.state.games.get(fact.game)
            for fact in story
            if isinstance(fact, facts.ResultReported)
        )
        if not writer.role.is_officer and any(
            game and game.paired.phase in ended for game in results
        ):
            raise Refused.outright("built-upon", "That phase has ended. Ask for a correction.")
        # Cards that were dealt stay dealt, so that doing it again finds the same ones.
        return [fact for fact in story if not isinstance(fact, facts.Dealt)]


def _describe(fact: facts.DominatusFact, names: Mapping[UUID, str]) -> list[str]:
    match fact:
        case facts.ResultReported():
            return [
                results.headline(fact, names),
                *(f"{names[s.seat]}: {'; '.join(details(s, 'seat'))}" for s in fact.sides),
            ]
        case facts.Kept():
            return [draws.told(fact, names[fact.seat])]
        case facts.PhaseBegun():
            return [f"A phase at {deck().location[fact.location].name}", *details(fact, "location")]
        case facts.PhaseEnded():
            return [
                f"A phase ends with {named([fact.control])} in control",
                f"In ascendancy: {named(fact.ascendant)}",
            ]
        case facts.RoundPaired():
            return ["A round", *(f"Bye: {names[seat]}" for seat in fact.byes)]
        case facts.GamePaired():
            return [" v ".join(names[seat] for seat in fact.seats)]
        case facts.SeatFact():
            return [f"{names[fact.seat]}: {words(fact.kind)}", *details(fact, "seat", "source")]
    return [words(fact.kind).capitalize(), *details(fact, "phase")]
