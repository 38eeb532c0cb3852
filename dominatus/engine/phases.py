"""The start of a phase, and its end in the book's order."""

from collections.abc import Callable, Iterable
from typing import Any

from dominatus.engine import draws, facts
from dominatus.engine.cards import Alliance, Location, deck
from dominatus.engine.state import Dominatus, Phase, Player
from warledger.facts import Severity


def location_rolled(phase: int, face: int) -> Location:
    return next(location for location in deck().locations_of(phase) if face in location.faces)


def chooser(state: Dominatus) -> Alliance | None:
    """The Alliance that chooses the next Location, if one does."""
    phase = state.phase
    return (
        phase.ended.control
        if phase and phase.ended and phase.location.bonus.chooses_location
        else None
    )


def begin(state: Dominatus, fact: facts.PhaseBegun) -> None:
    number, location = len(state.phases) + 1, deck().location[fact.location]
    if state.phase and not state.phase.ended:
        state.object(
            "phase-not-ended", f"Phase {state.phase.number} has not ended.", Severity.IMPOSSIBLE
        )
    if number > len(state.numbers.phases):
        state.object("campaign-over", "The campaign has had its last phase.", Severity.IMPOSSIBLE)
        return
    if location.phase != number:
        own = ", ".join(one.slug for one in deck().locations_of(number))
        state.object(
            "location-phase", f"The Locations of phase {number} are {own}.", field="location"
        )
    state.phases[fact.id] = Phase(fact, number, state.numbers.phases[number - 1])
    state.next_location = None


def _best(alliances: Iterable[Alliance], score: Callable[[Alliance], Any]) -> list[Alliance]:
    scores = {alliance: score(alliance) for alliance in alliances}
    return [alliance for alliance, own in scores.items() if own == max(scores.values())]


def leading(state: Dominatus, phase: Phase) -> list[Alliance]:
    """Those with the best claim to control. If there are several, the Warmaster decides."""
    return _best(
        state.alliances,
        lambda alliance: (phase.honours(alliance), state.campaign_honours(alliance)),
    )


def ascendant(state: Dominatus) -> list[Alliance]:
    return _best(state.alliances, state.agenda_achieved().__getitem__)


def augurs(state: Dominatus, phase: Phase, control: Alliance) -> list[Player]:
    """The players who turn up Secondary Missions on taking this Location."""
    room = (
        p
        for p in state.players.values()
        if len(p.agenda_achieved) < state.numbers.most_agenda_achieved
    )
    return [player for player in room if phase.location.bonus.augury and player.alliance == control]


def named(alliances: Iterable[Alliance]) -> str:
    return " and ".join(f"the {alliance.title()}" for alliance in alliances)


def end(state: Dominatus, fact: facts.PhaseEnded) -> None:
    phase = state.phases.get(fact.phase)
    if phase is None or phase.ended:
        state.object(
            "phase-ended", "That phase is void, or has already ended.", Severity.IMPOSSIBLE
        )
        return
    phase.alliances, phase.leaders, phase.ended = state.alliances, leading(state, phase), fact
    phase.campaign_honours = {
        alliance: state.campaign_honours(alliance) for alliance in phase.alliances
    }
    if fact.control not in phase.leaders:
        message = (
            f"By the count, {phase.location.name} goes to "
            f"{named(phase.leaders)}, not {named([fact.control])}."
        )
        state.object("control-differs", message, field="control")
    for player in state.players.values():
        if player.alliance == fact.control:
            _take_control(state, phase, fact, player)

    phase.agenda_achieved, phase.ascendant = state.agenda_achieved(), ascendant(state)
    if set(fact.ascendant) != set(phase.ascendant):
        message = (
            f"By the count, ascendancy in phase {phase.number} goes to "
            f"{named(phase.ascendant)}, not {named(fact.ascendant)}."
        )
        state.object("ascendancy-differs", message, field="ascendant")

    for player in state.players.values():
        if (held := len(player.agenda_achieved)) and player.alliance and not phase.rules.last:
            why = f"End of phase {phase.number}"
            player.draws.append(
                draws.cards_drawn(state, player, player.alliance, held, fact.phase, why)
            )
        if held:
            state.note(player, f"Discarded {held} Agenda Achieved: end of phase {phase.number}")
        player.agenda_achieved.clear()
        draws.pass_over_empty(state, player)


def _take_control(state: Dominatus, phase: Phase, fact: facts.PhaseEnded, player: Player) -> None:
    bonus = phase.location.bonus
    for choice in bonus.offers:
        draws.offer(player, choice, fact.phase, bonus.name)
    if bonus.agenda_for and draws.held_or_owed(player, bonus.agenda_for) >= bonus.needs:
        draws.achieve(state, player, 1, bonus.name)
    if bonus.augury:
        draws.achieve(state, player, fact.augury.get(player.enlisted.seat, 0), bonus.name)
