"""The start of a phase, and its end in the book's order."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from dominatus.engine import battles, draws, facts, stashes
from dominatus.engine.cards import Alliance, Location, alliance_name, deck
from dominatus.engine.history import Phrase
from dominatus.engine.state import Dominatus, Phase, Player
from warledger.core.facts import Problem, Severity

CONTROL_TIED = "control-tied"


def location_rolled(phase: int, face: int) -> Location:
    return next(location for location in deck().locations_of(phase) if face in location.faces)


def chooser(state: Dominatus) -> Alliance | None:
    """The Alliance that chooses the next Location, if one does."""
    phase = state.phase
    if phase and phase.ended and phase.location.bonus.chooses_location:
        return phase.ended.control
    return None


def leading(state: Dominatus, phase: Phase) -> list[Alliance]:
    """The Alliances with the best claim to control. If there are several, the Warmaster decides."""
    claims = {
        alliance: (phase.honours(alliance), state.campaign_honours(alliance))
        for alliance in state.alliances
    }
    return _best(state.alliances, claims)


def ascendant(state: Dominatus) -> list[Alliance]:
    return _best(state.alliances, state.agenda_achieved())


def _best(alliances: list[Alliance], scores: Mapping[Alliance, Any]) -> list[Alliance]:
    highest = max(scores[alliance] for alliance in alliances)
    return [alliance for alliance in alliances if scores[alliance] == highest]


def took_part(state: Dominatus, phase: Phase, away: Collection[UUID]) -> set[UUID]:
    """The seats with a result in the phase, and those with a bye that are not away as it ends."""
    seats: set[UUID] = set()
    for game in state.games_of(phase):
        if game.result:
            seats.update(game.paired.seats)
    for paired in phase.rounds:
        seats.update(seat for seat in paired.byes if seat not in away)
    return seats


def augurs(state: Dominatus, phase: Phase, control: Alliance, away: Collection[UUID]) -> list[UUID]:
    """The seats that draw for Auspicious Augury if an Alliance takes this phase's Location."""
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


def the_alliances(alliances: Iterable[Alliance]) -> str:
    """For a sentence, such as "the Liberators and the Raiders"."""
    return " and ".join(f"the {alliance_name(alliance)}" for alliance in alliances)


def tie_for_control(phase: Phase) -> Problem | None:
    """A flag if the Alliance that took the Location is tied for it. The Warmaster decides a tie."""
    ended = phase.ended
    if ended is None or ended.control not in phase.leaders or len(phase.leaders) == 1:
        return None
    message = (
        f"By the count, {the_alliances(phase.leaders)} tie for {phase.location.name}, "
        f"which went to {the_alliances([ended.control])}."
    )
    return Problem(CONTROL_TIED, message, Severity.FLAG, ended.id, field="control")


def begin(state: Dominatus, fact: facts.PhaseBegun) -> None:
    number = len(state.phases) + 1
    if state.phase and not state.phase.ended:
        message = f"Phase {state.phase.number} has not ended."
        state.add_problem("phase-not-ended", message, Severity.IMPOSSIBLE)
    if number > len(state.numbers.phases):
        message = "The campaign has had its last phase."
        state.add_problem("campaign-over", message, Severity.IMPOSSIBLE)
        return
    if deck().location[fact.location].phase != number:
        allowed = ", ".join(location.id for location in deck().locations_of(number))
        message = f"The Locations of phase {number} are {allowed}."
        state.add_problem("location-phase", message, field="location")
    state.phases[fact.id] = Phase(fact, number, state.numbers.phases[number - 1])
    state.next_location = None


def end(state: Dominatus, fact: facts.PhaseEnded) -> None:
    """Control, then the Location's bonus, ascendancy, Relics, and discarding Agenda Achieved."""
    phase = state.phases.get(fact.phase)
    if phase is None or phase.ended:
        message = "That phase is void, or has already ended."
        state.add_problem("phase-ended", message, Severity.IMPOSSIBLE)
        return
    state.problems += battles.pairing_problems(state, phase)
    phase.ended = fact
    if fact.away is not None:
        phase.took_part = took_part(state, phase, fact.away)
    rewarded = [player for player in state.players.values() if phase.rewards(player.seat)]

    _count_control(state, phase, fact)
    _check_augury(state, phase, fact)

    achieved_from_bonus = {}
    for player in rewarded:
        if player.alliance == fact.control:
            achieved_from_bonus[player.seat] = _give_bonus(state, phase, fact, player)

    _count_ascendancy(state, phase, fact)
    for player in rewarded:
        _add_relic_draw(state, phase, player)
    if fact.away is None:
        _flag_rewards_for_the_absent(state, phase, achieved_from_bonus)

    for player in state.players.values():
        _discard_agenda_achieved(state, phase, player)
        draws.skip_empty_draws(state, player)


