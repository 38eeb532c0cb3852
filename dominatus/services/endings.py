"""Ending a phase, and counting it again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from uuid import UUID, uuid4, uuid5

from dominatus.engine import facts, phases, state
from dominatus.engine.cards import Alliance, deck
from dominatus.models import Phase
from dominatus.projection import DominatusProjection
from dominatus.services.ledger import Writer, as_warmaster, phase_in
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.games import game_of
from warledger.ledger.reader import Ledger
from warledger.ledger.versions import Version
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


@dataclass(frozen=True)
class Share:
    """What the end of a phase gives one player."""

    seat: UUID
    name: str
    alliance: Alliance
    took_part: bool
    gains: list[str]


@dataclass(frozen=True)
class Ending:
    phase: Phase
    # Of each player who gains something, and of each who took no part.
    shares: list[Share]
    # A preview rolls no dice, so it counts Auspicious Augury as giving nothing.
    still_to_draw: bool


@dataclass(frozen=True)
class Count:
    """A phase as it stands just before its ending, which is `earlier` if it has had one."""

    before: state.Dominatus
    phase: state.Phase
    earlier: facts.PhaseEnded | None

    @classmethod
    def of(cls, ledger: Ledger[state.Dominatus, DominatusProjection], phase_id: UUID) -> "Count":
        earlier = phase_in(ledger.state, phase_id).ended
        before = ledger.state_before_fact(earlier.id) if earlier else ledger.state
        return cls(before, phase_in(before, phase_id), earlier)

    @property
    def away(self) -> Collection[UUID]:
        """Someone who has left since the ending was there for it."""
        if self.earlier and self.earlier.away is not None:
            return self.earlier.away
        return self.before.away

    @property
    def leaders(self) -> list[Alliance]:
        return phases.leading(self.before, self.phase)

    @property
    def missing(self) -> list[str]:
        games = (game for game in self.before.games_of(self.phase) if not game.result)
        return [" v ".join(map(self.before.name, game.paired.seats)) for game in games]

    def augurs(self, control: Alliance) -> dict[UUID, int | None]:
        """Who draws for Auspicious Augury, with their Fixed cards if they have drawn already."""
        drawn = self.earlier.augury if self.earlier else {}
        seats = phases.augurs(self.before, self.phase, control, self.away)
        return {seat: drawn.get(seat) for seat in seats}


def count(phase: Phase) -> Count:
    return Count.of(Ledger(game_of(phase.campaign), phase.campaign), phase.pk)


def end(
    *,
    actor: Actor,
    phase: Phase,
    control: Alliance | None = None,
    augury: Mapping[UUID, int] | None = None,
    close_anyway: bool = False,
    options: WriteOptions = COMMIT,
) -> WriteResult[Ending]:
    """End a phase. Ending one again counts it afresh, in its place, as a correction."""
    with as_warmaster(actor, phase.campaign_id, options) as writer:
        counted = Count.of(writer, phase.pk)
        earlier = counted.earlier
        if earlier and not (options.reason or options.dry_run):
            raise Refused.outright(
                "phase-ended", "This phase has ended. To count it again, give a reason.", "reason"
            )
        if counted.missing and not (earlier or close_anyway or options.override):
            message = (
                f"Games with no result: {len(counted.missing)}. "
                "Enter them, call them off, or close the phase anyway."
            )
            raise Refused.outright("games-missing", message, "close_anyway")
        control = control or _takes_control(counted)
        if control not in counted.before.alliances:
            raise Refused.outright("unknown-alliance", "That Alliance has no players.", "control")

        typed = augury or {}
        drawn = {seat: typed.get(seat, known) for seat, known in counted.augurs(control).items()}
        fact = facts.PhaseEnded(
            id=earlier.id if earlier else uuid4(),
            phase=phase.pk,
            control=control,
            ascendant=(),
            augury={seat: _augury(writer, counted.phase, seat, n) for seat, n in drawn.items()},
            away=tuple(counted.away),
        )
        _announce(writer, counted, fact)
        if earlier and earlier.control != control:
            _void_choices_of_location(writer, phase.pk)
        outcome = writer.commit().map(lambda board: _ending(board, counted, drawn, options))
        return outcome.showing(*_shown(outcome.row), counted.missing)


def _takes_control(counted: Count) -> Alliance:
    leaders = counted.leaders
    if counted.earlier and counted.earlier.control in leaders:
        return counted.earlier.control
    if len(leaders) > 1:
        message = f"Control is tied between {phases.named(leaders)}, so the Warmaster decides it."
        raise Refused.outright(phases.TIED, message, "control")
    return leaders[0]


def _augury(writer: Writer, phase: state.Phase, seat: UUID, given: int | None) -> int:
    cards = phase.location.bonus.augury
    if given is not None:
        return min(given, cards)
    if writer.options.dry_run:
        return 0
    if writer.state.physical_cards:
        message = (
            "Auspicious Augury: give the number of Fixed cards that "
            f"{writer.state.name(seat)} drew."
        )
        raise Refused.outright("augury-needed", message, "augury")
    shuffled = dice.shuffled(writer.campaign, uuid5(phase.begun.id, str(seat)), deck().secondary)
    return sum(bool(deck().secondary[card].fixed) for card in shuffled[:cards])


def _announce(writer: Writer, counted: Count, fact: facts.PhaseEnded) -> None:
    # Ascendancy is counted after the Location's bonus, which only the fold works out.
    writer.write(fact)
    ascendant = tuple(writer.state_after().phases[fact.phase].ascendant)
    summary = (
        f"Phase {counted.phase.number} {'recounted' if counted.earlier else 'ended'}: "
        f"{phases.named([fact.control])} hold {counted.phase.location.name}"
    )
    # Deciding a tie is a ruling. Rulings on an earlier count do not carry over to this one.
    waived = (phases.TIED,) if len(counted.leaders) > 1 else ()
    announced = fact.model_copy(update={"ascendant": ascendant})
    writer.stage(Version(announced, writer.staged[fact.id].place, waived=waived), summary)


def _void_choices_of_location(writer: Writer, phase_id: UUID) -> None:
    """The choice passes with control, unless the next phase has begun."""
    if writer.state.phase is writer.state.phases[phase_id]:
        for choice in writer.facts_of(facts.LocationChosen):
            writer.void(choice.id)


def _ending(
    board: DominatusProjection,
    counted: Count,
    drawn: Mapping[UUID, int | None],
    options: WriteOptions,
) -> Ending:
    phase = board.state.phases[counted.phase.begun.id]
    bonus = phase.location.bonus
    shares = []
    for seat, player in counted.before.players.items():
        took_part = phase.rewards(seat)
        gains = phase.gains.get(seat, [])
        if seat in drawn:
            gains = [f"{bonus.name}: a draw of {bonus.augury}", *gains]
        if player.alliance and (gains or not took_part):
            shares.append(Share(seat, board.state.name(seat), player.alliance, took_part, gains))
    still_to_draw = options.dry_run and None in drawn.values()
    return Ending(board.phases[phase.begun.id], shares, still_to_draw)


def _shown(ending: Ending) -> list[object]:
    """A before-and-after table has only what changes, and this preview shows the whole count."""
    phase = ending.phase
    count = [phase.records, phase.campaign_honours, phase.agenda_achieved, phase.narrative_points]
    return [*count, phase.control, phase.ascendant, *ending.shares]
