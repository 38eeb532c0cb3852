"""Who plays whom, as a maximum matching, and who joins which Alliance."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeVar
from uuid import UUID

from dominatus.engine.cards import ALLIANCES, Alliance, deck
from dominatus.engine.state import Dominatus, Phase
from warledger.core.facts import Problem
from warledger.core.names import name_key, slugify

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class Entrant:
    seat: UUID
    alliance: str
    group: str = ""
    # Victories less defeats.
    record: int = 0
    byes: int = 0
    met: Counter[UUID] = field(default_factory=Counter, compare=False)


def entrants(state: Dominatus, within_groups: bool) -> list[Entrant]:
    byes = Counter(
        seat for p in state.phases.values() for paired in p.rounds for seat in paired.byes
    )
    met: dict[UUID, Counter[UUID]] = {seat: Counter() for seat in state.players}
    for game in state.games.values():
        one, other = game.paired.seats
        # A game that its phase ended without was never played.
        if game.result or not state.phases[game.paired.phase].ended:
            met[one][other] += 1
            met[other][one] += 1
    away = set(state.away)
    return [
        Entrant(
            seat,
            player.alliance,
            name_key(player.enlisted.group) if within_groups else "",
            player.results.count("win") - player.results.count("loss"),
            byes[seat],
            met[seat],
        )
        for seat, player in state.players.items()
        if player.alliance and seat not in away
    ]


def scheduled(state: Dominatus, phase: Phase) -> int:
    """How many battles each player is to fight in a phase."""
    if state.set_up is None:
        return phase.rules.battles
    return state.set_up.schedule[phase.number - 1].battles


def objections_to_a_round(state: Dominatus, phase: Phase) -> Iterator[Problem]:
    """A round whose games were all called off was never fought, and so does not count."""
    games = state.games_of(phase)
    fought = [one.id for one in phase.rounds if any(g.paired.round == one.id for g in games)]
    if fought and not any(game.result for game in games if game.paired.round == fought[-1]):
        yield Problem("round-under-way", "The last round is paired, and has no results yet.")
    if len(fought) >= (most := scheduled(state, phase)):
        message = f"Phase {phase.number} has had the rounds on its schedule, which is {most}."
        yield Problem("past-the-schedule", message)


def objections_to_arranging(
    state: Dominatus, phase: Phase, seats: Sequence[UUID]
) -> Iterator[Problem]:
    """What players may not arrange for themselves, since every victory counts for control."""
    most = scheduled(state, phase)
    for seat in seats:
        name = state.name(seat)
        if seat in state.away:
            yield Problem("player-away", f"{name} is sitting out.")
        elif sum(seat in game.paired.seats for game in state.games_of(phase)) >= most:
            message = (
                f"{name} has all the games on this phase’s schedule, which is {most}. "
                "The Warmaster can arrange another."
            )
            yield Problem("past-the-schedule", message)


def pair(players: Sequence[Entrant]) -> tuple[list[tuple[UUID, UUID]], list[UUID]]:
    """The games, best records first, and the byes. The order of `players` breaks ties.

    Each aim outweighs all that follow it: never allies, the fewest byes, the fewest rematches,
    byes for those who have had fewest, the closest records.
    """
    # Loading networkx takes longer than any request, so it waits for the first pairing.
    import networkx

    spread = max((p.record for p in players), default=0) - min(
        (p.record for p in players), default=0
    )
    a_bye = len(players) * spread**2 + 1
    a_rematch = a_bye * (sum(p.byes for p in players) + 1)
    graph = networkx.Graph()
    for (i, one), (j, other) in combinations(enumerate(players), 2):
        if one.alliance != other.alliance and one.group == other.group:
            cost = a_rematch * one.met[other.seat] ** 2 + (one.record - other.record) ** 2
            graph.add_edge(i, j, weight=a_bye * (one.byes + other.byes) - cost)
    matched = [sorted(edge) for edge in networkx.max_weight_matching(graph, maxcardinality=True)]
    matched.sort(key=lambda edge: (-sum(players[i].record for i in edge), edge))
    playing = {i for edge in matched for i in edge}
    games = [(players[i].seat, players[j].seat) for i, j in matched]
    return games, [player.seat for i, player in enumerate(players) if i not in playing]


def suited_to(faction: str, alliances: Sequence[Alliance]) -> Alliance | None:
    if not (slug := slugify(faction)):
        return None
    suits = (
        a for a, words in deck().suits.items() if any(f"-{word}" in f"-{slug}" for word in words)
    )
    alliance: Alliance = next(suits, "raiders")
    return alliance if alliance in alliances else "oppressors"


def propose(factions: Mapping[K, str], count: int) -> dict[K, Alliance]:
    """Alliances within one player of each other in size, and by faction as far as that allows."""
    alliances = ALLIANCES[:count]
    wishes = {player: suited_to(faction, alliances) for player, faction in factions.items()}
    wanted = Counter(wishes.values())
    even, odd = divmod(len(factions), count)
    room = {
        a: even + (rank < odd) for rank, a in enumerate(sorted(alliances, key=lambda a: -wanted[a]))
    }
    placed: dict[K, Alliance] = {}
    for player, wish in wishes.items():
        if wish and room[wish]:
            placed[player] = wish
            room[wish] -= 1
    for player in [player for player in wishes if player not in placed]:
        placed[player] = max(room, key=room.__getitem__)
        room[placed[player]] -= 1
    return placed
