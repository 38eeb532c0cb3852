"""The start of a phase, and its end in the book's order."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any
from uuid import UUID

from dominatus.engine import battles, draws, facts
from dominatus.engine.cards import Alliance, Location, alliance_name, deck
from dominatus.engine.state import Dominatus, Phase, Player
from warledger.core.facts import Problem, Severity

TIED = "control-tied"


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
        state.add_problem(
            "phase-not-ended", f"Phase {state.phase.number} has not ended.", Severity.IMPOSSIBLE
        )
    if number > len(state.numbers.phases):
        state.add_problem(
            "campaign-over", "The campaign has had its last phase.", Severity.IMPOSSIBLE
        )
        return
    if location.phase != number:
        own = ", ".join(one.id for one in deck().locations_of(number))
        state.add_problem(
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


def took_part(state: Dominatus, phase: Phase, away: Collection[UUID]) -> set[UUID]:
    """Those with a result in the phase, and those with a bye who are still there as it ends."""
    played = {seat for game in state.games_of(phase) if game.result for seat in game.paired.seats}
    byes = {seat for paired in phase.rounds for seat in paired.byes}
    return played | (byes - set(away))


def augurs(state: Dominatus, phase: Phase, control: Alliance, away: Collection[UUID]) -> list[UUID]:
    """The players who turn up Secondary Missions on taking this Location."""
    if not phase.location.bonus.augury:
        return []
    present = took_part(state, phase, away)
    return [
        seat
        for seat, player in state.players.items()
        if seat in present
        and player.alliance == control
        and len(player.agenda_achieved) < state.numbers.most_agenda_achieved
    ]


def named(alliances: Iterable[Alliance]) -> str:
    return " and ".join(f"the {alliance_name(alliance)}" for alliance in alliances)


def end(state: Dominatus, fact: facts.PhaseEnded) -> None:
    phase = state.phases.get(fact.phase)
    if phase is None or phase.ended:
        state.add_problem(
            "phase-ended", "That phase is void, or has already ended.", Severity.IMPOSSIBLE
        )
        return
    battles.check_pairings(state, phase)
    phase.ended = fact
    if fact.away is not None:
        phase.took_part = took_part(state, phase, fact.away)
    rewarded = [player for seat, player in state.players.items() if phase.rewards(seat)]

    _count_control(state, phase, fact)
    _check_augury(state, phase, fact)
    from_the_bonus = {
        player.enlisted.seat: _take_control(state, phase, fact, player)
        for player in rewarded
        if player.alliance == fact.control
    }
    _count_ascendancy(state, phase, fact)
    for player in rewarded:
        _acquire_relic(state, phase, player)
    if fact.away is None:
        _check_who_was_rewarded(state, phase, from_the_bonus)
    for player in state.players.values():
        _discard(state, phase, player)


def _count_control(state: Dominatus, phase: Phase, fact: facts.PhaseEnded) -> None:
    phase.alliances = state.alliances
    phase.leaders = leading(state, phase)
    phase.campaign_honours = {
        alliance: state.campaign_honours(alliance) for alliance in phase.alliances
    }
    if fact.control not in phase.leaders:
        message = (
            f"By the count, {phase.location.name} goes to "
            f"{named(phase.leaders)}, not {named([fact.control])}."
        )
        state.add_problem("control-differs", message, field="control")
    elif fact.away is not None:
        state.problems += tie(phase)


def tie(phase: Phase) -> list[Problem]:
    """A tie for control, which is the Warmaster's to decide, if the holder is in one."""
    ended = phase.ended
    if ended is None or ended.control not in phase.leaders or len(phase.leaders) == 1:
        return []
    message = (
        f"By the count, {named(phase.leaders)} tie for {phase.location.name}, "
        f"which went to {named([ended.control])}."
    )
    return [Problem(TIED, message, Severity.FLAG, ended.id, field="control")]


def _check_augury(state: Dominatus, phase: Phase, fact: facts.PhaseEnded) -> None:
    """A result entered after the ending can add a player who has not drawn."""
    if fact.away is None:
        return
    drawing = augurs(state, phase, fact.control, fact.away)
    if owed := [state.name(seat) for seat in drawing if seat not in fact.augury]:
        message = f"{phase.location.bonus.name} is still to be drawn for {', '.join(owed)}."
        state.add_problem("augury-owed", message, Severity.FLAG)


def _take_control(state: Dominatus, phase: Phase, fact: facts.PhaseEnded, player: Player) -> int:
    """Give a player the Location's bonus, and say how many Agenda Achieved cards that was."""
    bonus = phase.location.bonus
    for choice in bonus.offers:
        draws.offer(player, choice, fact.phase, bonus.name)
    if bonus.offers or bonus.chooses_location:
        _record_gain(phase, player, bonus.name)

    cards = 0
    if bonus.agenda_for and draws.held_or_owed(player, bonus.agenda_for) >= bonus.needs:
        cards = 1
    elif bonus.augury:
        cards = fact.augury.get(player.enlisted.seat, 0)
    if gained := draws.achieve(state, player, cards, bonus.name):
        _record_gain(phase, player, f"{bonus.name}: +{gained} Agenda Achieved")
    return gained


def _count_ascendancy(state: Dominatus, phase: Phase, fact: facts.PhaseEnded) -> None:
    phase.agenda_achieved = state.agenda_achieved()
    phase.ascendant = ascendant(state)
    if set(fact.ascendant) != set(phase.ascendant):
        message = (
            f"By the count, ascendancy in phase {phase.number} goes to "
            f"{named(phase.ascendant)}, not {named(fact.ascendant)}."
        )
        state.add_problem("ascendancy-differs", message, field="ascendant")


def _acquire_relic(state: Dominatus, phase: Phase, player: Player) -> None:
    held = len(player.agenda_achieved)
    if held and player.alliance and not phase.rules.last:
        why = f"End of phase {phase.number}"
        draw = draws.cards_drawn(state, player, player.alliance, held, phase.begun.id, why)
        player.draws.append(draw)
        _record_gain(phase, player, f"A Relic, from a draw of {draw.count}")


def _discard(state: Dominatus, phase: Phase, player: Player) -> None:
    if held := len(player.agenda_achieved):
        state.note(player, f"Discarded {held} Agenda Achieved: end of phase {phase.number}")
    player.agenda_achieved.clear()
    draws.pass_over_empty(state, player)


def _record_gain(phase: Phase, player: Player, gain: str) -> None:
    phase.gains.setdefault(player.enlisted.seat, []).append(gain)


def _check_who_was_rewarded(
    state: Dominatus, phase: Phase, from_the_bonus: dict[UUID, int]
) -> None:
    """An ending that rewarded every player stands. This says how a new count would differ."""
    present = took_part(state, phase, state.away)
    absent = [seat for seat in phase.gains if seat not in present]
    # The choice of Location is one for the whole Alliance, so by itself it changes nothing.
    if phase.location.bonus.chooses_location:
        absent = [seat for seat in absent if state.players[seat].agenda_achieved]
    if not absent:
        return
    gains = "; ".join(f"{state.name(seat)} ({', '.join(phase.gains[seat])})" for seat in absent)
    message = f"Phase {phase.number} rewarded those who took no part in it: {gains}."

    cards = Counter(phase.agenda_achieved)
    for seat in absent:
        if alliance := state.players[seat].alliance:
            cards[alliance] -= from_the_bonus.get(seat, 0)
    if (recounted := _best(phase.alliances, cards.__getitem__)) != phase.ascendant:
        message += f" Counted again, ascendancy would go to {named(recounted)}."
    state.add_problem("took-no-part", message, Severity.FLAG)
