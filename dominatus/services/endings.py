"""Ending a phase, and counting it again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from uuid import UUID, uuid4, uuid5

from dominatus.engine import facts, phases, state
from dominatus.engine.cards import Alliance, deck
from dominatus.models import Phase
from dominatus.projection import DominatusProjection
from dominatus.services.ledger import Ledger, Writer, as_warmaster, phase_or_404, reading
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.versions import Version
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

# By seat, how many Fixed cards each player drew for Auspicious Augury. None is not drawn yet.
Augury = Mapping[UUID, int | None]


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
    # One for each player who gains something, and for each who took no part.
    shares: list[Share]
    # A preview rolls no dice, so it counts Auspicious Augury as giving nothing.
    still_to_draw: bool


@dataclass(frozen=True)
class Count:
    """A phase and its campaign just before the phase ends."""

    before: state.Dominatus
    phase: state.Phase
    # The ending that the phase already has, if it is being counted again.
    earlier: facts.PhaseEnded | None

    @classmethod
    def of(cls, ledger: Ledger, phase_id: UUID) -> "Count":
        earlier = phase_or_404(ledger.state, phase_id).ended
        before = ledger.state_before_fact(earlier.id) if earlier else ledger.state
        return cls(before, phase_or_404(before, phase_id), earlier)

    @property
    def away(self) -> Collection[UUID]:
        """A player who left after the earlier ending was present for it, and still counts."""
        if self.earlier and self.earlier.away is not None:
            return self.earlier.away
        return self.before.away

    @property
    def leaders(self) -> list[Alliance]:
        return phases.leading(self.before, self.phase)

    @property
    def missing_games(self) -> list[str]:
        return [
            " v ".join(map(self.before.name, game.paired.seats))
            for game in self.before.games_of(self.phase)
            if not game.result
        ]

    def augury(self, control: Alliance) -> Augury:
        drawn = self.earlier.augury if self.earlier else {}
        seats = phases.augurs(self.before, self.phase, control, self.away)
        return {seat: drawn.get(seat) for seat in seats}


def count_of(phase: Phase) -> Count:
    return Count.of(reading(phase.campaign), phase.pk)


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
        count = Count.of(writer, phase.pk)
        _require_ready_to_end(count, close_anyway, options)
        control = control or _takes_control(count)
        if control not in count.before.alliances:
            raise Refused.outright("unknown-alliance", "That Alliance has no players.", "control")

        typed = augury or {}
        known = {seat: typed.get(seat, drawn) for seat, drawn in count.augury(control).items()}
        fact = facts.PhaseEnded(
            id=count.earlier.id if count.earlier else uuid4(),
            phase=phase.pk,
            control=control,
            ascendant=(),
            augury={seat: _fixed_cards(writer, count.phase, seat, known[seat]) for seat in known},
            away=tuple(count.away),
        )
        _stage_with_ascendancy(writer, count, fact)
        if count.earlier and count.earlier.control != control:
            _void_choices_of_location(writer, phase.pk)

        result = writer.commit().map(lambda rows: _ending(rows, count, known, options))
        return result.showing(*_previewed(result.row), count.missing_games)


def _require_ready_to_end(count: Count, close_anyway: bool, options: WriteOptions) -> None:
    if count.earlier:
        if not (options.reason or options.dry_run):
            message = "This phase has ended. To count it again, give a reason."
            raise Refused.outright("phase-ended", message, "reason")
    elif count.missing_games and not (close_anyway or options.override):
        message = (
            f"Games with no result: {len(count.missing_games)}. "
            "Enter them, call them off, or close the phase anyway."
        )
        raise Refused.outright("games-missing", message, "close_anyway")


def _takes_control(count: Count) -> Alliance:
    leaders = count.leaders
    if count.earlier and count.earlier.control in leaders:
        return count.earlier.control
    if len(leaders) > 1:
        tied = phases.the_alliances(leaders)
        message = f"Control is tied between {tied}, so the Warmaster decides it."
        raise Refused.outright(phases.CONTROL_TIED, message, "control")
    return leaders[0]


def _fixed_cards(writer: Writer, phase: state.Phase, seat: UUID, known: int | None) -> int:
    """A player's draw for Auspicious Augury. The app makes it unless it is `known`."""
    bonus = phase.location.bonus
    if known is not None:
        return min(known, bonus.augury)
    if writer.options.dry_run:
        return 0
    if writer.state.physical_cards:
        name = writer.state.name(seat)
        message = f"{bonus.name}: give the number of Fixed cards that {name} drew."
        raise Refused.outright("augury-needed", message, "augury")
    shuffled = dice.shuffled(writer.campaign, uuid5(phase.begun.id, str(seat)), deck().secondary)
    return sum(1 for card in shuffled[: bonus.augury] if deck().secondary[card].fixed)


def _stage_with_ascendancy(writer: Writer, count: Count, fact: facts.PhaseEnded) -> None:
    # Ascendancy is counted after the Location's bonus, so it takes a fold of the ending to find.
    writer.write(fact)
    ascendant = tuple(writer.state_after().phases[fact.phase].ascendant)
    announced = fact.model_copy(update={"ascendant": ascendant})

    verb = "recounted" if count.earlier else "ended"
    holders = phases.the_alliances([fact.control])
    summary = f"Phase {count.phase.number} {verb}: {holders} hold {count.phase.location.name}"
    # Deciding a tie is a ruling. Rulings on an earlier count do not carry over to this one.
    waived = (phases.CONTROL_TIED,) if len(count.leaders) > 1 else ()
    writer.stage(Version(announced, writer.staged[fact.id].place, waived=waived), summary)


def _void_choices_of_location(writer: Writer, phase_id: UUID) -> None:
    """The choice of the next Location passes with control, unless the next phase has begun."""
    if writer.state.phase is writer.state.phases[phase_id]:
        for choice in writer.facts_of(facts.LocationChosen):
            writer.void(choice.id)


def _ending(
    rows: DominatusProjection, count: Count, augury: Augury, options: WriteOptions
) -> Ending:
    phase = rows.state.phases[count.phase.begun.id]
    bonus = phase.location.bonus
    shares = []
    for seat, player in count.before.players.items():
        took_part = phase.rewards(seat)
        gains = phase.gains.get(seat, [])
        if seat in augury:
            gains = [f"{bonus.name}: a draw of {bonus.augury}", *gains]
        if player.alliance and (gains or not took_part):
            shares.append(Share(seat, rows.state.name(seat), player.alliance, took_part, gains))
    still_to_draw = options.dry_run and None in augury.values()
    return Ending(rows.phases[phase.begun.id], shares, still_to_draw)


def _previewed(ending: Ending) -> list[object]:
    """The preview shows the whole count, and not only what changes, so its digest covers these."""
    phase = ending.phase
    return [
        phase.records,
        phase.campaign_honours,
        phase.agenda_achieved,
        phase.narrative_points,
        phase.control,
        phase.ascendant,
        *ending.shares,
    ]