def _count_control(state: Dominatus, phase: Phase, fact: facts.PhaseEnded) -> None:
    phase.alliances = state.alliances
    phase.leaders = leading(state, phase)
    phase.campaign_honours = {
        alliance: state.campaign_honours(alliance) for alliance in phase.alliances
    }
    if fact.control not in phase.leaders:
        message = (
            f"By the count, {phase.location.name} goes to "
            f"{the_alliances(phase.leaders)}, not {the_alliances([fact.control])}."
        )
        state.add_problem("control-differs", message, field="control")
    # An ending without `away` has no ruling on its tie either, so `services.flags` judges it.
    tie = tie_for_control(phase)
    if tie and fact.away is not None:
        state.problems.append(tie)


def _check_augury(state: Dominatus, phase: Phase, fact: facts.PhaseEnded) -> None:
    """A result that is entered after the ending can add a player who has not drawn."""
    if fact.away is None:
        return
    drawing = augurs(state, phase, fact.control, fact.away)
    owed = [state.name(seat) for seat in drawing if seat not in fact.augury]
    if owed:
        message = f"{phase.location.bonus.name} is still to be drawn for {', '.join(owed)}."
        state.add_problem("augury-owed", message, Severity.FLAG)


def _give_bonus(state: Dominatus, phase: Phase, fact: facts.PhaseEnded, player: Player) -> int:
    """Give a player the Location's bonus, and return how many Agenda Achieved cards that was."""
    bonus = phase.location.bonus
    why = Phrase(bonus=bonus.id)
    for choice in bonus.offers:
        draws.add_choice(player, choice, fact.phase, why)
    if bonus.offers or bonus.chooses_location:
        _add_gain(phase, player, bonus.name)

    cards = 0
    if bonus.agenda_for and draws.held_or_owed(player, bonus.agenda_for) >= bonus.needs:
        cards = 1
    elif bonus.augury:
        cards = fact.augury.get(player.seat, 0)
    gained = stashes.gain_agenda_achieved(state, player, cards, why)
    if gained:
        _add_gain(phase, player, f"{bonus.name}: +{gained} Agenda Achieved")
    return gained


def _count_ascendancy(state: Dominatus, phase: Phase, fact: facts.PhaseEnded) -> None:
    phase.agenda_achieved = state.agenda_achieved()
    phase.ascendant = ascendant(state)
    if set(fact.ascendant) != set(phase.ascendant):
        message = (
            f"By the count, ascendancy in phase {phase.number} goes to "
            f"{the_alliances(phase.ascendant)}, not {the_alliances(fact.ascendant)}."
        )
        state.add_problem("ascendancy-differs", message, field="ascendant")


def _add_relic_draw(state: Dominatus, phase: Phase, player: Player) -> None:
    """A player draws one of their Alliance's Relics for each Agenda Achieved, and keeps one."""
    count = len(player.agenda_achieved)
    if count and player.alliance and not phase.rules.last:
        why = Phrase(f"End of phase {phase.number}")
        draw = draws.from_pile(state, player, player.alliance, count, phase.begun.id, why)
        player.draws.append(draw)
        _add_gain(phase, player, f"A Relic, from a draw of {draw.count}")


def _discard_agenda_achieved(state: Dominatus, phase: Phase, player: Player) -> None:
    if player.agenda_achieved:
        what = Phrase(f"Discarded {len(player.agenda_achieved)} Agenda Achieved")
        state.add_history(player, what, Phrase(f"end of phase {phase.number}"))
        player.agenda_achieved.clear()


def _add_gain(phase: Phase, player: Player, gain: str) -> None:
    phase.gains.setdefault(player.seat, []).append(gain)


def _flag_rewards_for_the_absent(
    state: Dominatus, phase: Phase, achieved_from_bonus: Mapping[UUID, int]
) -> None:
    """An ending without `away` rewards every player. Say how counting it again would differ."""
    present = took_part(state, phase, state.away)
    absent = [seat for seat in phase.gains if seat not in present]
    # The whole Alliance shares one choice of Location, so that gain alone changes nothing.
    if phase.location.bonus.chooses_location:
        absent = [seat for seat in absent if state.players[seat].agenda_achieved]
    if not absent:
        return
    gains = "; ".join(f"{state.name(seat)} ({', '.join(phase.gains[seat])})" for seat in absent)
    message = f"Phase {phase.number} rewarded those who took no part in it: {gains}."

    cards = Counter(phase.agenda_achieved)
    for seat in absent:
        if alliance := state.players[seat].alliance:
            cards[alliance] -= achieved_from_bonus.get(seat, 0)
    recounted = _best(phase.alliances, cards)
    if recounted != phase.ascendant:
        message += f" Counted again, ascendancy would go to {the_alliances(recounted)}."
    state.add_problem("took-no-part", message, Severity.FLAG)
